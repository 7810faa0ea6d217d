//! `connect census`.

use std::io::{self, Write};

use bouton_connect_k::Game;
use serde::Serialize;

use crate::failure::Failure;
use crate::runner::{Answer, Runner};

#[derive(Serialize)]
struct Ply {
    ply: usize,
    complete: bool,
    #[serde(flatten)]
    count: Count,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Count {
    Positions(u64),
    Stopped(String),
}

pub fn run(runner: &mut Runner, game: &Game, last_ply: usize) -> Result<(), Failure> {
    runner.refuse_file("connect census")?;
    runner.refuse_svg("connect census")?;
    let budget = runner.budget();
    let mut levels = game.census(&budget);
    for ply in 0..=last_ply {
        let count = match levels.next() {
            Some(Ok(level)) => Count::Positions(level.positions),
            Some(Err(unfinished)) => Count::Stopped(unfinished.stop.to_string()),
            None => Count::Positions(0),
        };
        let complete = matches!(count, Count::Positions(_));
        runner.print(&Ply { ply, complete, count })?;
        runner.flush()?;
        if !complete {
            break;
        }
    }
    Ok(())
}

impl Answer for Ply {
    fn is_complete(&self) -> bool {
        self.complete
    }

    fn write_line(&self, out: &mut impl Write) -> io::Result<()> {
        match &self.count {
            Count::Positions(positions) => writeln!(out, "ply {}: {positions}", self.ply),
            Count::Stopped(reason) => writeln!(out, "ply {}: not counted, as {reason}", self.ply),
        }
    }
}
