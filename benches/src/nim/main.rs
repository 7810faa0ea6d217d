//! Side-by-side runs for nim.

fn main() {}
