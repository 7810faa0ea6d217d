//! Side-by-side runs for sudoku.

fn main() {}
