//! Holds the crate to plain searches over edge subsets, and to cases that a reader can check.

mod boards;
mod budgets;
mod drawing;
mod nodes;
mod plain;
mod players;
mod samples;
mod solving;
#[cfg(feature = "serde")]
mod storing;
mod theory;
