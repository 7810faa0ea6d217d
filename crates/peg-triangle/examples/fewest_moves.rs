//! Looks for a short solution on a board too large to prove, for two seconds.

use std::time::Duration;

use bouton_peg_triangle::{Budget, Game, Hole, Solver, Verdict};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game = Game::new(10)?;
    let start = game.vacancy(Hole::new(2))?;
    let budget = Budget::new().with_time(Duration::from_secs(2));
    match Solver::new(&game).fewest_moves(&start, &budget) {
        Ok(Verdict::Solved(solution)) => {
            println!("{} moves, proven least: {solution}", solution.move_count())
        }
        Ok(Verdict::Unsolvable(reason)) => println!("unsolvable, by {reason}"),
        Err(unfinished) => {
            println!("at least {} moves are needed", unfinished.partial.lower);
            if let Some(best) = unfinished.partial.best_found {
                println!("{} are enough:\n\n{}", best.move_count(), best.to_text(100)?);
            }
        }
    }
    Ok(())
}
