//! Sets of cells as bits, in one machine word or several.

use std::array;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr};

use bouton_core::FixedKey;

/// The words of the largest board.
pub(crate) const MAX_WORDS: usize = 8;

/// An unsigned integer of some width. Shifts stay below the width, and sums never overflow.
pub(crate) trait Bits:
    Copy
    + Eq
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    type Key: FixedKey;
    const ZERO: Self;
    const ONE: Self;

    fn count(self) -> u32;
    /// The index of the lowest bit of a set that has one.
    fn lowest(self) -> u32;
    fn without_lowest(self) -> Self;
    fn swap_bytes(self) -> Self;
    fn to_key(self) -> Self::Key;
    fn from_key(key: Self::Key) -> Self;

    #[inline(always)]
    fn bit(index: u32) -> Self {
        Self::ONE << index
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::ZERO
    }

    #[inline(always)]
    fn has(self, index: u32) -> bool {
        (self & Self::bit(index)).any()
    }

    /// The indices of the bits, lowest first.
    #[inline(always)]
    fn indices(self) -> impl Iterator<Item = u32> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let index = rest.any().then(|| rest.lowest())?;
            rest = rest.without_lowest();
            Some(index)
        })
    }
}

macro_rules! native_bits {
    ($($int:ty),*) => {$(
        impl Bits for $int {
            type Key = Self;
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }
            #[inline(always)]
            fn lowest(self) -> u32 {
                self.trailing_zeros()
            }
            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
            #[inline(always)]
            fn swap_bytes(self) -> Self {
                <$int>::swap_bytes(self)
            }
            #[inline(always)]
            fn to_key(self) -> Self {
                self
            }
            #[inline(always)]
            fn from_key(key: Self) -> Self {
                key
            }
        }
    )*};
}

native_bits!(u64, u128);

/// An integer of `N` words, the least significant first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wide<const N: usize>([u64; N]);

impl<const N: usize> Wide<N> {
    /// The word at `index`, and zeros on both sides of the number.
    #[inline]
    fn word(self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

impl<const N: usize> Bits for Wide<N> {
    type Key = [u64; N];
    const ZERO: Self = Self([0; N]);
    const ONE: Self = {
        let mut words = [0; N];
        words[0] = 1;
        Self(words)
    };

    #[inline]
    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    fn lowest(self) -> u32 {
        let index = self.0.iter().position(|&word| word != 0).unwrap_or(0);
        64 * index as u32 + self.0[index].trailing_zeros()
    }

    #[inline]
    fn without_lowest(mut self) -> Self {
        if let Some(word) = self.0.iter_mut().find(|word| **word != 0) {
            *word = word.without_lowest();
        }
        self
    }

    #[inline]
    fn swap_bytes(self) -> Self {
        Self(array::from_fn(|index| self.0[N - 1 - index].swap_bytes()))
    }

    #[inline]
    fn to_key(self) -> [u64; N] {
        self.0
    }

    #[inline]
    fn from_key(key: [u64; N]) -> Self {
        Self(key)
    }

    #[inline]
    fn bit(index: u32) -> Self {
        let mut words = [0; N];
        words[index as usize / 64] = 1 << (index % 64);
        Self(words)
    }

    #[inline]
    fn has(self, index: u32) -> bool {
        self.0[index as usize / 64] >> (index % 64) & 1 == 1
    }
}

macro_rules! wordwise {
    ($($name:ident $method:ident),*) => {$(
        impl<const N: usize> $name for Wide<N> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|index| self.0[index].$method(other.0[index])))
            }
        }
    )*};
}

wordwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Not for Wide<N> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

impl<const N: usize> Add for Wide<N> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let mut carry = false;
        Self(array::from_fn(|index| {
            let sum;
            (sum, carry) = self.0[index].carrying_add(other.0[index], carry);
            sum
        }))
    }
}

impl<const N: usize> Shl<u32> for Wide<N> {
    type Output = Self;

    #[inline(never)]
    fn shl(self, count: u32) -> Self {
        let (words, bits) = (count as usize / 64, count % 64);
        let whole = match words {
            0 => self,
            _ => Self(array::from_fn(|index| self.word(index.wrapping_sub(words)))),
        };
        Self(array::from_fn(|index| {
            whole.0[index] << bits | whole.word(index.wrapping_sub(1)) >> 1 >> (63 - bits)
        }))
    }
}

impl<const N: usize> Shr<u32> for Wide<N> {
    type Output = Self;

    #[inline(never)]
    fn shr(self, count: u32) -> Self {
        let (words, bits) = (count as usize / 64, count % 64);
        let whole = match words {
            0 => self,
            _ => Self(array::from_fn(|index| self.word(index + words))),
        };
        Self(array::from_fn(|index| {
            whole.0[index] >> bits | whole.word(index + 1) << 1 << (63 - bits)
        }))
    }
}
