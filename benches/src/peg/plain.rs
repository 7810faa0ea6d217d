//! The baseline: plain breadth-first search over sorted lists of positions, one bit a hole.

/// The holes that a jump leaves, passes and reaches, each as a mask.
type Line = [u64; 3];

pub struct Board {
    side: i32,
    /// The jumps from each hole.
    lines: Vec<Vec<Line>>,
    /// Where each symmetry takes each hole.
    symmetries: Vec<Vec<u64>>,
}

fn bit(row: i32, column: i32) -> u64 {
    1 << (row * (row + 1) / 2 + column)
}

fn holes(mut pegs: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let hole = (pegs != 0).then(|| pegs.trailing_zeros() as usize);
        pegs &= pegs.wrapping_sub(1);
        hole
    })
}

fn distinct(mut positions: Vec<u64>) -> Vec<u64> {
    positions.sort_unstable();
    positions.dedup();
    positions
}

impl Board {
    /// The side is 10 at most.
    pub fn new(side: u32) -> Self {
        let side = side as i32;
        let cells = || (0..side).flat_map(|row| (0..=row).map(move |column| (row, column)));
        let lines_from = |(row, column): (i32, i32)| {
            [(0, 1), (1, 0), (1, 1), (0, -1), (-1, 0), (-1, -1)]
                .map(|(down, right)| [0, 1, 2].map(|n| (row + n * down, column + n * right)))
                .into_iter()
                .filter(|&[_, _, (row, column)]| 0 <= column && column <= row && row < side)
                .map(|line| line.map(|(row, column)| bit(row, column)))
                .collect()
        };
        let symmetry = |(first, second): (usize, usize)| {
            let margins = cells().map(|(row, column)| [column, row - column, side - 1 - row]);
            margins.map(|margins| bit(margins[first] + margins[second], margins[first])).collect()
        };
        let symmetries = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)].map(symmetry).to_vec();
        Self { side, lines: cells().map(lines_from).collect(), symmetries }
    }

    /// For each peg count, the solvable positions and their classes.
    pub fn census(&self) -> Vec<(u64, u64)> {
        let images = |pegs: u64| {
            self.symmetries.iter().map(move |to| holes(pegs).map(|hole| to[hole]).sum::<u64>())
        };
        let mut rows = Vec::new();
        let mut level: Vec<u64> = (0..self.lines.len()).map(|hole| 1 << hole).collect();
        while !level.is_empty() {
            let classes = level.iter().filter(|&&pegs| images(pegs).all(|image| image >= pegs));
            rows.push((level.len() as u64, classes.count() as u64));
            let mut parents = Vec::new();
            for &pegs in &level {
                for &[peg, over, from] in holes(pegs).flat_map(|hole| &self.lines[hole]) {
                    if pegs & (over | from) == 0 {
                        parents.push(pegs ^ peg ^ over ^ from);
                    }
                }
            }
            level = distinct(parents);
        }
        rows
    }

    /// For each finish, the fewest moves from `vacancy` if they are at most `limit`. Holes count from 0.
    ///
    /// One search serves all finishes. It drops a position only if its full corners and edge pairs
    /// outnumber the moves that are left.
    pub fn fewest_moves(&self, vacancy: usize, limit: u32) -> Vec<Option<u32>> {
        let mut fewest = vec![None; self.lines.len()];
        let mut level = vec![(1 << self.lines.len()) - 1 - (1 << vacancy)];
        let mut seen = level.clone();
        for moves in 1..=limit {
            let mut next = Vec::new();
            for &pegs in &level {
                holes(pegs).for_each(|hole| self.sweep(pegs, hole, limit - moves, &mut next));
            }
            level = distinct(next);
            level.retain(|pegs| seen.binary_search(pegs).is_err());
            seen.extend(&level);
            seen.sort();
            for pegs in level.iter().filter(|pegs| pegs.is_power_of_two()) {
                fewest[pegs.trailing_zeros() as usize] = Some(moves);
            }
        }
        fewest
    }

    fn sweep(&self, pegs: u64, mover: usize, moves_left: u32, reached: &mut Vec<u64>) {
        for &[from, over, to] in &self.lines[mover] {
            if pegs & (over | to) == over {
                let child = pegs ^ from ^ over ^ to;
                if child.is_power_of_two() || self.full_regions(child).max(1) <= moves_left {
                    reached.push(child);
                }
                self.sweep(child, to.trailing_zeros() as usize, moves_left, reached);
            }
        }
    }

    fn full_regions(&self, pegs: u64) -> u32 {
        let last = self.side - 1;
        let mut count = (pegs & (bit(0, 0) | bit(last, 0) | bit(last, last))).count_ones();
        let mut runs = [0; 3];
        for place in 1..last {
            for (run, hole) in
                runs.iter_mut().zip([bit(place, 0), bit(place, place), bit(last, place)])
            {
                *run = (*run + 1) * u32::from(pegs & hole != 0);
                count += *run / 2;
                *run %= 2;
            }
        }
        count
    }
}
