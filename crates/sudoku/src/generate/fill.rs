//! Random full grids.

use bouton_core::{Meter, Stop};

use super::{LARGEST_SEARCHED, any_solution};
use crate::cell::{bits, full_mask};
use crate::engine::keep_matchable;
use crate::random::Random;
use crate::{Cell, Game, Position, Solver};

/// The swaps that stir a large grid, for each of its cells.
const SWAPS_PER_CELL: usize = 4;

/// A full grid, or `None` if the rules allow none.
pub(super) fn full_grid(
    solver: &mut Solver,
    random: &mut Random,
    meter: &Meter,
) -> Result<Option<Position>, Stop> {
    let game = solver.game();
    match game.chutes().and(game.box_shape()) {
        Some(shape) if game.size() > LARGEST_SEARCHED => Ok(Some(stirred(game, shape, random))),
        None if game.chutes().is_some() => Ok(Some(row_by_row(game.size(), random))),
        _ => cell_by_cell(solver, random, meter),
    }
}

/// A Latin square. Full rows can always be continued (Hall), so only the current row can fail.
fn row_by_row(size: usize, random: &mut Random) -> Position {
    let mut unused = vec![full_mask(size); size];
    let mut grid = Vec::new();
    for _ in 0..size {
        let mut row = unused.clone();
        for column in 0..size {
            keep_matchable(&mut row);
            let digits: Vec<usize> = bits(row[column]).collect();
            let digit = digits[random.below(digits.len())];
            row[column] = 1 << digit;
            unused[column] &= !row[column];
            grid.push(digit as u8 + 1);
        }
    }
    Position::from_checked(&grid)
}

/// Gives each cell in turn a random one of the digits with which the grid can be completed.
fn cell_by_cell(
    solver: &mut Solver,
    random: &mut Random,
    meter: &Meter,
) -> Result<Option<Position>, Stop> {
    let game = solver.game().clone();
    let mut grid = game.start();
    let Some(mut completion) = any_solution(solver, &grid, meter)? else { return Ok(None) };
    for at in 0..completion.digits().len() {
        let candidates = game.candidates(&grid, Cell::at(at, game.size()));
        let digits = random.order(game.size()).into_iter().map(|digit| digit as u8 + 1);
        for digit in digits.filter(|&digit| candidates.contains(digit)) {
            grid.set(at, digit);
            if digit == completion.digits()[at] {
                break;
            }
            if let Some(other) = any_solution(solver, &grid, meter)? {
                completion = other;
                break;
            }
        }
    }
    Ok(Some(grid))
}

/// Starts from the grid of shifted rows, and makes many small changes that keep it valid.
fn stirred(game: &Game, (band, stack): (usize, usize), random: &mut Random) -> Position {
    let size = game.size();
    let shift = |row: usize| row % band * stack + row / band;
    let mut grid: Vec<u8> =
        (0..size * size).map(|at| ((shift(at / size) + at) % size + 1) as u8).collect();
    for _ in 0..SWAPS_PER_CELL * size * size {
        let (width, across, along) = [(band, size, 1), (stack, 1, size)][random.below(2)];
        let first = random.below(size);
        let second = first - first % width + (first + 1 + random.below(width - 1)) % width;
        let cell = |line: usize, k: usize| line * across + k * along;
        // Two lines of one chute trade digits within boxes, until each has its own set again.
        let mut next = Some(random.below(size));
        while let Some(k) = next {
            grid.swap(cell(first, k), cell(second, k));
            next = (0..size)
                .find(|&other| other != k && grid[cell(first, other)] == grid[cell(first, k)]);
        }
        swap_digits(game, &mut grid, random);
    }
    game.random_transform(random).apply(&Position::from_checked(&grid))
}

/// Swaps two digits in one cell, and in every cell that then has to follow.
fn swap_digits(game: &Game, grid: &mut [u8], random: &mut Random) {
    let start = random.below(grid.len());
    let (a, b) = (grid[start], random.below(game.size()) as u8 + 1);
    let mut chain = vec![start];
    let mut done = 0;
    while let Some(&at) = chain.get(done) {
        for peer in game.tables().peers(at) {
            if grid[peer] == a + b - grid[at] && !chain.contains(&peer) {
                chain.push(peer);
            }
        }
        done += 1;
    }
    chain.iter().for_each(|&at| grid[at] = a + b - grid[at]);
}
