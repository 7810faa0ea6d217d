//! Finds how far the heaps of a game are tame.
//!
//! A position is tame if its options are, and its normal and misère Grundy values are 0 and 1, 1 and
//! 0 (both *fickle*), or equal (*firm*). Its genus is then that of a Nim position. A sum of tame
//! positions is tame, and fickle exactly if all of them are.

use std::sync::Arc;

use bouton_core::{Meter, Stop};

use crate::heap_rule::HeapRule;
use crate::sequence::{Cell, Period, Sequence, Values, WORK_PER_BATCH, with_cells};
use crate::tables::Total;

#[derive(Debug)]
pub(crate) struct Tameness {
    rule: Arc<HeapRule>,
    /// For each tame heap, twice its value, plus 1 if it is firm. These classes add and follow from
    /// the options as values do, so the same theorems prove their period.
    classes: Values,
    /// The non-empty fickle heaps.
    fickle: Vec<u32>,
    /// The heap after the last class is wild.
    has_ended: bool,
}

impl Tameness {
    pub fn new(rule: Arc<HeapRule>) -> Self {
        Self { rule, classes: Values::new(), fickle: Vec::new(), has_ended: false }
    }

    #[inline]
    pub fn heap(&self, heap: u64) -> Option<Total> {
        self.classes.get(heap).map(|class| Total { value: class / 2, firm: class as usize % 2 })
    }

    pub fn period(&self) -> Option<Period> {
        self.classes.period
    }

    /// All heaps below this are tame and in the table.
    pub fn known(&self) -> u64 {
        self.classes.len() as u64
    }

    pub fn memory(&self) -> usize {
        self.classes.memory() + 2 * self.fickle.capacity() * size_of::<u32>()
    }

    /// Classifies heaps up to `goal`, a period, or the first wild one.
    pub fn extend(
        &mut self,
        goal: u64,
        sequence: &mut Sequence,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let memory = meter.budget().memory();
        while !self.has_ended
            && !self.classes.covers(goal)
            && !self.classes.proves_period(&self.rule, meter)?
        {
            meter.spend(0)?;
            let others = sequence.memory() + self.memory() - self.classes.memory();
            let room = memory.saturating_sub(others);
            let limit = self.classes.reserve(room)?;
            let last = goal.min(limit as u64 - 1);
            sequence.extend(Some(last), memory.saturating_sub(self.memory()), meter)?;
            let mut work = 0;
            while !self.has_ended && self.known() <= last && work < WORK_PER_BATCH {
                let (heap, Some(value)) = (self.known(), sequence.value(self.known())) else {
                    return Err(Stop::BrokenRules("a prepared heap has no value"));
                };
                match with_cells!(&self.classes.cells, list => self.is_firm(list, value, &mut work))
                {
                    Some(is_firm) => {
                        self.classes.push(2 * value as u32 + u32::from(is_firm), room)?;
                        self.fickle.extend((heap > 0 && !is_firm).then_some(heap as u32));
                    }
                    None => self.has_ended = true,
                }
            }
        }
        Ok(())
    }

    /// Whether the heap after `classes`, of Grundy value `value`, is firm; `None` if it is wild.
    fn is_firm<V: Cell>(&self, classes: &[V], value: u64, work: &mut usize) -> Option<bool> {
        let heap = classes.len() as u64;
        *work += 16 + self.rule.shrinks.len();
        if self.rule.options(heap).next().is_none() {
            return Some(false);
        }
        let mut has = |class| self.has_option(classes, class, work);
        let [fickle_0, fickle_1] = [0, 1].map(|option| option != value && has(2 * option));
        // With firm options alone, both conventions take the same least absent value.
        if !fickle_0 && !fickle_1 {
            return Some(true);
        }
        let has_misere_0 = fickle_1 || (value != 0 && has(1));
        let has_misere_1 = fickle_0 || (value != 1 && has(3));
        let is_above_1 = has_misere_0 && has_misere_1;
        (is_above_1 == (value > 1)).then_some(is_above_1)
    }

    fn has_option<V: Cell>(&self, classes: &[V], wanted: u64, work: &mut usize) -> bool {
        let (rule, heap) = (&self.rule, classes.len() as u64);
        let class = |heap: u64| classes[heap as usize].index() as u64;
        rule.remainders(heap).any(|rest| class(rest) == wanted)
            || rule.split_totals(heap).any(|total| {
                let mut gives_wanted = |part: u64| {
                    *work += 1;
                    let (a, b) = (class(part), class(total - part));
                    (a ^ b) | (a & b & 1) == wanted
                };
                let mut parts = rule.smaller_parts(total);
                if wanted % 2 == 1 {
                    return parts.any(gives_wanted);
                }
                let fickle = self.fickle.iter().map(|&part| u64::from(part));
                fickle.take_while(|part| parts.contains(part)).any(&mut gives_wanted)
            })
    }
}
