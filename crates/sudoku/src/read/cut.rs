//! Tells text within a grid from the title of the next grid.

use super::block::Piece;
use super::row::Row;

/// A grid that still lacked filled rows when a line of text came.
#[derive(Debug)]
pub(super) struct Cut {
    /// What the rows above the text are by themselves.
    pub above: Piece,
    pub text_line: u64,
    pub size: usize,
    /// The filled rows that the grid lacks: at least 1, and less than `size`.
    pub missing: usize,
}

impl Cut {
    /// How many of the rows below the text are the rest of the grid, if any are.
    pub(super) fn rest(&self, rows: &[Row], is_last: bool) -> Option<usize> {
        let filled: Vec<usize> = (0..rows.len()).filter(|&k| !rows[k].is_empty()).collect();
        let ends_after = |count: usize| {
            let next = filled.get(count - 1).map(|&row| rows.get(row + 1));
            next.is_some_and(|next| next.is_none_or(|row| row.is_empty() || row.follows_gap))
        };
        let is_rest = if self.above.position.is_ok() {
            // Empty rows completed the grid, which holds unless the rows below can be nothing else.
            filled.len() <= self.missing && rows.len() < self.size
        } else {
            filled.len() <= self.missing
                || is_last && filled.len() % self.size == self.missing
                || ends_after(self.missing) && !ends_after(self.size)
        };
        filled.iter().take(self.missing).next_back().filter(|_| is_rest).map(|row| row + 1)
    }
}
