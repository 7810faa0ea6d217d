//! Depth-first search for solutions.
