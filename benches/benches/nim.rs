//! Criterion benchmarks for nim.

fn main() {}
