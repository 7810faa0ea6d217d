//! Every solvable position, found by playing backward from the goals.

use super::Reversible;
use super::layer::Layer;
use super::pace::{Pace, heap_bytes};
use crate::graded::Graded;
use crate::{Meter, Stop};

/// The positions that can reach a goal in exactly so many moves.
///
/// It holds one [representative](super::Puzzle::representative) of each symmetry class. Where all
/// goals share a level, as in peg solitaire, each frontier is a whole level's solvable positions.
#[derive(Debug)]
pub struct Frontier<'a, P: Reversible> {
    puzzle: &'a P,
    keys: Layer<P::Key, ()>,
    distance: u32,
    position_bytes: usize,
}

impl<'a, P: Reversible + Graded> Frontier<'a, P> {
    /// The goals.
    ///
    /// # Errors
    ///
    /// A spent budget.
    pub fn goals(puzzle: &'a P, meter: &Meter) -> Result<Self, Stop> {
        let position_bytes = puzzle.goals().next().map_or(0, |goal| heap_bytes(puzzle, &goal));
        let mut pace = Pace::new(meter, position_bytes);
        let mut keys = Layer::new();
        for goal in puzzle.goals() {
            pace.tick()?;
            keys.entry(puzzle.key(&puzzle.representative(goal)), meter.budget().memory())?;
        }
        Ok(Self { puzzle, keys, distance: 0, position_bytes })
    }

    /// The frontier one move further from the goals. It frees this one as it goes.
    ///
    /// # Errors
    ///
    /// A spent budget.
    pub fn step_back(self, meter: &Meter) -> Result<Self, Stop> {
        self.step_back_within(meter.budget().memory(), meter)
    }

    /// As [`step_back`](Self::step_back), for a caller that can spare only `memory` bytes.
    ///
    /// # Errors
    ///
    /// A spent budget.
    pub fn step_back_within(mut self, memory: usize, meter: &Meter) -> Result<Self, Stop> {
        let puzzle = self.puzzle;
        let mut pace = Pace::new(meter, self.position_bytes);
        let mut keys = Layer::new();
        meter.spend(0)?;
        while let Some(shard) = self.keys.pop_shard() {
            let room = memory.saturating_sub(self.keys.memory() + shard.memory);
            for key in shard.entries.keys() {
                let position =
                    puzzle.decode(key).ok_or(Stop::BrokenRules("a key does not decode"))?;
                for mv in &puzzle.moves_into(&position) {
                    pace.tick()?;
                    let parent = puzzle.unplay_unchecked(&position, mv);
                    // Play ends at a goal, so no solution passes through one.
                    if !puzzle.is_goal(&parent) {
                        keys.entry(puzzle.key(&puzzle.representative(parent)), room)?;
                    }
                }
            }
        }
        Ok(Self { keys, distance: self.distance + 1, ..self })
    }

    /// The moves from here to a goal.
    pub fn distance(&self) -> u32 {
        self.distance
    }

    /// The number of representatives.
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// Whether the search is over.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The bytes held.
    pub fn memory(&self) -> usize {
        self.keys.memory()
    }

    /// The representatives, in an order that may differ from run to run.
    pub fn positions(&self) -> impl Iterator<Item = P::Position> {
        self.keys.keys().filter_map(|key| self.puzzle.decode(key))
    }
}
