//! Narrows the bounds of one position by probes, and remembers what each of its moves is worth.

use std::cmp::Reverse;

use super::link::Link;
use super::prober::Prober;
use super::{Bounds, Outcome, Partisan, Score};
use crate::Stop;

/// The nodes of the first round of probes. Each round has four times as many.
const FIRST_ROUND_NODES: u64 = 1024;

/// Probes at the ends of the bounds get one node for this many that those in the middle get.
const END_SHARE: u64 = 32;

/// How much of the score is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Score,
    Outcome,
}

impl Goal {
    fn is_met(self, bounds: Bounds) -> bool {
        match self {
            Self::Score => bounds.exact().is_some(),
            Self::Outcome => bounds.outcome().is_some(),
        }
    }
}

struct Choice<G: Partisan> {
    mv: G::Move,
    child: G::Position,
    link: Link,
    priority: i32,
    /// For the root's side to move.
    worth: Bounds,
}

impl<G: Partisan> Choice<G> {
    #[inline(never)]
    fn new(prober: &Prober<'_, G>, position: &G::Position, mv: G::Move) -> Self {
        let (child, link) = Link::follow(prober.game, position, &mv);
        let worth = link.to_parent(prober.known(&child, link.to_child(0)));
        Self { priority: prober.game.priority(position, &mv, &child), mv, child, link, worth }
    }
}

pub(super) struct Root<G: Partisan> {
    pub bounds: Bounds,
    /// The most promising first.
    choices: Vec<Choice<G>>,
    round_nodes: u64,
}

impl<G: Partisan> Root<G> {
    pub fn new(prober: &Prober<'_, G>, position: &G::Position) -> Self {
        let game = prober.game;
        let is_known = prober.by_rules(position, 0).exact().is_some();
        let moves = if is_known { game.moves(position) } else { game.candidates(position) };
        let mut choices: Vec<_> =
            moves.into_iter().map(|mv| Choice::new(prober, position, mv)).collect();
        choices.sort_by_key(|choice| Reverse(choice.priority));
        let bounds = match choices.is_empty() {
            true => Bounds::exactly(game.result(position)),
            false => prober.known(position, 0),
        };
        let mut root = Self { bounds, choices, round_nodes: FIRST_ROUND_NODES };
        root.gather();
        root
    }

    /// `position` as if `mv` were its only move.
    pub fn of_move(prober: &Prober<'_, G>, position: &G::Position, mv: G::Move) -> Self {
        let choice = Choice::new(prober, position, mv);
        Self { bounds: choice.worth, choices: vec![choice], round_nodes: FIRST_ROUND_NODES }
    }

    /// The move that is proven to be worth most, and among equals the one that may be worth most.
    pub fn best(&self) -> Option<G::Move> {
        let ranked = self
            .choices
            .iter()
            .min_by_key(|choice| Reverse((choice.worth.lower, choice.worth.upper)));
        ranked.map(|choice| choice.mv.clone())
    }

    /// The bounds, with no higher a lower one than [`best`](Self::best) is proven to achieve.
    pub fn achieved(&self) -> Bounds {
        let lower = self.choices.iter().map(|choice| choice.worth.lower).max();
        Bounds::new(lower.unwrap_or(self.bounds.lower), self.bounds.upper)
    }

    /// Probes until `goal` is met.
    pub fn narrow(&mut self, prober: &mut Prober<'_, G>, goal: Goal) -> Result<(), Stop> {
        while !goal.is_met(self.bounds) {
            self.round(prober, goal)?;
        }
        Ok(())
    }

    /// Probes until [`best`](Self::best) is proven to achieve the goal, which must be met.
    pub fn prove_best(&mut self, prober: &mut Prober<'_, G>, goal: Goal) -> Result<(), Stop> {
        let target = match (goal, Outcome::of(self.bounds.lower)) {
            (Goal::Outcome, Outcome::Loss) => return Ok(()),
            (Goal::Outcome, Outcome::Win) => 1,
            _ => self.bounds.lower,
        };
        if !self.choices.is_empty() {
            self.probe(prober, target, u64::MAX)?;
        }
        Ok(())
    }

    /// One round of probes: a few near the ends of the bounds, then most near the middle.
    ///
    /// Extreme scores are cheap to prove or refute, as they mean a quick win. Trying them finds
    /// such a win on a board that is too large for anything else, and keeps a stopped search from
    /// choosing a quick loss.
    pub fn round(&mut self, prober: &mut Prober<'_, G>, goal: Goal) -> Result<(), Stop> {
        let nodes = self.round_nodes;
        self.round_nodes = nodes.saturating_mul(4);
        let at_an_end = |Bounds { lower, upper }| if upper > -lower { upper } else { lower + 1 };
        let nearest_draw = |Bounds { lower, upper }| 1.clamp(lower + 1, upper);
        self.probe_for(prober, goal, nodes / END_SHARE, at_an_end)?;
        self.probe_for(prober, goal, nodes, nearest_draw)
    }

    /// Probes at one `target` after another until `goal` is met or `nodes` are spent.
    fn probe_for(
        &mut self,
        prober: &mut Prober<'_, G>,
        goal: Goal,
        nodes: u64,
        target: fn(Bounds) -> Score,
    ) -> Result<(), Stop> {
        let node_limit = prober.meter.nodes().saturating_add(nodes);
        while !goal.is_met(self.bounds) && self.probe(prober, target(self.bounds), node_limit)? {}
        Ok(())
    }

    /// Decides whether some move reaches `target`. Returns false if `node_limit` came first.
    fn probe(
        &mut self,
        prober: &mut Prober<'_, G>,
        target: Score,
        node_limit: u64,
    ) -> Result<bool, Stop> {
        let is_reached = |choice: &Choice<G>| choice.worth.lower >= target;
        while !self.choices.iter().any(is_reached) {
            let Some(index) = self.choices.iter().position(|choice| choice.worth.upper >= target)
            else {
                break;
            };
            let Choice { child, link, worth, .. } = &mut self.choices[index];
            let Some(found) = prober.probe(child, link.to_child(target), node_limit)? else {
                return Ok(false);
            };
            *worth = worth.intersect(link.to_parent(found));
            if worth.lower >= target {
                self.choices[..=index].rotate_right(1);
            }
            self.gather();
        }
        if self.bounds.lower > self.bounds.upper {
            return Err(super::worker::OUT_OF_RANGE);
        }
        Ok(true)
    }

    /// A position is worth as much as its best move.
    fn gather(&mut self) {
        let worths = self.choices.iter().map(|choice| choice.worth);
        let best = worths.reduce(|a, b| Bounds::new(a.lower.max(b.lower), a.upper.max(b.upper)));
        self.bounds = self.bounds.intersect(best.unwrap_or(self.bounds));
    }
}
