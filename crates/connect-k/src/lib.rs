//! Exact solver for Connect Four and k in a row with gravity, on any board.
