//! What formulas and tables of single heaps know about whole positions.

use bouton_core::{Meter, Stop};

use crate::game::Kind;
use crate::misere::Tameness;
use crate::sequence::{Period, Sequence};
use crate::{Play, moore, wythoff};

/// A sum of heaps that plays as a Nim position does.
///
/// In misère play a tame heap is fickle if it acts as a Nim heap of 0 or 1, and otherwise firm. In
/// normal play `firm` is not used.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Total {
    /// The Grundy value.
    pub value: u64,
    /// How many heaps are firm.
    pub firm: usize,
}

impl Total {
    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self { value: self.value ^ other.value, firm: self.firm + other.firm }
    }

    pub fn minus(self, other: Self) -> Self {
        Self { value: self.value ^ other.value, firm: self.firm - other.firm }
    }

    /// Bouton's rule, which holds for all sums of tame games (Conway).
    #[inline]
    pub fn is_lost(self, play: Play) -> bool {
        self.value == u64::from(play == Play::Misere && self.firm == 0)
    }
}

#[derive(Debug)]
pub(crate) struct Tables {
    pub kind: Kind,
    pub play: Play,
    pub sequence: Option<Sequence>,
    /// Only in misère play, and not for subtraction games.
    pub tameness: Option<Tameness>,
}

impl Tables {
    pub fn new(kind: Kind, play: Play) -> Self {
        let rule = if let Kind::Tabled(rule) = &kind { Some(rule) } else { None };
        let tameness = rule.filter(|rule| play == Play::Misere && !rule.is_subtraction());
        let tameness = tameness.cloned().map(Tameness::new);
        Self { sequence: rule.map(|rule| Sequence::new(rule)), tameness, kind, play }
    }

    /// Extends the tables to `heap`, to a period, or to the first wild heap.
    pub fn prepare(&mut self, heap: u64, meter: &Meter) -> Result<(), Stop> {
        match (&mut self.sequence, &mut self.tameness) {
            (Some(sequence), Some(tameness)) => tameness.extend(heap, sequence, meter),
            _ => self.prepare_values(Some(heap), meter),
        }
    }

    /// Extends the Grundy values to `heap` or to a period.
    pub fn prepare_values(&mut self, heap: Option<u64>, meter: &Meter) -> Result<(), Stop> {
        let others = self.tameness.as_ref().map_or(0, Tameness::memory);
        let memory = meter.budget().memory().saturating_sub(others);
        self.sequence.as_mut().map_or(Ok(()), |sequence| sequence.extend(heap, memory, meter))
    }

    pub fn memory(&self) -> usize {
        self.sequence.as_ref().map_or(0, Sequence::memory)
            + self.tameness.as_ref().map_or(0, Tameness::memory)
    }

    /// The Grundy value of `heap` alone, if a formula or the table gives it.
    #[inline]
    pub fn value(&self, heap: u64) -> Option<u64> {
        match self.kind {
            Kind::Take(most) => Some(most.checked_add(1).map_or(heap, |modulus| heap % modulus)),
            Kind::Tabled(_) => self.sequence.as_ref()?.value(heap),
            Kind::Moore(_) | Kind::Wythoff => Some(heap),
        }
    }

    /// `heap` alone, unless it is past the tables or wild.
    #[inline]
    pub fn heap(&self, heap: u64) -> Option<Total> {
        match &self.tameness {
            Some(tameness) => tameness.heap(heap),
            // Ferguson: in a subtraction game a heap of value 0 that can move has an option of value
            // 1, so the values 0 and 1 swap in misère play and no other changes.
            None => self.value(heap).map(|value| Total { value, firm: (value > 1).into() }),
        }
    }

    pub fn total(&self, heaps: &[u64]) -> Option<Total> {
        heaps.iter().try_fold(Total::default(), |total, &heap| Some(total.plus(self.heap(heap)?)))
    }

    /// The period of [`heap`](Self::heap), where it comes from a table.
    pub fn period(&self) -> Option<Period> {
        match &self.tameness {
            Some(tameness) => tameness.period(),
            None => self.sequence.as_ref()?.period(),
        }
    }

    /// Whether the side to move loses, if that is known without a search.
    pub fn is_lost(&self, heaps: &[u64]) -> Option<bool> {
        match self.kind {
            Kind::Take(_) | Kind::Tabled(_) => Some(self.total(heaps)?.is_lost(self.play)),
            Kind::Moore(most) => Some(moore::is_lost(heaps, most, self.play)),
            Kind::Wythoff => Some(wythoff::is_lost(heaps.try_into().ok()?, self.play)),
        }
    }
}
