//! `nim period`.

use std::io::{self, Write};

use bouton_nim::{Budget, Game, Play, Rule, Solver};
use serde::Serialize;

use super::report::{Finding, Report};

#[derive(Serialize)]
pub struct Period {
    rule: String,
    preperiod: u64,
    period: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    BadRule(#[from] bouton_nim::Error),
    #[error("{0} has no period: its values do not repeat on heaps of up to 64 bits")]
    NoPeriod(Rule),
}

pub fn find(rule: &str, budget: &Budget) -> Result<Report<Period>, Refusal> {
    let game = Game::new(rule.parse()?, Play::Normal)?;
    let found = Solver::new(&game).period(budget).transpose();
    let found = found.ok_or_else(|| Refusal::NoPeriod(game.rule().clone()))?;
    let rule = game.rule().to_string();
    Ok(found.map(|found| Period { rule, preperiod: found.preperiod, period: found.period }).into())
}

impl Finding for Period {
    fn write_line(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}: preperiod {}, period {}", self.rule, self.preperiod, self.period)
    }
}
