//! Canonical forms stored once each, so that equal values have equal ids.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};

use super::error::Halt;
use super::simple::Simple;
use super::value::Term;
use super::{Dyadic, Error, Side, Value};
use crate::{Budget, Meter, Stop, Tally};

pub(super) type Id = u32;

#[derive(Clone, Debug)]
pub(super) struct Node {
    /// The numbers that best play reaches when Left starts and when Right does.
    pub stops: [Dyadic; 2],
    /// The ups and the nimber of a simple value, whose number is either stop.
    infinitesimal: Option<(i32, u32)>,
    /// Where Left's options begin, where Right's do, and where they end. A simple value lists its
    /// options only once they are asked for.
    bounds: Option<[u32; 3]>,
    depth: u16,
}

impl Node {
    #[inline]
    pub fn simple(&self) -> Option<Simple> {
        self.infinitesimal.map(|(ups, nimber)| Simple { number: self.stops[0], ups, nimber })
    }

    #[inline]
    pub fn is_number(&self) -> bool {
        self.infinitesimal == Some((0, 0))
    }
}

#[derive(Debug, Default)]
pub(super) struct Arena {
    pub nodes: Vec<Node>,
    pub options: Vec<Id>,
    simple_ids: HashMap<Simple, Id>,
    compound_ids: HashTable<Id>,
    hasher: DefaultHashBuilder,
    pub comparisons: HashMap<(Id, Id), bool>,
    pub sums: HashMap<(Id, Id), Id>,
    /// Comparisons with the game that is being simplified.
    pub draft_comparisons: HashMap<(Id, Side), bool>,
}

impl Arena {
    /// The bytes held, and those that the largest list takes when it doubles.
    pub fn memory(&self) -> usize {
        let sizes = [
            self.nodes.capacity() * size_of::<Node>(),
            self.options.capacity() * size_of::<Id>(),
            self.simple_ids.allocation_size(),
            self.compound_ids.allocation_size(),
            self.comparisons.allocation_size(),
            self.sums.allocation_size(),
            self.draft_comparisons.allocation_size(),
        ];
        sizes.iter().sum::<usize>() + 2 * sizes.into_iter().fold(0, usize::max)
    }

    #[inline]
    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn simple(&mut self, simple: Simple) -> Id {
        *self.simple_ids.entry(simple).or_insert_with(|| {
            let infinitesimal = Some((simple.ups, simple.nimber));
            let stops = [simple.number; 2];
            self.nodes.push(Node { stops, infinitesimal, bounds: None, depth: 0 });
            self.nodes.len() as Id - 1
        })
    }

    /// The id of a canonical form that is not simple, given by its sorted options.
    pub fn compound(&mut self, left: &[Id], right: &[Id]) -> Result<Id, Halt> {
        let Self { nodes, options, hasher, .. } = &*self;
        let hash = hasher.hash_one([left, right]);
        let is_same = |&id: &Id| listed(nodes, options, id) == [left, right];
        if let Some(&id) = self.compound_ids.find(hash, is_same) {
            return Ok(id);
        }
        let depth = left.iter().chain(right).fold(0, |most, &id| self.node(id).depth.max(most)) + 1;
        if usize::from(depth) > Value::MAX_DEPTH {
            return Err(Halt::TooDeep);
        }
        let stops = [(left, Side::Left), (right, Side::Right)]
            .map(|(options, side)| self.best_stop(options, side).unwrap_or_default());
        let bounds = Some(self.list(left, right));
        let id = self.nodes.len() as Id;
        self.nodes.push(Node { stops, infinitesimal: None, bounds, depth });
        let Self { nodes, options, hasher, compound_ids, .. } = self;
        compound_ids.insert_unique(hash, id, |&id| hasher.hash_one(listed(nodes, options, id)));
        Ok(id)
    }

    /// The best number that `side` reaches by moving to one of `options`.
    pub fn best_stop(&self, options: &[Id], side: Side) -> Option<Dyadic> {
        let stops = options.iter().map(|&id| self.node(id).stops[side.opponent() as usize]);
        if side == Side::Left { stops.max() } else { stops.min() }
    }

    /// The places in `self.options` of one side's options.
    #[inline]
    pub fn places(&mut self, id: Id, side: Side) -> Range<usize> {
        let bounds = self.node(id).bounds.unwrap_or_else(|| self.list_simple(id));
        bounds[side as usize] as usize..bounds[side as usize + 1] as usize
    }

    #[cold]
    fn list_simple(&mut self, id: Id) -> [u32; 3] {
        let simple = self.node(id).simple().unwrap_or_default();
        let [left, right]: [Vec<Id>; 2] = Side::BOTH
            .map(|side| simple.options(side).into_iter().map(|s| self.simple(s)).collect());
        let bounds = self.list(&left, &right);
        self.nodes[id as usize].bounds = Some(bounds);
        bounds
    }

    fn list(&mut self, left: &[Id], right: &[Id]) -> [u32; 3] {
        let start = self.options.len();
        self.options.extend(left.iter().chain(right));
        [start, start + left.len(), self.options.len()].map(|place| place as u32)
    }

    pub fn export(&self, root: Id) -> Value {
        Value::from_graph(root, |id| match self.node(id).simple() {
            Some(simple) => Term::Simple(simple),
            None => Term::Options(listed(&self.nodes, &self.options, id).map(Box::from)),
        })
    }
}

fn listed<'a>(nodes: &[Node], options: &'a [Id], id: Id) -> [&'a [Id]; 2] {
    let [left, right, end] = nodes[id as usize].bounds.unwrap_or_default().map(|at| at as usize);
    [&options[left..right], &options[right..end]]
}

/// An arena with the budget of the call that is using it.
pub(super) struct Work<'a> {
    pub arena: &'a mut Arena,
    meter: &'a Meter<'a>,
    tally: Tally<'a>,
    /// What the call holds outside the arena.
    pub other_bytes: usize,
    /// How many sums are nested on the stack.
    pub open_sums: usize,
    stop: Stop,
}

impl<'a> Work<'a> {
    pub fn new(arena: &'a mut Arena, meter: &'a Meter<'a>) -> Self {
        let tally = meter.tally();
        Self { arena, meter, tally, other_bytes: 0, open_sums: 0, stop: Stop::Memory }
    }

    /// Runs `job` on a fresh arena.
    pub fn run<T>(
        budget: &Budget,
        job: impl FnOnce(&mut Work) -> Result<T, Halt>,
    ) -> Result<T, Error> {
        let (mut arena, meter) = (Arena::default(), Meter::start(budget));
        let mut work = Work::new(&mut arena, &meter);
        job(&mut work).map_err(|halt| work.explain(halt))
    }

    pub fn explain(self, halt: Halt) -> Error {
        drop(self.tally);
        match halt {
            Halt::TooDeep => Error::TooDeep,
            Halt::OutOfRange => Error::OutOfRange,
            Halt::Stopped => self.meter.unfinished(self.stop, ()).into(),
        }
    }

    pub fn halt(&mut self, stop: Stop) -> Halt {
        self.stop = stop;
        Halt::Stopped
    }

    #[inline]
    pub fn tick(&mut self) -> Result<(), Halt> {
        self.tally.tick().map_err(|stop| self.halt(stop))
    }

    /// Checks the memory limit, and that ids and places still fit in 32 bits.
    pub fn check_memory(&mut self) -> Result<(), Halt> {
        if self.arena.nodes.len().max(self.arena.options.len()) > i32::MAX as usize {
            return Err(self.halt(Stop::Memory));
        }
        let bytes = self.arena.memory() + self.other_bytes;
        self.meter.check_memory(bytes).map_err(|stop| self.halt(stop))
    }

    pub fn import(&mut self, value: &Value) -> Result<Id, Halt> {
        let mut ids: Vec<Id> = Vec::new();
        for term in value.terms() {
            self.tick()?;
            self.check_memory()?;
            let id = match term {
                Term::Simple(simple) => self.arena.simple(*simple),
                Term::Options(sides) => {
                    let [left, right] = Term::renumber(sides, |index| ids[index as usize]);
                    self.arena.compound(&left, &right)?
                }
            };
            ids.push(id);
        }
        Ok(ids[ids.len() - 1])
    }
}
