//! Side-by-side runs for nim: `versus-nim periods CODE...`, `versus-nim domineering RxC...` and
//! `versus-nim cram RxC...`. With `--alone` after the work's name, the peer is left out.

#[allow(dead_code, clippy::duplicate_mod, reason = "the example is included whole")]
#[path = "../../../crates/core/examples/cram.rs"]
mod cram;
#[allow(dead_code, reason = "the example's main is not called")]
#[path = "../../../crates/core/examples/domineering.rs"]
mod domineering;

use std::error::Error;
use std::fmt::Debug;

use bouton_benches::timed;
use bouton_core::conway::{self, Value};
use bouton_core::impartial::NormalSolver;
use bouton_core::{Budget, Rules};
use bouton_nim::{Game, Play, Rule, Solver};
use cgt::grid::small_bit_grid::SmallBitGrid;
use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;
use hashbrown::HashMap;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let mut arguments: Vec<String> = std::env::args().skip(1).collect();
    let with_peer = arguments.extract_if(.., |argument| argument == "--alone").count() == 0;
    let (work, items) = arguments.split_first().ok_or("expected periods, domineering or cram")?;
    items.iter().try_for_each(|item| match work.as_str() {
        "periods" => periods(item, with_peer),
        "domineering" => domineering(item, with_peer),
        "cram" => cram(item, with_peer),
        _ => Err("expected periods, domineering or cram".into()),
    })
}

/// The fastest of as many runs, up to five, as fit in two seconds.
fn best_time<T>(mut work: impl FnMut() -> Outcome<T>) -> Outcome<(T, f64)> {
    let (answer, first) = timed(&mut work);
    let again = (2.0 / first.as_secs_f64()).min(5.0) as usize;
    let best = (1..again).map(|_| timed(&mut work).1).fold(first, Ord::min);
    Ok((answer?, best.as_secs_f64()))
}

fn race<T: PartialEq + Debug>(
    item: &str,
    ours: impl FnMut() -> Outcome<T>,
    name: &str,
    peer: impl FnMut() -> Outcome<T>,
    with_peer: bool,
) -> Outcome {
    let (answer, time) = best_time(ours)?;
    println!("{item}: {:.60} in {time:.4} s", format!("{answer:?}"));
    if with_peer {
        let (other, peer_time) = best_time(peer)?;
        if other != answer {
            return Err(format!("{name} answers {other:?}").into());
        }
        println!("  {name}: {peer_time:.4} s, {:.1} times ours", peer_time / time);
    }
    Ok(())
}

fn periods(code: &str, with_peer: bool) -> Outcome {
    let game = Game::new(Rule::Octal(code.into()), Play::Normal)?;
    let ours = || -> Outcome<(u64, u64)> {
        let budget = Budget::new().with_memory(if code == "0.454" { 1 << 30 } else { 256 << 20 });
        let found = Solver::new(&game).period(&budget)?.ok_or("no period")?;
        Ok((found.preperiod.max(1), found.period))
    };
    let (preperiod, period) = ours()?;
    let needed = 2 * (preperiod + period) as usize + code.len();
    // The faster of the peer's two solvers: only 0.127 gains from the parity of heaps.
    match code {
        "0.127" => {
            race(code, ours, "ogs RC2", || ogs_period::<ogs::RC2Solver>(code, needed), with_peer)
        }
        _ => race(code, ours, "ogs RC", || ogs_period::<ogs::RCSolver>(code, needed), with_peer),
    }
}

/// The peer's best case: it is told how many values the proof needs, and looks for a period once.
fn ogs_period<S: ogs::Solver<Stats = ()>>(code: &str, needed: usize) -> Outcome<(u64, u64)> {
    let mut solver = S::new(code.parse().or(Err("ogs refuses the code"))?);
    solver.nth(needed);
    let (preperiod, period) = solver.period().ok_or("ogs finds no period")?;
    Ok((preperiod.max(1) as u64, period as u64))
}

fn sides(board: &str) -> Outcome<(u8, u8)> {
    let (rows, columns) = board.split_once('x').ok_or("expected a board such as 5x6")?;
    Ok((rows.parse()?, columns.parse()?))
}

fn domineering(item: &str, with_peer: bool) -> Outcome {
    let (rows, columns) = sides(item)?;
    let board =
        domineering::dominoes::Board::new(rows.into(), columns.into()).ok_or("too large")?;
    let ours = || Ok(conway::Solver::new(&board).value(&board.empty, &Budget::new())?);
    let peer = || {
        let position: Domineering = Domineering::new(SmallBitGrid::empty(columns, rows)?);
        let value = position.canonical_form(&ParallelTranspositionTable::new());
        Ok(value.to_string().parse::<Value>()?)
    };
    race(item, ours, "cgt", peer, with_peer)
}

fn cram(item: &str, with_peer: bool) -> Outcome {
    let (rows, columns) = sides(item)?;
    let board = cram::dominoes::Board::new(rows.into(), columns.into()).ok_or("too large")?;
    let ours = || Ok(NormalSolver::new(&board).grundy(&board.empty, &Budget::new())?.get());
    let plain = || Ok(plain_cram(&board, board.empty, &mut HashMap::new()).into());
    race(item, ours, "plain search", plain, with_peer)
}

/// Values every option, with a table of regions up to symmetry.
fn plain_cram(board: &cram::dominoes::Board, free: u64, seen: &mut HashMap<u64, u8>) -> u8 {
    let mut sum = 0;
    board.regions(free, |region| {
        let key = board.search_key(&region);
        sum ^= seen.get(&key).copied().unwrap_or_else(|| {
            let values =
                board.moves(&region).into_iter().map(|mv| plain_cram(board, region ^ mv, seen));
            let value = values.fold(0_u128, |set, value| set | (1 << value)).trailing_ones() as u8;
            seen.insert(key, value);
            value
        });
    });
    sum
}
