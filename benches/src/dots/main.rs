//! Side-by-side runs for dots.

fn main() {}
