//! A set of holes in `N` words, laid out so that a step in any direction is a rotation.
//!
//! Hole (row, column) is bit `(ORIGIN + row * STRIDE + column) % WIDTH`. With one word:
//!
//! ```text
//!       0
//!      8 9        a step right adds 1, down-left 8, down-right 9
//!    16 17 18
//! ```
//!
//! With two words the rows wrap round and interlock, which fits side 12 where a square would not.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::geometry::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bits<const N: usize>(pub [u64; N]);

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);
    pub const WIDTH: usize = 64 * N;
    /// The largest side, the bits from a row to the next, and the apex's bit.
    const LAYOUT: (u32, usize, usize) = match N {
        1 => (8, 8, 0),
        2 => (12, 19, 64),
        4 => (16, 15, 0),
        16 => (32, 32, 0),
        _ => panic!("there is no layout of this size"),
    };
    pub const MOST_SIDE: u32 = Self::LAYOUT.0;
    /// What a step along each axis adds to a bit's index.
    pub const STEPS: [usize; 3] = [1, Self::LAYOUT.1, Self::LAYOUT.1 + 1];

    pub fn index_of(cell: Cell) -> usize {
        let (_, stride, origin) = Self::LAYOUT;
        (origin + cell.row as usize * stride + cell.column as usize) % Self::WIDTH
    }

    pub fn of(cells: impl Iterator<Item = Cell>) -> Self {
        cells.fold(Self::EMPTY, |bits, cell| bits | Self::single(Self::index_of(cell)))
    }

    #[inline(always)]
    fn build(word: impl Fn(usize) -> u64) -> Self {
        let mut words = [0; N];
        let mut place = 0;
        while place < N {
            words[place] = word(place);
            place += 1;
        }
        Self(words)
    }

    #[inline(always)]
    pub fn single(index: usize) -> Self {
        Self::build(|place| u64::from(N == 1 || place == index / 64) << (index % 64))
    }

    /// Every hole moved one step along `axis`. Holes that leave the board land anywhere.
    #[inline(always)]
    pub fn forward(self, axis: usize) -> Self {
        let step = Self::STEPS[axis];
        Self::build(|place| self.0[place] << step | self.0[(place + N - 1) % N] >> (64 - step))
    }

    /// Every hole moved one step against `axis`. Holes that leave the board land anywhere.
    #[inline(always)]
    pub fn backward(self, axis: usize) -> Self {
        let step = Self::STEPS[axis];
        Self::build(|place| self.0[place] >> step | self.0[(place + 1) % N] << (64 - step))
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        let mut union = 0;
        for word in self.0 {
            union |= word;
        }
        union != 0
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        let mut count = 0;
        for word in self.0 {
            count += word.count_ones();
        }
        count
    }

    /// Removes the lowest bit and returns its index.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        for (place, word) in self.0.iter_mut().enumerate() {
            if *word != 0 {
                let index = 64 * place + word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(index);
            }
        }
        None
    }

    #[inline(always)]
    pub fn is_single(mut self) -> bool {
        self.pop().is_some() && !self.any()
    }

    #[inline(always)]
    pub fn indices(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop())
    }

    /// These bits if `condition` holds, and otherwise none, without a branch.
    #[inline(always)]
    pub fn only_if(self, condition: bool) -> Self {
        Self::build(|place| self.0[place] & u64::from(condition).wrapping_neg())
    }
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl<const N: usize> $name for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::build(|place| self.0[place].$method(other.0[place]))
            }
        }
    )*};
}

operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::build(|place| !self.0[place])
    }
}
