//! Domineering: Left places upright dominoes and Right flat ones.
//!
//! `cargo run --release --example domineering -- 2 3` prints the value of the empty 2x3 board.

pub mod dominoes;

use bouton_core::Budget;
use bouton_core::conway::{Conway, Side, Solver};
use dominoes::Board;

impl Conway for Board {
    fn may_play(&self, _: &u64, domino: &u64, side: Side) -> bool {
        let is_flat = domino & (domino >> 1) != 0;
        is_flat == (side == Side::Right)
    }

    fn split(&self, free: &u64, part: impl FnMut(u64)) {
        self.regions(*free, part);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board = Board::from_arguments()?;
    let mut solver = Solver::new(&board);
    let value = solver.value(&board.empty, &Budget::new())?;
    println!("{value}");
    println!(
        "{}, temperature {} ({} nodes)",
        value.outcome(),
        value.temperature()?,
        solver.nodes()
    );
    Ok(())
}
