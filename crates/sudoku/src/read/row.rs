//! One row of a grid, as the file has it.

use super::cells::{self, number};

#[derive(Debug)]
pub(super) struct Row {
    pub line: u64,
    pub cells: Vec<String>,
    pub follows_gap: bool,
}

impl Row {
    /// A spreadsheet's empty row: a row of blanks, or just a space between grids.
    pub(super) fn is_empty(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }

    /// The digits, if the row could as well be a whole 4x4 or 5x5 puzzle.
    pub(super) fn small_digits(&self) -> Option<Vec<u8>> {
        let position = cells::position(&self.cells).ok().filter(|_| !self.is_empty())?;
        Some(position.digits().iter().copied().filter(|&digit| digit != 0).collect())
    }

    /// Whether it is a small puzzle for certain: no row of a larger one repeats a digit.
    pub(super) fn is_puzzle(&self) -> bool {
        self.small_digits().is_some_and(|d| (1..d.len()).any(|k| d[..k].contains(&d[k])))
    }

    /// Whether it counts up from 0 or 1, as a header of column numbers does.
    pub(super) fn counts_up(&self) -> bool {
        let from = |first| self.cells.iter().zip(first..).all(|(cell, n)| number(cell) == Some(n));
        from(0) || from(1)
    }
}
