//! Exact sudoku solver, counter and generator.
