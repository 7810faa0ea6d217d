//! Comparison, addition and negation of canonical forms.

use super::arena::{Id, Work};
use super::canonical::Options;
use super::error::Halt;
use super::{Dyadic, Side, Value};

/// Whether a game with the stops `low` is at most one with the stops `high`, if they decide it.
#[inline]
pub(super) fn at_most_by_stops(low: &[Dyadic; 2], high: &[Dyadic; 2]) -> Option<bool> {
    // Stops rise with the value, and a game lies within any interval around its stops.
    if low[0] > high[0] || low[1] > high[1] {
        Some(false)
    } else {
        (low[0] < high[1]).then_some(true)
    }
}

impl Work<'_> {
    /// Whether `side` likes `a` at least as well as `b`.
    #[inline]
    pub fn is_as_good(&mut self, side: Side, a: Id, b: Id) -> Result<bool, Halt> {
        if side == Side::Left { self.is_at_most(b, a) } else { self.is_at_most(a, b) }
    }

    #[inline]
    pub fn is_at_most(&mut self, a: Id, b: Id) -> Result<bool, Halt> {
        if a == b {
            return Ok(true);
        }
        let (low, high) = (self.arena.node(a), self.arena.node(b));
        if let Some(answer) = at_most_by_stops(&low.stops, &high.stops) {
            return Ok(answer);
        }
        if let (Some(low), Some(high)) = (low.simple(), high.simple()) {
            return Ok(low.is_at_most(high));
        }
        self.is_at_most_by_options(a, b)
    }

    fn is_at_most_by_options(&mut self, a: Id, b: Id) -> Result<bool, Halt> {
        self.tick()?;
        if let Some(&answer) = self.arena.comparisons.get(&(a, b)) {
            return Ok(answer);
        }
        let answer = !self.has_option_as_good(a, Side::Left, b)?
            && !self.has_option_as_good(b, Side::Right, a)?;
        self.check_memory()?;
        self.arena.comparisons.insert((a, b), answer);
        Ok(answer)
    }

    /// Whether `side` can move in `game` to something as good as `other`, which is no number if
    /// `game` is one.
    fn has_option_as_good(&mut self, game: Id, side: Side, other: Id) -> Result<bool, Halt> {
        // Number avoidance: beside a game that is no number, a move in a number is never needed.
        if self.arena.node(game).is_number() {
            return Ok(false);
        }
        for place in self.arena.places(game, side) {
            if self.is_as_good(side, self.arena.options[place], other)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn add(&mut self, a: Id, b: Id) -> Result<Id, Halt> {
        self.tick()?;
        let pair = (a.min(b), a.max(b));
        if let Some(&sum) = self.arena.sums.get(&pair) {
            return Ok(sum);
        }
        let sum = match (self.arena.node(a).simple(), self.arena.node(b).simple()) {
            (Some(a), Some(b)) => self.arena.simple(a.checked_add(b).ok_or(Halt::OutOfRange)?),
            _ => self.add_by_options(a, b)?,
        };
        self.check_memory()?;
        self.arena.sums.insert(pair, sum);
        Ok(sum)
    }

    fn add_by_options(&mut self, a: Id, b: Id) -> Result<Id, Halt> {
        // Only a long run of ups can nest deeper than its two terms together.
        if self.open_sums > 2 * Value::MAX_DEPTH {
            return Err(Halt::TooDeep);
        }
        self.open_sums += 1;
        let mut options = [Options::new(), Options::new()];
        for (game, other) in [(a, b), (b, a)] {
            // Number translation: x + G = {x + G^L | x + G^R} when G is no number.
            if self.arena.node(game).is_number() {
                continue;
            }
            for side in Side::BOTH {
                for place in self.arena.places(game, side) {
                    options[side as usize].push(self.add(self.arena.options[place], other)?);
                }
            }
        }
        self.open_sums -= 1;
        self.canonical(options)
    }

    pub fn negate(&mut self, id: Id) -> Result<Id, Halt> {
        let negative = -self.arena.export(id);
        self.import(&negative)
    }
}
