use crate::{Game, Hole, Jump};

/// Input that describes no board, position or legal play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The side is 0 or beyond [`Game::MAX_SIDE`].
    #[error("side {0} is out of range: expected 1 to {max}", max = Game::MAX_SIDE)]
    Side(u32),
    /// A hole is not on the board.
    #[error("hole {hole} is off the board: side {side} has holes 1 to {}", side * (side + 1) / 2)]
    OffBoard {
        /// The hole.
        hole: Hole,
        /// The board's side.
        side: u32,
    },
    /// A list of pegs names a hole twice.
    #[error("hole {0} is listed twice")]
    RepeatedHole(Hole),
    /// A word of a list is not what the notation expects.
    #[error("item {index}: expected {expected}, found {found:?}")]
    Syntax {
        /// The word's place in the list, from 1.
        index: usize,
        /// What should stand there.
        expected: &'static str,
        /// The start of the word.
        found: String,
    },
    /// A drawing has too many or too few holes.
    #[error("the drawing has {found} holes, but the board has {expected}")]
    DrawingSize {
        /// The holes drawn.
        found: usize,
        /// The holes of the board.
        expected: u32,
    },
    /// A position belongs to a board of another side.
    #[error("the position is on a board of side {found}, not {expected}")]
    OtherBoard {
        /// The position's side.
        found: u32,
        /// The game's side.
        expected: u32,
    },
    /// A jump cannot be played.
    #[error("jump {index} ({jump}): {cause}")]
    IllegalJump {
        /// The jump's place in the list, from 1.
        index: usize,
        /// The jump.
        jump: Jump,
        /// The rule that it breaks.
        cause: Illegal,
    },
    /// Legal jumps do not leave exactly one peg.
    #[error("the jumps leave {0} pegs, not one")]
    PegsLeft(u32),
    /// Legal jumps leave one peg, but not on the chosen finish.
    #[error("the last peg stands on hole {found}, not on hole {expected}")]
    WrongFinish {
        /// Where the peg stands.
        found: Hole,
        /// The game's finish.
        expected: Hole,
    },
    /// A pagoda function has too many or too few weights.
    #[error("there are {found} weights, but the board has {expected} holes")]
    WeightCount {
        /// The weights given.
        found: usize,
        /// The holes of the board.
        expected: u32,
    },
    /// Weights are no pagoda function.
    #[error("the jump {0} would gain weight")]
    GainsWeight(Jump),
    /// A solution has too many moves for its board to be drawn at each.
    #[error("drawing every step takes {0} holes, and the limit is {max}", max = crate::drawing::MOST_HOLES)]
    TooLargeToDraw(u64),
}

/// Why a jump cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// One of its ends is not on the board.
    #[error("hole {0} is off the board")]
    OffBoard(Hole),
    /// Its ends are not two steps apart on a line.
    #[error("the holes are not two steps apart on a line")]
    NotInLine,
    /// It starts on an empty hole.
    #[error("there is no peg on hole {0}")]
    NoPeg(Hole),
    /// It passes over an empty hole.
    #[error("there is no peg to jump over on hole {0}")]
    NothingToJump(Hole),
    /// It ends on a peg.
    #[error("hole {0} is not empty")]
    Occupied(Hole),
}
