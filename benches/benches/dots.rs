//! Criterion benchmarks for dots.

fn main() {}
