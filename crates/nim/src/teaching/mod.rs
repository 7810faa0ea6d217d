//! Tables and explanations for people who learn a game.
//!
//! A position is *safe* for the player who leaves it: the side to move loses.

mod columns;
mod replies;
mod safe;

pub use columns::Columns;
pub use replies::{ReplyRow, ReplyTable};
pub use safe::SafePositions;

use crate::Position;

/// The bytes that `position` holds in a list that may double.
fn position_bytes(position: &Position) -> usize {
    2 * size_of::<Position>() + position.0.capacity() * size_of::<u64>() + 16
}
