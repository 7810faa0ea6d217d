//! Exact solver for triangular peg solitaire.
