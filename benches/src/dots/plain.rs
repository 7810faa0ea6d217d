//! Alpha-beta over edge subsets with a table, and no theory of the game.

use bouton_hex_dots::Game;
use hashbrown::HashMap;

pub struct Plain {
    /// For each edge, the edges around each of its cells, or none on the border's side.
    sides: Vec<[u64; 2]>,
    bounds: HashMap<u64, (i8, i8)>,
    pub nodes: u64,
}

impl Plain {
    /// The board has at most 64 edges.
    pub fn new(game: &Game) -> Self {
        let ends: Vec<_> = game.edges().filter_map(|edge| game.ends(edge)).collect();
        let around = |cell| {
            let touching = (0..).zip(&ends).filter(|&(_, &(a, b))| a == cell || b == Some(cell));
            touching.map(|(edge, _)| 1_u64 << edge).sum()
        };
        let sides = ends.iter().map(|&(a, b)| [around(a), b.map_or(0, around)]).collect();
        Self { sides, bounds: HashMap::new(), nodes: 0 }
    }

    pub fn margin(&mut self) -> i32 {
        self.search(u64::MAX >> (64 - self.sides.len()), -64, 64).into()
    }

    fn search(&mut self, open: u64, alpha: i8, beta: i8) -> i8 {
        let unknown = if open == 0 { (0, 0) } else { (-64, 64) };
        let (lower, upper) = self.bounds.get(&open).copied().unwrap_or(unknown);
        if lower >= beta || lower == upper {
            return lower;
        }
        if upper <= alpha {
            return upper;
        }
        self.nodes += 1;
        let (alpha, beta, mut best) = (alpha.max(lower), beta.min(upper), -64);
        for edge in (0..self.sides.len()).filter(|edge| open >> edge & 1 == 1) {
            let points = self.sides[edge].iter().filter(|&side| side & open == 1 << edge).count();
            let (rest, floor) = (open ^ 1 << edge, alpha.max(best));
            best = best.max(match points as i8 {
                0 => -self.search(rest, -beta, -floor),
                points => points + self.search(rest, floor - points, beta - points),
            });
            if best >= beta {
                break;
            }
        }
        let lower = if best > alpha { best } else { lower };
        self.bounds.insert(open, (lower, if best < beta { best } else { upper }));
        best
    }
}
