//! Transposition tables, usable with or without this crate's searches.

mod exact;

pub use exact::ExactTable;
