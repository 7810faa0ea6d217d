//! Criterion benchmarks for peg.

fn main() {}
