//! Games in which each side has its own options, and their values.
