//! Games in which both players have the same moves.
