//! The puzzle in which a jump is free if the peg that jumped last jumps again.

use bouton_core::graded::Graded;
use bouton_core::puzzle::Puzzle;
use bouton_core::{Key, MoveList, Rules};

use super::bits::Bits;
use super::board::{Board, Leap};
use super::outlook::Outlook;
use crate::engine::Encoding;
use crate::{Jump, Position, Symmetry};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Turn<const N: usize> {
    pegs: [u64; N],
    /// The peg that jumped last, if it can jump again.
    mover: Option<u16>,
}

impl<const N: usize> Turn<N> {
    /// The pegs at rest, and the mover.
    #[inline(always)]
    fn split(&self) -> (Bits<N>, Bits<N>) {
        let mover = Bits::single(self.mover.unwrap_or(0).into()).only_if(self.mover.is_some());
        (Bits(self.pegs) ^ mover, mover)
    }
}

impl<const N: usize> Key for Turn<N> {
    fn write_bytes(&self, out: &mut Vec<u8>) {
        self.pegs.write_bytes(out);
        self.mover.iter().for_each(|mover| mover.write_bytes(out));
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (pegs, mover) = bytes.split_at_checked(8 * N)?;
        let mover = if mover.is_empty() { None } else { Some(u16::from_bytes(mover)?) };
        Some(Self { pegs: Key::from_bytes(pegs)?, mover })
    }
}

pub(super) struct Moves<'a, const N: usize> {
    pub board: &'a Board<N>,
    pub outlook: Outlook<N>,
    /// Those under which positions are merged, without the identity.
    pub symmetries: Vec<Symmetry>,
}

impl<const N: usize> Rules for Moves<'_, N> {
    type Position = Turn<N>;
    type Move = Leap;
    type Key = Turn<N>;

    #[inline]
    fn moves(&self, turn: &Turn<N>) -> MoveList<Leap> {
        self.board.leaps(Bits(turn.pegs))
    }

    #[inline(always)]
    fn play_unchecked(&self, turn: &Turn<N>, leap: &Leap) -> Turn<N> {
        let (pegs, to) = (Bits(turn.pegs) ^ Board::line(*leap), usize::from(leap.to));
        let can_go_on = (self.board.movers(pegs) & Bits::single(to)).any();
        Turn { pegs: pegs.0, mover: can_go_on.then_some(leap.to) }
    }

    #[inline]
    fn key(&self, turn: &Turn<N>) -> Turn<N> {
        *turn
    }

    fn decode(&self, key: &Turn<N>) -> Option<Turn<N>> {
        let pegs = Bits(key.pegs);
        let can_jump = |mover: u16| self.board.movers(pegs).indices().any(|i| i == mover.into());
        (!(pegs & !self.board.all).any() && key.mover.is_none_or(can_jump)).then_some(*key)
    }

    #[inline]
    fn search_key(&self, turn: &Turn<N>) -> Turn<N> {
        let image = |&symmetry: &Symmetry| {
            let mover = turn
                .mover
                .and_then(|mover| self.board.image(Bits::single(mover.into()), symmetry).pop());
            let pegs = self.board.image(Bits(turn.pegs), symmetry).0;
            Turn { pegs, mover: mover.map(|index| index as u16) }
        };
        self.symmetries.iter().map(image).fold(*turn, Turn::min)
    }
}

impl<const N: usize> Graded for Moves<'_, N> {
    fn level(&self, turn: &Turn<N>) -> usize {
        (self.board.all ^ Bits(turn.pegs)).count() as usize
    }
}

impl<const N: usize> Puzzle for Moves<'_, N> {
    #[inline]
    fn is_goal(&self, turn: &Turn<N>) -> bool {
        self.board.is_goal(Bits(turn.pegs))
    }

    #[inline]
    fn cost(&self, turn: &Turn<N>, leap: &Leap) -> u32 {
        u32::from(turn.mover != Some(leap.from))
    }

    #[inline]
    fn lower_bound(&self, turn: &Turn<N>) -> Option<u32> {
        if self.is_goal(turn) {
            return Some(0);
        }
        // The last peg has had the finish's parity type all its life.
        (Bits(turn.pegs) & self.board.survivors).any().then(|| {
            let (others, mover) = turn.split();
            let needed = self.board.natively(
                #[inline(always)]
                || self.board.moves_needed(others, mover),
            );
            // The rim table would charge for the move under way.
            let whole_moves = self.board.rim_moves(Bits(turn.pegs)).max(1);
            needed.max(whole_moves - u32::from(turn.mover.is_some()))
        })
    }

    #[inline]
    fn estimate(&self, turn: &Turn<N>) -> f32 {
        let (others, mover) = turn.split();
        self.board.natively(
            #[inline(always)]
            || self.outlook.moves_left(self.board, others, mover),
        )
    }
}

impl<const N: usize> Encoding for Moves<'_, N> {
    fn encode(&self, position: &Position) -> Turn<N> {
        Turn { pegs: self.board.encode(position).0, mover: None }
    }

    fn jump(&self, leap: &Leap) -> Jump {
        self.board.jump(*leap)
    }
}
