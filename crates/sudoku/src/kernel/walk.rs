//! The search of one puzzle: its stack of guesses, and what it has found.

use bouton_core::{Meter, Stop};
use fearless_simd::Simd;

use super::board::{Board, Guess, Verdict};

/// After this many guesses with no new solution the general engine takes over: the contradiction
/// is one that singles and locked candidates do not see. The hardest published puzzles need a
/// quarter of that.
const PATIENCE: u64 = 4096;

/// The guesses between two looks at the budget.
const METER_INTERVAL: u64 = 256;

#[derive(Clone, Debug)]
pub(crate) struct Walk {
    /// For each guess on the current path, the board without the guessed candidate.
    pub(super) alternatives: Vec<Board>,
    pub(crate) solutions: u64,
    /// The first solution, if there is one.
    pub(crate) first: [u8; 81],
    pub(crate) guesses: u64,
    gives_up_at: u64,
}

/// How a walk ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// It found every solution, or as many as were wanted.
    Done,
    Stalled,
    Stopped(Stop),
}

impl Walk {
    pub(crate) fn new() -> Self {
        Self { alternatives: Vec::new(), solutions: 0, first: [0; 81], guesses: 0, gives_up_at: 0 }
    }

    #[inline(always)]
    pub(super) fn reset(&mut self) {
        self.alternatives.clear();
        (self.solutions, self.guesses, self.gives_up_at) = (0, 0, PATIENCE);
    }

    #[inline(always)]
    pub(super) fn count_solution(&mut self) {
        self.solutions += 1;
        self.gives_up_at = self.guesses + PATIENCE;
    }

    #[inline(always)]
    pub(super) fn is_stalled(&self) -> bool {
        self.guesses >= self.gives_up_at
    }

    /// Takes a guess in the newest alternative, which is still a copy of the open board.
    #[inline(always)]
    pub(super) fn guess(&mut self, (k, lane): (usize, usize)) -> Guess {
        self.guesses += 1;
        let newest = self.alternatives.len() - 1;
        let cell = &mut self.alternatives[newest].0[k][lane];
        let digit = *cell & cell.wrapping_neg();
        *cell ^= digit;
        Guess { k, lane, digit }
    }

    /// Searches `board` and then the alternatives, until `limit` solutions are found.
    #[inline(always)]
    pub(super) fn run<S: Simd>(
        &mut self,
        simd: S,
        board: &Board,
        limit: u64,
        meter: &Meter,
    ) -> End {
        let mut cells = board.load(simd);
        let mut metered = self.guesses;
        let node_limit = meter.budget().nodes();
        let interval = node_limit.map_or(METER_INTERVAL, |_| 1);
        let end = loop {
            let verdict = cells.deduce();
            if verdict == Verdict::Open {
                if self.is_stalled() {
                    break End::Stalled;
                }
                self.alternatives.push(cells.store());
                let guess = self.guess(cells.choose());
                cells.set(guess);
                if self.guesses - metered >= interval {
                    metered = self.guesses;
                    if let Err(stop) = meter.spend(interval) {
                        break End::Stopped(stop);
                    }
                }
                continue;
            }
            if verdict == Verdict::Solved {
                if self.solutions == 0 {
                    self.first = cells.store().digits();
                }
                self.count_solution();
                if self.solutions >= limit {
                    break End::Done;
                }
            }
            let Some(alternative) = self.alternatives.last() else { break End::Done };
            cells = alternative.load(simd);
            self.alternatives.pop();
        };
        if self.guesses > metered {
            // The walk is over, so a limit that these last guesses reach stops only later work.
            let _ = meter.spend(self.guesses - metered);
        }
        end
    }
}
