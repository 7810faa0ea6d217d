use crate::{Cell, Game, Match};

/// Why a board, a position or a move was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text names no board.
    #[error(
        "{0:?} is not a board: expected strip:N, triangle:N, rhombus:N, hexagon:N, cube:N, \
         square:RxC, cells:Q,R;Q,R;... or graph:EDGES"
    )]
    BoardName(String),
    /// A size is 0, or a list of cells is empty.
    #[error("the board has no cells")]
    EmptyBoard,
    /// The board has more than [`Game::MAX_EDGES`] edges.
    #[error("the board has more than {} edges, which is the limit", Game::MAX_EDGES)]
    TooManyEdges,
    /// A graph numbers a cell [`Game::MAX_CELLS`] or higher.
    #[error("cell {0} is past the limit: cells are numbered 0 to {last}", last = Game::MAX_CELLS - 1)]
    CellNumber(usize),
    /// A list of hexagons has this one twice.
    #[error("the hexagon at {0},{1} is listed twice")]
    RepeatedHexagon(i32, i32),
    /// A coordinate is beyond [`Game::MAX_COORDINATE`].
    #[error("the hexagon at {0},{1} is past the limit of ±{most}", most = Game::MAX_COORDINATE)]
    FarHexagon(i32, i32),
    /// The text is not an edge.
    #[error("{0:?} is not an edge: expected two cells as in 0-1, or a border edge as in 0-g")]
    EdgeName(String),
    /// Both ends of an edge are this cell.
    #[error("an edge cannot join cell {0} to itself")]
    SelfEdge(usize),
    /// The board has no cell of this number.
    #[error("there is no cell {cell}: the board has {cells} cells, numbered from 0")]
    MissingCell {
        /// The number asked for.
        cell: usize,
        /// How many cells the board has.
        cells: usize,
    },
    /// These cells share no edge.
    #[error("cells {0} and {1} are not neighbours")]
    NotNeighbours(Cell, Cell),
    /// This cell does not touch the border.
    #[error("cell {0} has no border edge")]
    NoBorder(Cell),
    /// The board has no edge of this number.
    #[error("the board has no edge number {0}")]
    MissingEdge(usize),
    /// The edge of this name is drawn, and so is every edge parallel to it.
    #[error("{0} is already drawn")]
    AlreadyDrawn(String),
    /// The position belongs to another board.
    #[error("the position belongs to another board")]
    OtherBoard,
    /// A match cannot have this many players.
    #[error("a match has 2 to {most} players, not {0}", most = Match::MAX_PLAYERS)]
    Players(usize),
    /// The text names no rules.
    #[error("{0:?} are not rules: expected optimal or restricted")]
    RulesName(String),
    /// One edge of a list was refused.
    #[error("edge {number}: {cause}")]
    InList {
        /// Its place in the list, from 1.
        number: usize,
        /// What is wrong with it.
        cause: Box<Error>,
    },
}

impl Error {
    /// This error, for the item at `index` of a list.
    pub(crate) fn in_list(self, index: usize) -> Self {
        Self::InList { number: index + 1, cause: Box::new(self) }
    }
}
