//! Runs null-window probes: grows the table and brings in threads as the work calls for them.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use super::claims::Claims;
use super::memory::Memory;
use super::worker::{Shared, Team, Worker};
use super::{Bounds, Partisan, Score};
use crate::{Meter, Stop};

/// A probe runs alone for this many nodes, which take far longer than starting a thread.
const SOLO_NODES: u64 = 4096;

/// The table doubles when this share of it is in use.
const GROWTH_LOAD: f64 = 0.5;

/// The state of one call to a solver.
pub(super) struct Prober<'a, G: Partisan> {
    pub game: &'a G,
    pub memory: &'a mut Memory<G::Key>,
    pub meter: &'a Meter<'a>,
}

impl<G: Partisan> Prober<'_, G> {
    /// What the rules and the table say about `position`.
    pub fn known(&self, position: &G::Position, target: Score) -> Bounds {
        let bounds = self.game.bounds(position, target).intersect(self.memory.range());
        if bounds.exact().is_some() {
            return bounds;
        }
        bounds.intersect(self.memory.recall(&self.game.search_key(position)))
    }

    /// Bounds that decide whether `position` reaches `target`, or `None` if the call's node count
    /// gets to `node_limit` first.
    pub fn probe(
        &mut self,
        position: &G::Position,
        target: Score,
        node_limit: u64,
    ) -> Result<Option<Bounds>, Stop> {
        let (game, meter) = (self.game, self.meter);
        let known = self.known(position, target);
        if known.decide(target) {
            return Ok(Some(known));
        }
        meter.spend(0)?;
        let new_worker = || Worker::new(position.clone(), game.search_key(position), known, target);
        let mut workers = vec![new_worker()];
        let mut claims = None;
        let team_start = match meter.budget().threads() {
            1 => u64::MAX,
            _ => meter.nodes() + SOLO_NODES,
        };
        while meter.nodes() < node_limit {
            let quota = self.tend_table().min(node_limit - meter.nodes());
            let found = if meter.nodes() < team_start {
                let shared = Shared { game, memory: self.memory, meter, team: None };
                workers[0].run(&shared, quota.min(team_start - meter.nodes()))?
            } else {
                workers.resize_with(meter.budget().threads(), new_worker);
                let claims = claims.get_or_insert_with(|| Claims::new(workers.len()));
                self.run_team(&mut workers, claims, quota)?
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Grows the table if that is due, and returns the nodes until it should be looked at again.
    fn tend_table(&mut self) -> u64 {
        let (memory, meter) = (&mut *self.memory, self.meter);
        if memory.searched + meter.nodes() >= memory.next_check {
            if memory.table.load() >= GROWTH_LOAD {
                memory.table.grow_while(|| meter.spend(0).is_ok());
            }
            let interval = (memory.table.capacity() as u64 / 8).max(256);
            let is_last_size = memory.table.memory() > meter.budget().memory() / 2;
            let interval = if is_last_size { interval.max(1 << 20) } else { interval };
            memory.next_check = memory.searched + meter.nodes() + interval;
        }
        memory.next_check - memory.searched - meter.nodes()
    }

    /// Runs all workers until one of them ends or has used its share of `quota`.
    fn run_team(
        &self,
        workers: &mut [Worker<G>],
        claims: &Claims,
        quota: u64,
    ) -> Result<Option<Bounds>, Stop> {
        let halt = AtomicBool::new(false);
        let team = Some(Team { claims, halt: &halt });
        let shared = Shared { game: self.game, memory: self.memory, meter: self.meter, team };
        let share = (quota / workers.len() as u64).max(SOLO_NODES);
        let work = |worker: &mut Worker<G>| {
            let result = worker.run(&shared, share);
            halt.store(true, Relaxed);
            result
        };
        let (first, others) = workers.split_at_mut(1);
        thread::scope(|scope| {
            // Workers that the system refuses are not needed: any one of them can finish alone.
            let spawn = |worker| thread::Builder::new().spawn_scoped(scope, || work(worker)).ok();
            let handles: Vec<_> = others.iter_mut().map_while(spawn).collect();
            let mut best = work(&mut first[0]);
            for handle in handles {
                let result = handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                if matches!(best, Ok(None)) || matches!(result, Ok(Some(_))) {
                    best = result;
                }
            }
            best
        })
    }
}

impl<G: Partisan> Drop for Prober<'_, G> {
    fn drop(&mut self) {
        self.memory.searched += self.meter.nodes();
    }
}
