//! Side-by-side runs for peg.

fn main() {}
