//! Positions with a wild heap, reduced for the core's misère search.

use std::sync::Arc;

use bouton_core::impartial::{Impartial, Nimber, Outcome};
use bouton_core::{Key, MoveList, Rules, Stop};
use smallvec::SmallVec;

use super::Tameness;
use crate::Play;
use crate::heap_rule::HeapRule;
use crate::tables::Total;

/// Heaps from here on are searched as they are, even if they are tame.
const MAX_CLASSIFIED: u64 = 1024;

/// A position with more moves would fill any memory, and listing them would overrun a time limit.
const MAX_MOVES: u64 = 1 << 20;

/// Each size of heap with its count, in rising order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bag(SmallVec<[(u32, u32); 8]>);

/// A bag as the gaps between its sizes and their counts, seven bits to a byte.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct BagKey(SmallVec<[u8; 16]>);

#[derive(Clone, Copy, Debug)]
struct TameHeap {
    total: Total,
    /// The size of the Nim heap that it equals in misère play, if there is one.
    nim_heap: Option<u64>,
    /// The least heap known to equal it in misère play.
    stand_in: u32,
}

/// A game whose heaps are tame up to some size only.
#[derive(Clone, Debug)]
pub(crate) struct Wild {
    rule: Arc<HeapRule>,
    tame: Vec<TameHeap>,
    /// The least heap that equals a Nim heap of 1.
    single: Option<u32>,
}

impl Wild {
    pub fn new(rule: Arc<HeapRule>, tameness: &Tameness) -> Self {
        let mut tame: Vec<TameHeap> = Vec::new();
        for (heap, total) in (0..MAX_CLASSIFIED).map_while(|h| Some((h, tameness.heap(h)?))) {
            let nim_heap = equal_nim_heap(&rule, &tame, heap);
            let least =
                tame.iter().position(|other| nim_heap.is_some() && other.nim_heap == nim_heap);
            tame.push(TameHeap { total, nim_heap, stand_in: least.unwrap_or(tame.len()) as u32 });
        }
        let single = tame.iter().find(|heap| heap.nim_heap == Some(1)).map(|heap| heap.stand_in);
        Self { rule, tame, single }
    }

    /// The bag that equals `heaps`. No memory holds the search of a heap past 32 bits.
    pub fn bag(&self, heaps: &[u64]) -> Result<Bag, Stop> {
        let heaps = heaps.iter().filter(|&&heap| self.rule.move_count(heap) > 0);
        let heaps: Result<Vec<u32>, _> = heaps.map(|&heap| u32::try_from(heap)).collect();
        let mut heaps = heaps.or(Err(Stop::Memory))?;
        heaps.sort_unstable();
        let mut bag = Bag::default();
        heaps.into_iter().for_each(|heap| self.insert(&mut bag, heap));
        if self.size(&bag) <= MAX_MOVES { Ok(bag) } else { Err(Stop::Memory) }
    }

    /// `bag` with `parts` in the place of `heap`, one of the heaps that it was made from.
    pub fn replace(&self, bag: &Bag, heap: u32, parts: [u64; 2]) -> Bag {
        let mut bag = Bag(SmallVec::from_slice(&bag.0));
        let heap = self.stand_in(heap);
        if let Ok(place) = bag.0.binary_search_by_key(&heap, |&(size, _)| size) {
            bag.0[place].1 -= 1;
            if bag.0[place].1 == 0 {
                bag.0.remove(place);
            }
        } else {
            // The heap had cancelled against its twin, which is back.
            self.insert(&mut bag, heap);
        }
        parts.into_iter().for_each(|part| self.insert(&mut bag, part as u32));
        bag
    }

    fn stand_in(&self, heap: u32) -> u32 {
        self.tame.get(heap as usize).map_or(heap, |tame| tame.stand_in)
    }

    fn insert(&self, bag: &mut Bag, heap: u32) {
        let heap = self.stand_in(heap);
        match bag.0.binary_search_by_key(&heap, |&(size, _)| size) {
            _ if heap == 0 => {}
            // Two Nim heaps of 1 equal nothing in misère play too.
            Ok(place) if Some(heap) == self.single => drop(bag.0.remove(place)),
            Ok(place) => bag.0[place].1 += 1,
            Err(place) => bag.0.insert(place, (heap, 1)),
        }
    }

    /// The bag's class, if all its heaps are tame.
    pub fn total(&self, bag: &Bag) -> Option<Total> {
        bag.0.iter().rev().try_fold(Total::default(), |total, &(heap, count)| {
            let Total { value, firm } = self.tame.get(heap as usize)?.total;
            Some(total.plus(Total { value: value * u64::from(count % 2), firm }))
        })
    }
}

/// The misère mex rule: a game whose options are Nim heaps, 0 or 1 among them, is a Nim heap.
fn equal_nim_heap(rule: &HeapRule, smaller: &[TameHeap], heap: u64) -> Option<u64> {
    let option = |parts: [u64; 2]| {
        let (a, b) = (smaller[parts[0] as usize].nim_heap?, smaller[parts[1] as usize].nim_heap?);
        // Beside a Nim heap of 0 or 1, and only there, Nim heaps add as in normal play.
        (a.min(b) <= 1).then_some(Nimber::new(a ^ b))
    };
    let options: Vec<Nimber> = rule.options(heap).map(option).collect::<Option<_>>()?;
    let has_small = options.iter().any(|option| option.get() <= 1);
    (has_small || options.is_empty()).then(|| Nimber::mex(options).get())
}

impl Rules for Wild {
    type Position = Bag;
    /// A heap and what is left of it.
    type Move = (u32, [u64; 2]);
    type Key = BagKey;

    fn moves(&self, bag: &Bag) -> MoveList<Self::Move> {
        let mut moves = MoveList::new();
        for &(heap, _) in bag.0.iter().rev() {
            self.rule.options(heap.into()).for_each(|parts| moves.push((heap, parts)));
        }
        moves
    }

    fn play_unchecked(&self, bag: &Bag, &(heap, parts): &Self::Move) -> Bag {
        self.replace(bag, heap, parts)
    }

    fn key(&self, bag: &Bag) -> BagKey {
        let (mut bytes, mut previous) = (SmallVec::new(), 0);
        for &(heap, count) in &bag.0 {
            for mut number in [heap - previous, count] {
                while number > 0x7f {
                    bytes.push(number as u8 | 0x80);
                    number >>= 7;
                }
                bytes.push(number as u8);
            }
            previous = heap;
        }
        BagKey(bytes)
    }

    fn decode(&self, key: &BagKey) -> Option<Bag> {
        let mut numbers = key.0.split_inclusive(|&byte| byte <= 0x7f).map(|bytes| {
            bytes.iter().rfold(0_u32, |number, &byte| (number << 7) | u32::from(byte & 0x7f))
        });
        let (mut bag, mut heap) = (Bag::default(), 0_u32);
        while let Some(gap) = numbers.next() {
            heap = heap.checked_add(gap).filter(|_| gap > 0)?;
            bag.0.push((heap, numbers.next().filter(|&count| count > 0)?));
        }
        (self.key(&bag) == *key).then_some(bag)
    }
}

impl Impartial for Wild {
    fn known_misere_outcome(&self, bag: &Bag) -> Option<Outcome> {
        self.total(bag).map(|total| Outcome::loss_if(total.is_lost(Play::Misere)))
    }

    fn size(&self, bag: &Bag) -> u64 {
        bag.0.iter().map(|&(heap, _)| self.rule.move_count(heap.into())).sum()
    }
}

impl Key for BagKey {
    fn write_bytes(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.0);
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Some(Self(SmallVec::from_slice(bytes)))
    }

    fn heap_bytes(&self) -> usize {
        // With what the allocator adds, and the bag that lies beside the key on the stack.
        if self.0.spilled() { 2 * self.0.capacity() } else { 0 }
    }
}
