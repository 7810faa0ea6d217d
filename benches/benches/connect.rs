//! Criterion benchmarks for connect.

fn main() {}
