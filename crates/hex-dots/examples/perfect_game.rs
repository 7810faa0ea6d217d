//! Plays a perfect game on a board, `triangle:3` unless one is named, and draws its end.

use bouton_hex_dots::{Budget, Game, Match, Picture, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game: Game = std::env::args().nth(1).as_deref().unwrap_or("triangle:3").parse()?;
    let line = Solver::new(&game).best_line(&game.start(), &Budget::new())?;
    let mut play = Match::new(&game);
    for &edge in &line {
        play.play(edge)?;
    }
    println!("{}\n{}", game.edge_names(line), Picture::of_match(&play));
    println!("cells: {:?}", play.scores());
    Ok(())
}
