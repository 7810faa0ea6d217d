//! Exact solver for Nim and other heap games, in normal and misère play.
