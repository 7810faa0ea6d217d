//! Cram: players take turns to place a domino on two free squares, either way round.
//!
//! `cargo run --release --example cram -- 5 6` prints the Grundy value of the empty 5x6 board.

use std::error::Error;

use bouton_core::impartial::{Impartial, NormalSolver};
use bouton_core::{Budget, MoveList, Rules};

/// A position is the set of free squares, and a move is a set of two:
/// bit = row * (columns + 1) + column. The spare column stays empty, so that rows do not wrap.
#[derive(Debug)]
pub struct Cram {
    stride: u32,
    /// The empty board.
    pub start: u64,
}

impl Cram {
    /// The board, if it fits in 64 bits.
    pub fn new(rows: u32, columns: u32) -> Option<Self> {
        let stride = columns.checked_add(1).filter(|&stride| stride < 64)?;
        let row = (1 << columns) - 1;
        let fits = rows.checked_mul(stride)? <= 65;
        fits.then(|| Self { stride, start: (0..rows).map(|r| row << (r * stride)).sum() })
    }

    /// Moves the shape to the top left corner.
    fn corner(&self, free: u64) -> u64 {
        let free = free >> (free.trailing_zeros() % 64 / self.stride * self.stride);
        free >> (self.rows(free).fold(0, |all, row| all | row).trailing_zeros() % 64)
    }

    fn rows(&self, free: u64) -> impl Iterator<Item = u64> {
        let rests = std::iter::successors(Some(free), |rest| Some(rest >> self.stride));
        rests.take_while(|&rest| rest != 0).map(|rest| rest & ((1 << self.stride) - 1))
    }
}

impl Rules for Cram {
    type Position = u64;
    type Move = u64;
    type Key = u64;

    fn moves(&self, &free: &u64) -> MoveList<u64> {
        let mut moves = MoveList::new();
        for step in [1, self.stride] {
            let mut starts = free & (free >> step);
            while starts != 0 {
                let square = 1 << starts.trailing_zeros();
                moves.push(square | (square << step));
                starts ^= square;
            }
        }
        moves
    }

    fn play_unchecked(&self, free: &u64, domino: &u64) -> u64 {
        free ^ domino
    }

    fn key(&self, free: &u64) -> u64 {
        *free
    }

    fn decode(&self, key: &u64) -> Option<u64> {
        (key & !self.start == 0).then_some(*key)
    }

    /// The same for a shape wherever it lies, and for its mirror images.
    fn search_key(&self, &free: &u64) -> u64 {
        let half_turn = |free: u64| free.reverse_bits() >> self.start.leading_zeros().min(63);
        let flipped = self.rows(free).fold(0, |flipped, row| (flipped << self.stride) | row);
        let images = [free, flipped, half_turn(free), half_turn(flipped)];
        images.into_iter().map(|image| self.corner(image)).fold(u64::MAX, u64::min)
    }
}

impl Impartial for Cram {
    fn split(&self, &(mut free): &u64, mut part: impl FnMut(u64)) {
        while free != 0 {
            let (mut region, mut grown) = (0, 1_u64 << free.trailing_zeros());
            while grown != region {
                region = grown;
                grown |= (region << 1) | (region >> 1);
                grown = (grown | (region << self.stride) | (region >> self.stride)) & free;
            }
            free ^= region;
            if !region.is_power_of_two() {
                part(region);
            }
        }
    }

    fn size(&self, free: &u64) -> u64 {
        ((free & (free >> 1)).count_ones() + (free & (free >> self.stride)).count_ones()).into()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let sides: Vec<u32> = std::env::args().skip(1).map(|s| s.parse()).collect::<Result<_, _>>()?;
    let [rows, columns] = sides[..] else { return Err("usage: cram ROWS COLUMNS".into()) };
    let game = Cram::new(rows, columns).ok_or("the board does not fit in 64 bits")?;
    let mut solver = NormalSolver::new(&game);
    let value = solver.grundy(&game.start, &Budget::new())?;
    println!("{rows}x{columns} Cram has Grundy value {} ({} nodes)", value.get(), solver.nodes());
    Ok(())
}
