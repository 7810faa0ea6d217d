//! Criterion benchmarks for sudoku.

fn main() {}
