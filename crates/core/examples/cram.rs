//! Cram: players take turns to place a domino, either way round.
//!
//! `cargo run --release --example cram -- 5 6` prints the Grundy value of the empty 5x6 board.

pub mod dominoes;

use bouton_core::Budget;
use bouton_core::impartial::{Impartial, NormalSolver};
use dominoes::Board;

impl Impartial for Board {
    fn split(&self, free: &u64, part: impl FnMut(u64)) {
        self.regions(*free, part);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board = Board::from_arguments()?;
    let mut solver = NormalSolver::new(&board);
    let value = solver.grundy(&board.empty, &Budget::new())?;
    println!("Grundy value {} ({} nodes)", value.get(), solver.nodes());
    Ok(())
}
