//! Shows a Connect Four position with the value of each column and the threats on the board.
//!
//! `cargo run --release --example analyze -- 44444352`

use bouton_connect_k::{Budget, Game, Picture, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let moves = std::env::args().nth(1).unwrap_or_else(|| "44444352".to_owned());
    let game = Game::new(7, 6, 4)?;
    let position = game.parse(&moves)?;
    print!("{}", Picture::new(&position));
    for (column, value) in Solver::new(&game).analyze(&position, &Budget::new())?.moves {
        println!("column {column}: {value}");
    }
    for threat in position.threats() {
        println!("{threat}");
    }
    Ok(())
}
