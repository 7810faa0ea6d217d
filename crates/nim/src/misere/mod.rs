//! Misère play of the games that split heaps or whose takes depend on what they leave.

mod genus;
mod tame;
mod wild;

pub use genus::Genus;
pub(crate) use tame::Tameness;
pub(crate) use wild::{Bag, Wild};
