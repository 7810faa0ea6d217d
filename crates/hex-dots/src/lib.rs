//! Exact solver for dots-and-boxes on hexagonal cells and any other graph.
