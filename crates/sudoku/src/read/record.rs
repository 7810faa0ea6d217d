//! Finds the puzzle among the fields of a line, beside its solution, its name and its rating.

use super::cells::{self, excerpt};
use super::line::{are_cells, split_cells, words};
use crate::{Error, MAX_SIZE, Position};

/// What a header may call the puzzles' column, the likeliest first.
const NAMES: [&str; 9] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "problem", "grid", "board", "givens"];

/// Where earlier lines had their puzzle.
#[derive(Debug, Default)]
pub(super) struct Columns {
    /// The column that a header named, and the number of columns.
    named: Option<(usize, usize)>,
    /// The column of the last puzzle that had a blank.
    usual: Option<usize>,
}

impl Columns {
    /// Returns whether the fields are a header that names the puzzles' column.
    pub(super) fn note_header(&mut self, fields: &[&str]) -> bool {
        let named = |name: &&str| fields.iter().position(|field| field.eq_ignore_ascii_case(name));
        let is_table = fields.iter().filter(|field| !field.is_empty()).count() > 1;
        let column = NAMES.iter().find_map(named).filter(|_| is_table);
        if let Some(column) = column {
            (self.named, self.usual) = (Some((column, fields.len())), Some(column));
        }
        column.is_some()
    }

    /// The puzzle of a line with several fields, if one of them is a whole grid.
    pub(super) fn puzzle(&mut self, fields: &[&str]) -> Option<Result<Position, Error>> {
        if let Some(rounded) = fields.iter().find(|field| is_rounded(field))
            && fields.iter().all(|field| extent(field).is_none_or(|(_, blanks)| blanks == 0))
        {
            return Some(Err(Error::Rounded(excerpt(rounded))));
        }
        if fields.iter().filter(|field| !field.is_empty()).count() < 2 && self.usual.is_none() {
            return None;
        }
        match self.named {
            Some((column, count)) if count == fields.len() => {
                let has_grid =
                    extent(fields[column]).is_some() || fields.iter().any(|f| extent(f).is_some());
                has_grid.then(|| parse(fields[column]))
            }
            _ if fields.len() > 1 => self.choose(fields),
            _ => None,
        }
    }

    /// The grid with the most blanks: a player's progress has fewer, and a solution has none.
    pub(super) fn choose(&mut self, fields: &[&str]) -> Option<Result<Position, Error>> {
        let extents =
            fields.iter().enumerate().filter_map(|(at, field)| Some((at, extent(field)?)));
        let extents: Vec<_> = extents.collect();
        let longest = extents.iter().map(|(_, (cells, _))| *cells).max()?;
        // A number far shorter than the longest is a name.
        let grids = extents.iter().rev().filter(|(_, (cells, _))| 2 * cells > longest);
        let &(mut column, (_, blanks)) = grids.max_by_key(|(_, (_, blanks))| blanks)?;
        if blanks > 0 {
            self.usual = Some(column);
        } else {
            column = self.usual.filter(|&usual| usual < fields.len()).unwrap_or(column);
        }
        Some(parse(fields[column]))
    }
}

/// The numbers of cells and of blanks, if `field` looks like a whole grid.
fn extent(field: &str) -> Option<(usize, usize)> {
    if field.len() < 16 {
        return None;
    }
    if let Some(position) = cells::classic_line(field.as_bytes()) {
        return Some((81, 81 - position.clues()));
    }
    let words = words(field);
    let cells = are_cells(&words).then(|| split_cells(&words)).filter(|cells| cells.len() >= 12)?;
    let is_blank = |cell: &&String| *cell == "0" || !cell.starts_with(char::is_alphanumeric);
    Some((cells.len(), cells.iter().filter(is_blank).count()))
}

fn parse(field: &str) -> Result<Position, Error> {
    if let Some(position) =
        cells::classic_line(field.as_bytes()).or_else(|| cells::candidate_line(field))
    {
        return Ok(position);
    }
    let words = words(field);
    if !are_cells(&words) {
        return Err(Error::NotAPuzzle(excerpt(field)));
    }
    // A word longer than any row is a whole grid, and the words beside it are remarks.
    let has_remarks = words.len() > 1 && words.iter().any(|word| word.len() > MAX_SIZE);
    let among_remarks = has_remarks.then(|| Columns::default().choose(&words)).flatten();
    among_remarks.unwrap_or_else(|| cells::position(&split_cells(&words)))
}

/// Whether `field` is a long number in scientific notation, such as `7.10051E+77`.
fn is_rounded(field: &str) -> bool {
    field.len() < 30
        && field.contains('+')
        && field.replace(',', ".").parse().is_ok_and(|n: f64| n > 1e14)
}
