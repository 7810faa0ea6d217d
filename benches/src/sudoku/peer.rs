//! The crate `sudoku`, in a process of its own.

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use bouton_benches::timed;
use sudoku::Sudoku;

use crate::Fallible;

/// Makes this program act as the peer.
pub const FLAG: &str = "--as-peer";

/// Solves the puzzles of `file`. Prints the nanoseconds of solving alone, then a verdict a line.
pub fn serve(file: &Path) -> Fallible<()> {
    let text = std::fs::read_to_string(file)?;
    let puzzles = text.lines().map(Sudoku::from_str_line).collect::<Result<Vec<_>, _>>()?;
    // Filled with ones, so that its pages are mapped before the clock starts.
    let mut results = black_box(vec![(1, [[1; 81]; 2]); puzzles.len()]);
    let ((), time) = timed(|| {
        for (puzzle, (count, solutions)) in puzzles.iter().zip(&mut results) {
            *count = puzzle.solutions_up_to_buffer(solutions, 2);
        }
    });
    let verdict = |(count, solutions): &(usize, [[u8; 81]; 2])| match count {
        0 => "none".to_owned(),
        1 => solutions[0].iter().map(|digit| char::from(b'0' + digit)).collect(),
        _ => "multiple".to_owned(),
    };
    println!("{}\n{}", time.as_nanos(), results.iter().map(verdict).collect::<Vec<_>>().join("\n"));
    Ok(())
}

/// The verdicts and the time of the peer in `binary`.
pub fn ask(binary: &Path, file: &Path) -> Fallible<(Vec<String>, Duration)> {
    let output = Command::new(binary).arg(FLAG).arg(file).stderr(Stdio::inherit()).output()?;
    let output = String::from_utf8(output.stdout)?;
    let mut lines = output.lines();
    let time = Duration::from_nanos(lines.next().ok_or("the peer failed")?.parse()?);
    Ok((lines.map(str::to_owned).collect(), time))
}
