//! What a worker keeps on its stacks.

use super::link::Link;
use super::memory::Address;
use super::{Bounds, Partisan, Score};

/// A position that waits for its turn, or is being searched.
pub(super) struct Child<G: Partisan> {
    pub position: G::Position,
    pub address: Address<G::Key>,
    /// For its own side to move.
    pub bounds: Bounds,
    pub link: Link,
}

/// A child's place in its parent's queue: greater goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket(i64);

impl Ticket {
    /// Comes after every other.
    pub const LAST: Self = Self(i64::MIN);

    #[inline(always)]
    pub fn new(priority: i32, child: usize) -> Self {
        Self(i64::from(priority) << 32 | i64::from(!(child as u32)))
    }

    #[inline(always)]
    pub fn child(self) -> usize {
        !(self.0 as u32) as usize
    }
}

/// A position on the current path.
pub(super) struct Frame {
    /// Its index in `children`.
    pub node: usize,
    pub target: Score,
    /// The most that any move refuted so far may be worth.
    pub refuted_upper: Score,
    /// Where its own children and tickets begin.
    pub first_child: usize,
    pub first_ticket: usize,
    pub nodes_before: u64,
    /// How many more children may be put off because another worker has them.
    pub deferrals: usize,
    /// How many more moves must fail before all are expected to. Until then one move is expected
    /// to decide, and workers search it together. After that they share the moves out.
    pub hopes: u8,
}
