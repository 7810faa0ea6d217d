//! The shared table, holding a pair of bounds for each position.

use super::{Bounds, Partisan, Score};
use crate::FixedKey;
use crate::table::SharedTable;

pub(super) struct Memory<K> {
    pub table: SharedTable<K>,
    /// The nodes of all finished calls, and the count at which the table's load is next checked.
    pub searched: u64,
    pub next_check: u64,
    max_score: Score,
    bound_bits: u32,
}

impl<K: FixedKey> Memory<K> {
    pub fn new<G: Partisan<Key = K>>(game: &G, memory_limit: usize) -> Self {
        let max_score = game.max_score().clamp(1, Bounds::UNKNOWN.upper);
        let bound_bits = (2 * max_score).ilog2() + 1;
        let table = SharedTable::new(game.search_key_bits(), 2 * bound_bits, memory_limit);
        Self { table, searched: 0, next_check: 0, max_score, bound_bits }
    }

    /// Every score that the game can have.
    #[inline(always)]
    pub fn range(&self) -> Bounds {
        Bounds::new(-self.max_score, self.max_score)
    }

    /// The bounds are stored as distances from the ends of the range, so that 0 means "unknown".
    #[inline(always)]
    pub fn recall(&self, key: &K) -> Bounds {
        let value = self.table.get(key).unwrap_or(0);
        let (raised, lowered) = (value >> self.bound_bits, value & ((1 << self.bound_bits) - 1));
        Bounds::new(raised as Score - self.max_score, self.max_score - lowered as Score)
    }

    /// `bounds` must lie within the range.
    #[inline(always)]
    pub fn store(&self, key: &K, bounds: Bounds, work: u64) {
        let (raised, lowered) = (bounds.lower + self.max_score, self.max_score - bounds.upper);
        self.table.insert(key, (raised as u32) << self.bound_bits | lowered as u32, work);
    }
}
