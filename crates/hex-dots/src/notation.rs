//! Edges as text: `0-1` joins two cells and `0-g` is on the border.

use std::fmt;

use crate::{Cell, Edge, Error, Game, Position};

/// A cell's number, and another's or the border.
pub(crate) type Ends = (usize, Option<usize>);

pub(crate) struct EdgeName(pub Ends);

impl fmt::Display for EdgeName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            (cell, Some(other)) => write!(f, "{cell}-{other}"),
            (cell, None) => write!(f, "{cell}-g"),
        }
    }
}

/// The start of `text`, short enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}

/// Digits alone. A number too large for the type is past every limit, so it saturates.
pub(crate) fn number(text: &str) -> Option<usize> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(usize::MAX))
}

fn ends(word: &str) -> Result<Ends, Error> {
    let is_border = |text: &str| text.eq_ignore_ascii_case("g");
    let read = || match word.split_once(['-', '–'])? {
        (cell, border) | (border, cell) if is_border(border) => Some((number(cell)?, None)),
        (cell, other) => Some((number(cell)?, Some(number(other)?))),
    };
    match read() {
        Some((cell, Some(other))) if cell == other => Err(Error::SelfEdge(cell)),
        Some(ends) => Ok(ends),
        None => Err(Error::EdgeName(excerpt(word))),
    }
}

/// The words of a list. A lone `-` is the empty list.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let text = if text.trim() == "-" { "" } else { text };
    text.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty())
}

pub(crate) fn edge_list(text: &str) -> impl Iterator<Item = Result<Ends, Error>> {
    words(text).enumerate().map(|(index, word)| ends(word).map_err(|cause| cause.in_list(index)))
}

impl Game {
    /// The position after the edges of `text` are drawn in turn on the empty board.
    ///
    /// Spaces, commas or semicolons separate them. Repeats are parallel edges.
    ///
    /// ```
    /// use bouton_hex_dots::{Board, Game};
    ///
    /// let game = Game::new(Board::Strip(2))?;
    /// assert_eq!(game.moves(&game.parse("0-1 0-g 0-g")?).len(), 8);
    /// let error = game.parse("0-1 1-0").unwrap_err();
    /// assert_eq!(error.to_string(), "edge 2: 0-1 is already drawn");
    /// # Ok::<(), bouton_hex_dots::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first edge that is misspelt, not on the board or already drawn.
    pub fn parse(&self, text: &str) -> Result<Position, Error> {
        words(text).enumerate().try_fold(self.start(), |position, (index, word)| {
            let edge = self.parse_edge(&position, word).map_err(|cause| cause.in_list(index))?;
            Ok(position.after(edge))
        })
    }

    /// The first undrawn edge of `position` that `text` names.
    ///
    /// # Errors
    ///
    /// If the edge is misspelt, not on the board or already drawn, or `position` is of another board.
    pub fn parse_edge(&self, position: &Position, text: &str) -> Result<Edge, Error> {
        self.check_owns(position)?;
        let cells = self.cell_count();
        let on_board = |cell: usize| match cell < cells {
            true => Ok(Cell(cell as u16)),
            false => Err(Error::MissingCell { cell, cells }),
        };
        let (cell, other) = ends(text.trim())?;
        let (cell, other) = (on_board(cell)?, other.map(on_board).transpose()?);
        let named = self.graph().between(cell, other);
        match ((named & position.undrawn()).first(), named.first(), other) {
            (Some(edge), ..) => Ok(edge),
            (None, Some(drawn), _) => Err(Error::AlreadyDrawn(self.edge_name(drawn))),
            (None, None, Some(other)) => Err(Error::NotNeighbours(cell, other)),
            (None, None, None) => Err(Error::NoBorder(cell)),
        }
    }

    /// `edge` as `0-1` or `0-g`, or `?` if the board has no such edge. Parallel edges share a name.
    pub fn edge_name(&self, edge: Edge) -> String {
        let Some((cell, other)) = self.ends(edge) else { return "?".into() };
        EdgeName((cell.index(), other.map(Cell::index))).to_string()
    }

    /// The names of `edges`, with spaces between.
    pub fn edge_names(&self, edges: impl IntoIterator<Item = Edge>) -> String {
        edges.into_iter().map(|edge| self.edge_name(edge)).collect::<Vec<_>>().join(" ")
    }
}
