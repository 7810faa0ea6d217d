//! Lists winning moves without trying every move.

use std::fmt;
use std::iter::FusedIterator;

use bouton_core::impartial::Outcome;
use bouton_core::{Meter, Stop, Unfinished};

use crate::game::Kind;
use crate::heap_rule::HeapRule;
use crate::misere::Bag;
use crate::sequence::Period;
use crate::tables::{Tables, Total};
use crate::{Move, Position, Solver, moore, wythoff};

/// A period with more winning splits than this is scanned again instead of remembered.
const MAX_REMEMBERED: usize = 1 << 16;

/// The winning moves of a position, found one at a time: see [`Solver::winning_moves`].
pub struct WinningMoves<'a> {
    solver: &'a mut Solver,
    position: &'a Position,
    meter: Meter<'a>,
    cursor: Option<Cursor<'a>>,
    has_ended: bool,
}

impl<'a> WinningMoves<'a> {
    pub(crate) fn new(solver: &'a mut Solver, position: &'a Position, meter: Meter<'a>) -> Self {
        Self { solver, position, meter, cursor: None, has_ended: false }
    }

    fn find(&mut self) -> Result<Option<Move>, Stop> {
        let cursor = match &mut self.cursor {
            Some(cursor) => cursor,
            None => self.cursor.insert(Cursor::new(self.solver, self.position, &self.meter)?),
        };
        cursor.next(self.solver, &self.meter)
    }
}

impl Iterator for WinningMoves<'_> {
    type Item = Result<Move, Unfinished>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let item = self.find().map_err(|stop| self.meter.unfinished(stop, ())).transpose();
        self.has_ended = !matches!(item, Some(Ok(_)));
        item
    }
}

impl FusedIterator for WinningMoves<'_> {}

impl fmt::Debug for WinningMoves<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WinningMoves").field("position", self.position).finish_non_exhaustive()
    }
}

/// How far the listing has come. A node is a move found, or a heap or split tried.
pub(crate) enum Cursor<'a> {
    Listed(std::vec::IntoIter<Move>),
    Moore(moore::WinningMoves<'a>),
    Heaps(HeapCursor<'a>),
}

impl<'a> Cursor<'a> {
    pub fn new(solver: &mut Solver, position: &'a Position, meter: &Meter) -> Result<Self, Stop> {
        let (heaps, play) = (position.heaps(), solver.tables.play);
        if solver.outcome_within(position, meter)? == Outcome::Loss {
            return Ok(Self::Listed(Vec::new().into_iter()));
        }
        Ok(match (&solver.tables.kind, heaps) {
            (Kind::Wythoff, &[a, b]) => {
                Self::Listed(wythoff::winning_moves([a, b], play).collect::<Vec<_>>().into_iter())
            }
            (Kind::Moore(most), _) => Self::Moore(moore::WinningMoves::new(heaps, *most, play)),
            _ => {
                let whole = match solver.tables.total(heaps) {
                    Some(total) => Whole::Tame(total),
                    None => Whole::Wild(solver.wild()?.bag(heaps)?),
                };
                Self::Heaps(HeapCursor { heaps, whole, heap: 0, stage: Stage::Start })
            }
        })
    }

    pub fn next(&mut self, solver: &mut Solver, meter: &Meter) -> Result<Option<Move>, Stop> {
        let found = match self {
            Self::Listed(moves) => moves.next(),
            Self::Moore(moves) => moves.next(meter)?,
            Self::Heaps(cursor) => cursor.next(solver, meter)?,
        };
        if found.is_some() {
            meter.spend(1)?;
        }
        Ok(found)
    }
}

enum Whole {
    Tame(Total),
    Wild(Bag),
}

enum Stage {
    Start,
    /// What the remaining winning or untried takes leave, the next one last.
    Takes(Vec<u64>),
    /// The splits that follow the splitting take with this index.
    Splits(usize, SplitScan),
}

/// For rules whose moves are in one heap.
pub(crate) struct HeapCursor<'a> {
    heaps: &'a [u64],
    whole: Whole,
    heap: usize,
    stage: Stage,
}

impl HeapCursor<'_> {
    fn next(&mut self, solver: &mut Solver, meter: &Meter) -> Result<Option<Move>, Stop> {
        let (kind, mut tally) = (solver.tables.kind.clone(), meter.tally());
        let rule = if let Kind::Tabled(rule) = &kind { Some(&**rule) } else { None };
        let period = solver.tables.period().filter(|_| matches!(self.whole, Whole::Tame(_)));
        while let Some(&size) = self.heaps.get(self.heap) {
            let others = match &self.whole {
                Whole::Tame(total) => total.minus(solver.tables.heap(size).unwrap_or_default()),
                Whole::Wild(_) => Total::default(),
            };
            let mut wins = |solver: &mut Solver, parts: [u64; 2]| {
                tally.tick()?;
                let Whole::Wild(bag) = &self.whole else {
                    return Ok(leaves_lost(&solver.tables, others, parts));
                };
                let option = solver.wild()?.replace(bag, size as u32, parts);
                meter.spend(0)?;
                Ok(solver.search(&option, meter)? == Outcome::Loss)
            };
            let next_take = match &mut self.stage {
                Stage::Start => {
                    self.stage = Stage::Takes(remainders(&kind, size, others));
                    continue;
                }
                Stage::Takes(remainders) => {
                    while let Some(rest) = remainders.pop() {
                        if wins(solver, [0, rest])? {
                            return Ok(Some(Move::leaving(self.heap, size, [0, rest])));
                        }
                    }
                    0
                }
                Stage::Splits(take, scan) => {
                    if let Some(parts) = scan.next(|parts| wins(solver, parts))? {
                        return Ok(Some(Move::Split { heap: self.heap, parts }));
                    }
                    *take + 1
                }
            };
            match rule.and_then(|rule| SplitScan::new(rule, size, next_take, period)) {
                Some(scan) => self.stage = Stage::Splits(next_take, scan),
                None => (self.heap, self.stage) = (self.heap + 1, Stage::Start),
            }
        }
        Ok(None)
    }
}

fn leaves_lost(tables: &Tables, others: Total, parts: [u64; 2]) -> bool {
    tables.total(&parts).is_some_and(|parts| others.plus(parts).is_lost(tables.play))
}

/// What the takes that may win leave of a heap of `size`, the least first.
fn remainders(kind: &Kind, size: u64, others: Total) -> Vec<u64> {
    let mut remainders: Vec<u64> = match kind {
        Kind::Tabled(rule) => rule.remainders(size).collect(),
        Kind::Take(most) => {
            // Under either convention the heap's value must match the others' but for its last bit,
            // and each value is left by at most one take.
            let modulus = u128::from(*most) + 1;
            let values = [others.value, others.value ^ 1].into_iter().filter(|value| value <= most);
            let counts =
                values.map(|value| (u128::from(size) + modulus - u128::from(value)) % modulus);
            counts.filter(|&count| count > 0).filter_map(|n| size.checked_sub(n as u64)).collect()
        }
        Kind::Moore(_) | Kind::Wythoff => Vec::new(),
    };
    remainders.sort_unstable();
    remainders
}

/// The winning splits of one total, by their smaller part.
///
/// Once the smaller part is past the preperiod both parts are, so the winners of one period recur.
struct SplitScan {
    total: u64,
    last: u64,
    next: u64,
    period: Option<Period>,
    /// The winners of the first period; after that period, their next recurrences.
    winners: std::collections::VecDeque<u64>,
}

impl SplitScan {
    fn new(rule: &HeapRule, size: u64, take: usize, period: Option<Period>) -> Option<Self> {
        let total = rule.split_totals(size).nth(take)?;
        let period = period.map(|period| Period { preperiod: period.preperiod.max(1), ..period });
        let last = rule.largest_smaller_part(total);
        Some(Self { total, last, next: 1, period, winners: Default::default() })
    }

    fn next(
        &mut self,
        mut wins: impl FnMut([u64; 2]) -> Result<bool, Stop>,
    ) -> Result<Option<[u64; 2]>, Stop> {
        let end = self.period.map_or(u64::MAX, |period| period.preperiod + period.period);
        while self.next <= self.last && self.next < end {
            let part = self.next;
            self.next += 1;
            if wins([part, self.total - part])? {
                let period = self.period.filter(|period| part >= period.preperiod);
                self.winners.extend(period.map(|period| part + period.period));
                if self.winners.len() > MAX_REMEMBERED {
                    self.period = None;
                }
                return Ok(Some([part, self.total - part]));
            }
        }
        let recurrence = self.winners.pop_front().filter(|&part| part <= self.last);
        let Some((part, period)) = recurrence.zip(self.period) else { return Ok(None) };
        self.winners.push_back(part + period.period);
        Ok(Some([part, self.total - part]))
    }
}
