//! One-player games: find a solution, the cheapest one, or how many there are.

pub mod depth_first;

use crate::Rules;

/// A game for one player, who tries to reach a goal.
pub trait Puzzle: Rules {
    /// Whether `position` is solved. A search does not play on from a goal.
    fn is_goal(&self, position: &Self::Position) -> bool;

    /// The cost of playing `mv` in `position`. The default counts moves.
    fn cost(&self, position: &Self::Position, mv: &Self::Move) -> u32 {
        let _ = (position, mv);
        1
    }

    /// A cost that no solution from `position` undercuts, or `None` if there is surely no solution.
    fn lower_bound(&self, position: &Self::Position) -> Option<u32> {
        let _ = position;
        Some(0)
    }
}
