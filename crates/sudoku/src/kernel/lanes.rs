//! Many 9x9 puzzles at once, one in each lane of 81 vectors.
//!
//! All lanes deduce together. After each sweep, a lane that has come to rest guesses, backtracks
//! or takes the next puzzle, on its own stack. It meets the same boards as a lone [`Walk`] does.

use bouton_core::Meter;
use fearless_simd::prelude::*;

use super::board::{Board, LANES, digit_of, for_each_cell, place, scatter};
use super::boxes::{self, ALL, Masks, Triads};
use super::walk::{End, Walk};
use crate::Position;
use crate::cell::bits;

/// The lanes of the widest vector.
pub(super) const MOST_LANES: usize = 32;

/// The sweeps between two looks at the budget.
const METER_INTERVAL: u32 = 64;

/// Cell `k` of box `b` is `[b][k]`.
struct Grids<V>([[V; 9]; 9]);

/// Searches 9x9 `puzzles` for up to two solutions, and reports each with its index as it ends.
/// Those that a spent budget leaves unfinished are not reported.
#[inline(always)]
pub(super) fn solve<S: Simd, V: Masks<S>>(
    simd: S,
    puzzles: &[Position],
    walks: &mut [Walk; MOST_LANES],
    meter: &Meter,
    report: &mut dyn FnMut(usize, &Walk, End),
) {
    let zero = V::splat(simd, 0);
    let mut grids = Grids([[zero; 9]; 9]);
    let mut waiting = puzzles.iter().enumerate().filter(|(_, p)| p.digits().len() == 81);
    let mut indices = [0; MOST_LANES];
    let every_lane = u32::MAX >> (32 - V::LEN);
    let (mut busy, mut guesses, mut sweeps) = (0_u32, 0, 0_u32);
    loop {
        for lane in bits(every_lane & !busy) {
            let Some((index, puzzle)) = waiting.next() else { break };
            grids.load(lane, puzzle);
            walks[lane].reset();
            indices[lane] = index;
            busy |= 1 << lane;
        }
        if sweeps.is_multiple_of(METER_INTERVAL)
            && meter.spend(std::mem::take(&mut guesses)).is_err()
        {
            return;
        }
        // A sweep costs the same however few lanes are busy, so the last go on one by one.
        if 2 * busy.count_ones() as usize <= V::LEN {
            break;
        }
        sweeps = sweeps.wrapping_add(1);

        let (fault, before, after) = grids.sweep();
        let failed = !lanes_of(fault.simd_eq(0)) & busy;
        let solved = lanes_of(after.simd_eq(9 * ALL)) & busy & !failed;
        let open = lanes_of(after.simd_eq(before)) & busy & !failed & !solved;

        for lane in bits(open) {
            walks[lane].alternatives.push(Board::default());
            let newest = walks[lane].alternatives.len() - 1;
            grids.save(lane, &mut walks[lane].alternatives[newest]);
        }
        for lane in bits(solved) {
            if walks[lane].solutions == 0 {
                grids.read_digits(lane, &mut walks[lane].first);
            }
            walks[lane].count_solution();
        }
        for lane in bits(failed | solved) {
            let walk = &mut walks[lane];
            if let Some(alternative) = walk.alternatives.last().filter(|_| walk.solutions < 2) {
                grids.restore(lane, alternative);
                walk.alternatives.pop();
            } else {
                report(indices[lane], walk, End::Done);
                busy &= !(1 << lane);
            }
        }
        // The boards were saved a while ago, so these wide loads need not wait for narrow stores.
        for lane in bits(open) {
            let walk = &mut walks[lane];
            if walk.is_stalled() {
                report(indices[lane], walk, End::Stalled);
                busy &= !(1 << lane);
                continue;
            }
            let cell = walk.alternatives[walk.alternatives.len() - 1].load(simd).choose();
            let guess = walk.guess(cell);
            grids.0[guess.lane - guess.lane / 4][guess.k][lane] = guess.digit;
            guesses += 1;
        }
    }
    if meter.spend(guesses).is_err() {
        return;
    }
    for lane in bits(busy) {
        let mut board = Board::default();
        grids.save(lane, &mut board);
        match walks[lane].run(simd, &board, 2, meter) {
            End::Stopped(_) => return,
            end => report(indices[lane], &walks[lane], end),
        }
    }
}

#[inline(always)]
fn lanes_of<S: Simd>(mask: impl SimdMask<S>) -> u32 {
    mask.to_bitmask() as u32
}

impl<V> Grids<V> {
    /// Narrows each box once. Returns the faults, and the sum of all masks before and after.
    ///
    /// The last box of each band and stack is checked against the final triads of the other two,
    /// so a lane whose boxes all end solved holds a solution.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self) -> (V, V, V)
    where
        V: Masks<S>,
    {
        let zero = V::splat(self.0[0][0].token(), 0);
        let (mut fault, mut before, mut after) = (zero, zero, zero);
        let mut triads = [Triads { rows: [zero; 3], columns: [zero; 3] }; 9];
        for (triads, cells) in triads.iter_mut().zip(&self.0) {
            *triads = boxes::triads(cells);
            for &cell in cells {
                before += cell;
            }
        }
        // Each box, the other two of its band, and the other two of its stack.
        const ORDER: [[usize; 5]; 9] = {
            let (mut order, mut step) = ([[0; 5]; 9], 0);
            while step < 9 {
                // Along diagonals, so that a box need not wait for the one before it.
                let (band, stack) = (step % 3, (step + step / 3) % 3);
                let (b, left) = (3 * band + stack, 3 * band);
                order[step] =
                    [b, left + (stack + 1) % 3, left + (stack + 2) % 3, (b + 3) % 9, (b + 6) % 9];
                step += 1;
            }
            order
        };
        for [b, beside, further_beside, below, further_below] in ORDER {
            let allowed = Triads {
                rows: boxes::supported(&triads[beside].rows, &triads[further_beside].rows),
                columns: boxes::supported(&triads[below].columns, &triads[further_below].columns),
            };
            let mut cells = self.0[b];
            let narrowed = boxes::narrow(&mut cells, &allowed);
            self.0[b] = cells;
            triads[b] = narrowed.triads;
            fault |= narrowed.fault;
            after += narrowed.sum;
        }
        (fault, before, after)
    }

    #[inline(always)]
    fn load<S: Simd>(&mut self, lane: usize, puzzle: &Position)
    where
        V: Masks<S>,
    {
        scatter(
            puzzle,
            #[inline(always)]
            |b, k, mask| self.0[b][k][lane] = mask,
        );
    }

    #[inline(always)]
    fn read_digits<S: Simd>(&self, lane: usize, digits: &mut [u8; 81])
    where
        V: Masks<S>,
    {
        for_each_cell!(|b, k| digits[place(b, k)] = digit_of(self.0[b][k][lane]));
    }

    #[inline(always)]
    fn save<S: Simd>(&self, lane: usize, board: &mut Board)
    where
        V: Masks<S>,
    {
        for_each_cell!(|b, k| board.0[k][LANES[b]] = self.0[b][k][lane]);
    }

    #[inline(always)]
    fn restore<S: Simd>(&mut self, lane: usize, board: &Board)
    where
        V: Masks<S>,
    {
        for_each_cell!(|b, k| self.0[b][k][lane] = board.0[k][LANES[b]]);
    }
}
