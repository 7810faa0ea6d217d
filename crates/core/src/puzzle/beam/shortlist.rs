//! The best distinct candidates for the next level.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::check_now_and_then;
use super::trail::Link;
use crate::puzzle::Puzzle;
use crate::{Meter, Stop};

/// The cut-off rank is read from this many candidates at most.
const SAMPLE: usize = 1 << 14;

pub(super) struct Candidate<P: Puzzle> {
    pub position: P::Position,
    pub cost: u32,
    pub rank: f32,
    pub link: Link<P::Move>,
}

/// Candidates pile up to one and a half times the width; then the worst third goes.
pub(super) struct Shortlist<P: Puzzle> {
    width: usize,
    /// Each candidate with the hash of its search key.
    candidates: Vec<(Candidate<P>, u32)>,
    index: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// Set once a candidate of this level was dropped.
    cutoff: Option<f32>,
}

impl<P: Puzzle> Shortlist<P> {
    pub fn new(width: usize) -> Self {
        let (index, hasher) = Default::default();
        Self { width, candidates: Vec::new(), index, hasher, cutoff: None }
    }

    pub fn bytes_a_place(position_bytes: usize) -> usize {
        /// Five bytes a slot, in a table that may be less than half full.
        const INDEX_BYTES: usize = 12;
        (size_of::<(Candidate<P>, u32)>() + position_bytes + INDEX_BYTES) * 3 / 2
    }

    fn capacity(&self) -> usize {
        self.width + self.width.div_ceil(2)
    }

    /// Starts a level. Growing in its midst would stall the search, so room is made now.
    pub fn begin(&mut self, parents: usize) {
        let expected = self.capacity().min(parents.saturating_mul(16));
        self.cutoff = None;
        self.index.clear();
        if self.index.capacity() < expected {
            self.index = HashTable::new();
            self.index = HashTable::with_capacity(expected);
        }
        self.candidates.reserve_exact(expected);
    }

    #[inline]
    pub fn admits(&self, rank: f32) -> bool {
        self.cutoff.is_none_or(|cutoff| rank < cutoff)
    }

    #[inline]
    pub fn offer(&mut self, puzzle: &P, new: Candidate<P>, meter: &Meter) -> Result<(), Stop> {
        let key = puzzle.search_key(&new.position);
        let hash = self.hasher.hash_one(&key) as u32;
        let twin = self.index.find(widen(hash), |&place| {
            let (held, held_hash) = &self.candidates[place as usize];
            *held_hash == hash && puzzle.search_key(&held.position) == key
        });
        if let Some(&place) = twin {
            let (held, _) = &mut self.candidates[place as usize];
            if (new.cost, new.rank) < (held.cost, held.rank) {
                *held = new;
            }
            return Ok(());
        }
        if self.candidates.len() == self.candidates.capacity() {
            let length = self.candidates.len();
            self.candidates.reserve_exact(length.clamp(1, self.capacity() - length));
        }
        self.candidates.push((new, hash));
        self.enter(self.candidates.len() - 1);
        if self.candidates.len() == self.capacity() {
            self.cut(meter)?;
            self.index.clear();
            for place in 0..self.candidates.len() {
                check_now_and_then(place, meter)?;
                self.enter(place);
            }
        }
        Ok(())
    }

    /// Ends the level, and says whether any candidate was dropped.
    pub fn finish(&mut self, meter: &Meter) -> Result<bool, Stop> {
        if self.candidates.len() > self.width {
            self.cut(meter)?;
        }
        Ok(self.cutoff.is_some())
    }

    pub fn len(&self) -> usize {
        self.candidates.len()
    }

    pub fn links_mut(&mut self) -> impl Iterator<Item = &mut Link<P::Move>> {
        self.candidates.iter_mut().map(|(candidate, _)| &mut candidate.link)
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Candidate<P>> {
        self.candidates.drain(..).map(|(candidate, _)| candidate)
    }

    #[inline]
    fn enter(&mut self, place: usize) {
        let hash_at = |place: &u32| widen(self.candidates[*place as usize].1);
        self.index.insert_unique(hash_at(&(place as u32)), place as u32, hash_at);
    }

    /// Keeps the best `width` candidates or nearly, in their order.
    #[cold]
    fn cut(&mut self, meter: &Meter) -> Result<(), Stop> {
        let length = self.candidates.len();
        let sample = self.candidates.iter().step_by(length.div_ceil(SAMPLE));
        let mut ranks: Vec<f32> = sample.map(|(candidate, _)| candidate.rank).collect();
        let scale = |count: usize, to: usize, from: usize| {
            (count as u64 * to as u64 / from as u64) as usize
        };
        let (sampled, quantile) = (ranks.len(), scale(ranks.len(), self.width, length));
        let (better, &mut cutoff, _) = ranks.select_nth_unstable_by(quantile, f32::total_cmp);
        let better = better.iter().filter(|&&rank| rank < cutoff).count();
        let mut ties = self.width.saturating_sub(scale(better, length, sampled));

        let mut kept = 0;
        for place in 0..length {
            check_now_and_then(place, meter)?;
            let rank = self.candidates[place].0.rank;
            let is_kept_tie = rank == cutoff && ties > 0;
            ties -= usize::from(is_kept_tie);
            if rank < cutoff || is_kept_tie {
                self.candidates.swap(kept, place);
                kept += 1;
            }
        }
        self.candidates.truncate(kept.min(self.width));
        self.cutoff = Some(cutoff);
        Ok(())
    }
}

/// The index reads both the low and the high bits of a hash.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
