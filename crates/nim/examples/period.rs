//! Proves the period of a rule: `cargo run --release --example period -- octal:0.16`.

use std::time::Duration;

use bouton_nim::{Budget, Game, Play, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rule = std::env::args().nth(1).unwrap_or_else(|| "octal:0.77".into());
    let game = Game::new(rule.parse()?, Play::Normal)?;
    match Solver::new(&game).period(&Budget::new().with_time(Duration::from_secs(30))) {
        Ok(Some(found)) => println!("period {} from heap {}", found.period, found.preperiod),
        Ok(None) => println!("the values never repeat"),
        Err(unfinished) => println!("no period in {} values", unfinished.partial.values_known),
    }
    Ok(())
}
