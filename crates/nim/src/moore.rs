//! Moore's Nim: a position is lost when every binary column sums to a multiple of K + 1.
//!
//! In misère play, a position with no heap above 1 is lost when the last column leaves 1 instead.

use bouton_core::{Meter, Stop};

use crate::{Move, Play};

/// How many heaps have each bit, the lowest bit first.
pub(crate) fn column_sums(heaps: &[u64]) -> [u64; 64] {
    let mut sums = [0; 64];
    for mut heap in heaps.iter().copied() {
        while heap != 0 {
            sums[heap.trailing_zeros() as usize] += 1;
            heap &= heap - 1;
        }
    }
    sums
}

pub(crate) fn is_lost(heaps: &[u64], most: u64, play: Play) -> bool {
    let (sums, modulus) = (column_sums(heaps), most.saturating_add(1));
    let is_flat = sums[1..].iter().all(|&sum| sum == 0);
    sums[0] % modulus == u64::from(is_flat && play == Play::Misere)
        && sums[1..].iter().all(|sum| sum % modulus == 0)
}

/// The Grundy value, where a formula gives it.
pub(crate) fn known_value(heaps: &[u64], most: u64) -> Option<u64> {
    let count = heaps.iter().filter(|&&heap| heap > 0).count() as u64;
    if count <= most {
        // A move may take from every heap, so it reaches every smaller total.
        heaps.iter().copied().try_fold(0, u64::checked_add)
    } else if heaps.iter().all(|&heap| heap <= 1) {
        // The heaps play as one heap from which a move takes up to K.
        Some(count % (most + 1))
    } else {
        is_lost(heaps, most, Play::Normal).then_some(0)
    }
}

/// The number of moves, each weighted by the heaps that it takes from, as its memory is.
pub(crate) fn move_weight(heaps: &[u64], most: u64) -> u64 {
    // The number of moves on each number of heaps; past 64 heaps a count is saturated already.
    let mut counts = vec![0_u64; most.min(64) as usize + 1];
    counts[0] = 1;
    for &heap in heaps.iter().filter(|&&heap| heap > 0) {
        for used in (1..counts.len()).rev() {
            counts[used] = counts[used].saturating_add(counts[used - 1].saturating_mul(heap));
        }
    }
    (0..).zip(counts).map(|(used, count)| count.saturating_mul(used)).fold(0, u64::saturating_add)
}

/// Every move, in the dictionary order of its takes.
pub(crate) fn moves(heaps: &[u64], most: u64) -> impl Iterator<Item = Move> {
    let mut takes: Vec<(usize, u64)> = Vec::new();
    let from = |first: usize| (first..heaps.len()).find(|&heap| heaps[heap] > 0).map(|h| (h, 1));
    let moves = std::iter::from_fn(move || {
        let first_free = takes.last().map_or(0, |&(heap, _)| heap + 1);
        let mut next = if (takes.len() as u64) < most { from(first_free) } else { None };
        while next.is_none() {
            let (heap, count) = takes.pop()?;
            next = if count < heaps[heap] { Some((heap, count + 1)) } else { from(heap + 1) };
        }
        takes.extend(next);
        Some(Move::taking(takes.clone()))
    });
    moves.fuse()
}

/// The choice made in one binary column of a winning move.
///
/// A heap is *cut* once it has lost a 1 in this column or a higher one; below that its bits are
/// free. Cutting `j` more heaps and setting `f` free bits changes the sum by `f - j`. With `u` heaps
/// cut that ranges over K + 1 values, from `u - K` to `u`, so exactly one change is right and it can
/// always be made: no choice is a dead end.
struct Column {
    /// The uncut heaps with a 1 here.
    ones: Vec<u32>,
    /// Which of `ones` are cut here.
    cuts: Vec<usize>,
    /// How many heaps were cut in higher columns.
    free: usize,
    /// Which of those get a 1 here.
    sets: Vec<usize>,
}

impl Column {
    /// Moves on to the next choice with the same sum, if there is one.
    fn advance(&mut self, most: usize) -> bool {
        if next_subset(&mut self.sets, self.free) {
            return true;
        }
        let mut sets = self.sets.len();
        if !next_subset(&mut self.cuts, self.ones.len()) {
            let cuts = self.cuts.len() + 1;
            sets += 1;
            if cuts > self.ones.len() || self.free + cuts > most || sets > self.free {
                return false;
            }
            self.cuts = (0..cuts).collect();
        }
        self.sets = (0..sets).collect();
        true
    }
}

/// Steps a rising list of numbers below `count` to the next one of its length.
fn next_subset(subset: &mut [usize], count: usize) -> bool {
    let len = subset.len();
    let Some(place) = (0..len).rfind(|&place| subset[place] + (len - place) < count) else {
        return false;
    };
    let first = subset[place] + 1;
    subset[place..].iter_mut().zip(first..).for_each(|(member, next)| *member = next);
    true
}

/// Lists the winning moves, column by column from the highest.
pub(crate) struct WinningMoves<'a> {
    heaps: &'a [u64],
    most: usize,
    play: Play,
    width: usize,
    columns: Vec<Column>,
    /// The heaps cut by `columns`, in the order of their cuts.
    cut: Vec<u32>,
    is_cut: Vec<bool>,
    has_begun: bool,
}

impl<'a> WinningMoves<'a> {
    pub fn new(heaps: &'a [u64], most: u64, play: Play) -> Self {
        let width = 64 - heaps.iter().fold(0, |all, heap| all | heap).leading_zeros() as usize;
        // Taking from more heaps than there are is no different from taking from all.
        let most = most.min(heaps.len() as u64) as usize;
        let (columns, cut, is_cut) = (Vec::new(), Vec::new(), vec![false; heaps.len()]);
        Self { heaps, most, play, width, columns, cut, is_cut, has_begun: false }
    }

    pub fn next(&mut self, meter: &Meter) -> Result<Option<Move>, Stop> {
        if std::mem::replace(&mut self.has_begun, true) {
            if !self.backtrack() {
                return Ok(None);
            }
        } else {
            let ones: usize = self.heaps.iter().map(|heap| heap.count_ones() as usize).sum();
            meter.check_memory(8 * (ones + self.width * self.most))?;
        }
        while self.columns.len() < self.width {
            if self.heaps.len() > 1000 {
                meter.spend(0)?;
            }
            let column = self.first_choice();
            self.push(column);
        }
        Ok(self.chosen_move())
    }

    fn first_choice(&self) -> Column {
        let bit = self.width - 1 - self.columns.len();
        let has_one = |&heap: &usize| !self.is_cut[heap] && (self.heaps[heap] >> bit) & 1 == 1;
        let ones: Vec<u32> = (0..self.heaps.len()).filter(has_one).map(|h| h as u32).collect();
        let is_flat =
            self.columns.iter().all(|c| c.ones.len() == c.cuts.len() && c.sets.is_empty());
        let remainder = usize::from(bit == 0 && is_flat && self.play == Play::Misere);
        let (free, modulus) = (self.cut.len(), self.most + 1);
        let excess = (ones.len() + modulus - remainder) % modulus;
        let (cuts, sets) =
            if free + excess <= self.most { (excess, 0) } else { (0, modulus - excess) };
        Column { ones, cuts: (0..cuts).collect(), free, sets: (0..sets).collect() }
    }

    fn push(&mut self, column: Column) {
        for &place in &column.cuts {
            self.cut.push(column.ones[place]);
            self.is_cut[column.ones[place] as usize] = true;
        }
        self.columns.push(column);
    }

    /// Advances the lowest column that has another choice, and drops those below it.
    fn backtrack(&mut self) -> bool {
        while let Some(mut column) = self.columns.pop() {
            self.cut.drain(column.free..).for_each(|heap| self.is_cut[heap as usize] = false);
            if column.advance(self.most) {
                self.push(column);
                return true;
            }
        }
        false
    }

    /// `None` if no heap is cut: the position itself is lost, and that was the only choice.
    fn chosen_move(&self) -> Option<Move> {
        let size = |heap: u32| self.heaps[heap as usize];
        let mut takes: Vec<(usize, u64)> = Vec::with_capacity(self.cut.len());
        for (column, bit) in self.columns.iter().zip((0..self.width).rev()) {
            column.sets.iter().for_each(|&place| takes[place].1 -= 1 << bit);
            let cut = column.cuts.iter().map(|&place| column.ones[place]);
            takes.extend(cut.map(|heap| (heap as usize, size(heap) & (u64::MAX >> (63 - bit)))));
        }
        takes.sort_unstable();
        (!takes.is_empty()).then(|| Move::taking(takes))
    }
}
