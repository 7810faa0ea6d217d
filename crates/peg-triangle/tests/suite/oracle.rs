//! Exhaustive search by the plain rules, on masks with hole 1 as bit 0. It shares no code with the crate.
#![allow(dead_code, reason = "each test binary uses its own part")]

use std::collections::HashMap;

/// From, over and to, as holes from 0.
pub type Line = [usize; 3];

pub fn lines(side: u32) -> Vec<Line> {
    let side = side as i64;
    let hole = |row: i64, column: i64| {
        (0 <= column && column <= row && row < side)
            .then(|| (row * (row + 1) / 2 + column) as usize)
    };
    let mut lines = Vec::new();
    for (row, column) in (0..side).flat_map(|row| (0..=row).map(move |column| (row, column))) {
        for (down, right) in [(0, 1), (1, 0), (1, 1), (0, -1), (-1, 0), (-1, -1)] {
            let line = [0, 1, 2].map(|steps| hole(row + steps * down, column + steps * right));
            if let [Some(from), Some(over), Some(to)] = line {
                lines.push([from, over, to]);
            }
        }
    }
    lines
}

/// Plays `jumps`, which count holes from 1, and returns the last peg and the number of moves.
pub fn replay(side: u32, pegs: impl Iterator<Item = u32>, jumps: &[[u32; 2]]) -> (u32, u32) {
    let over: HashMap<_, _> = lines(side).into_iter().map(|[a, b, c]| ([a, c], b)).collect();
    let mut board = vec![false; (side * (side + 1) / 2) as usize];
    pegs.for_each(|peg| board[peg as usize - 1] = true);
    let (mut moves, mut mover) = (0, None);
    for jump in jumps {
        let [from, to] = jump.map(|hole| hole as usize - 1);
        let over = over[&[from, to]];
        assert!(board[from] && board[over] && !board[to], "{jump:?} is illegal");
        (board[from], board[over], board[to]) = (false, false, true);
        moves += u32::from(mover.replace(to) != Some(from));
    }
    let left: Vec<u32> = (1..).zip(board).filter_map(|(hole, peg)| peg.then_some(hole)).collect();
    assert_eq!(left.len(), 1, "pegs are left on {left:?}");
    (left[0], moves)
}

/// All about one position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Truth {
    pub sequences: u128,
    /// `None` if it is unsolvable.
    pub fewest_moves: Option<u32>,
    /// The pegs that a solution in the fewest moves can start with.
    pub first_movers: u64,
    pub longest_sweep: u32,
}

pub struct Oracle {
    lines: Vec<Line>,
    /// From 1.
    finish: Option<u32>,
    known: HashMap<u64, Truth>,
}

impl Oracle {
    pub fn new(side: u32, finish: Option<u32>) -> Self {
        Self { lines: lines(side), finish, known: HashMap::new() }
    }

    pub fn children(&self, pegs: u64) -> Vec<(Line, u64)> {
        let has = |hole: usize| pegs >> hole & 1 == 1;
        let legal =
            self.lines.iter().filter(|&&[from, over, to]| has(from) && has(over) && !has(to));
        legal.map(|&line| (line, line.iter().fold(pegs, |pegs, hole| pegs ^ 1 << hole))).collect()
    }

    pub fn truth(&mut self, pegs: u64) -> Truth {
        if pegs.count_ones() == 1 && self.finish.is_none_or(|finish| pegs == 1 << (finish - 1)) {
            return Truth { sequences: 1, fewest_moves: Some(0), ..Truth::default() };
        }
        if let Some(&truth) = self.known.get(&pegs) {
            return truth;
        }
        let mut truth = Truth::default();
        for ([from, _, to], child) in self.children(pegs) {
            let next = self.truth(child);
            let Some(rest) = next.fewest_moves else { continue };
            let moves = rest + u32::from(next.first_movers >> to & 1 == 0);
            if truth.fewest_moves.is_none_or(|fewest| moves < fewest) {
                (truth.fewest_moves, truth.first_movers) = (Some(moves), 0);
            }
            truth.first_movers |= u64::from(truth.fewest_moves == Some(moves)) << from;
            truth.sequences += next.sequences;
            truth.longest_sweep = truth.longest_sweep.max(next.longest_sweep);
        }
        if truth.fewest_moves == Some(1) {
            truth.longest_sweep = pegs.count_ones() - 1;
        }
        self.known.insert(pegs, truth);
        truth
    }

    /// Every position that was searched.
    pub fn known(&self) -> impl Iterator<Item = (u64, Truth)> {
        self.known.iter().map(|(&pegs, &truth)| (pegs, truth))
    }
}
