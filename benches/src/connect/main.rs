//! Side-by-side runs for connect.

fn main() {}
