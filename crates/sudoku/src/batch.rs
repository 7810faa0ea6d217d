//! Many puzzles in one call, over vector lanes and threads.

use std::sync::Mutex;

use bouton_core::{Budget, Meter, Stop, Unfinished};

use crate::kernel::End;
use crate::solver::{Found, search_generally};
use crate::{Answer, Position, Solver};

type Outcome = Result<Answer, Unfinished<Option<Position>>>;

/// The puzzles that a thread takes at a time when it has lanes to fill.
const LANE_SHARE: usize = 256;

impl Solver {
    /// Solves each of `positions` as [`solve`](Self::solve) does, but faster: classic puzzles
    /// share vector lanes, and the budget's threads share the work.
    ///
    /// The budget is for the whole call. When it runs out, the puzzles not yet settled are errors.
    ///
    /// ```
    /// use bouton_sudoku::{Budget, Game, Solver, Status};
    ///
    /// let game = Game::classic();
    /// let puzzles = vec![game.start(); 100];
    /// for answer in Solver::new(&game).solve_batch(&puzzles, &Budget::new().with_threads(2)) {
    ///     assert_eq!(answer?.status, Status::Multiple);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_batch(
        &mut self,
        positions: &[Position],
        budget: &Budget,
    ) -> Vec<Result<Answer, Unfinished<Option<Position>>>> {
        let meter = Meter::start(budget);
        let share = if self.vectors.is_some() { LANE_SHARE } else { 1 };
        let threads = budget.threads().min(positions.len() / share);
        let mut outcomes = Vec::new();
        outcomes.resize_with(positions.len(), || Err(Unfinished::new(Stop::Cancelled, 0, None)));
        if threads <= 1 {
            self.solve_share(positions, &mut outcomes, &meter);
            return outcomes;
        }
        let shares = Mutex::new(positions.chunks(share).zip(outcomes.chunks_mut(share)));
        let work = |solver: &mut Self| {
            let next = || shares.lock().ok()?.next();
            while let Some((positions, outcomes)) = next() {
                solver.solve_share(positions, outcomes, &meter);
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..threads {
                let mut solver = self.clone();
                // If the system has no thread to give, the others take its share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, move || work(&mut solver));
            }
            work(self);
        });
        outcomes
    }

    fn solve_share(&mut self, positions: &[Position], outcomes: &mut [Outcome], meter: &Meter) {
        let mut is_answered = vec![false; positions.len()];
        if let Some(vectors) = &mut self.vectors {
            vectors.solve_batch(positions, meter, &mut |index, walk, end| {
                let mut found = Found::of_walk(walk);
                if end == End::Stalled {
                    found = search_generally(&self.game, &positions[index], 2, meter, found);
                }
                outcomes[index] = found.into_answer();
                is_answered[index] = true;
            });
        }
        let mut stop = None;
        for index in (0..positions.len()).filter(|&index| !is_answered[index]) {
            stop = stop.or_else(|| meter.spend(0).err());
            outcomes[index] = match stop {
                Some(stop) => Err(Unfinished::new(stop, 0, None)),
                None => self.search(&positions[index], 2, meter).into_answer(),
            };
        }
    }
}
