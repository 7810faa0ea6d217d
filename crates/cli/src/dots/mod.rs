//! The `dots` commands.

use clap::Subcommand;

use crate::failure::Failure;
use crate::runner::Runner;

#[derive(Subcommand)]
pub enum Command {}

pub fn run(command: Command, _runner: &mut Runner) -> Result<(), Failure> {
    match command {}
}
