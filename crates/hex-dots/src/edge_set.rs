use std::ops::{BitAnd, BitOr, Sub};

use crate::{Edge, Game};

pub(crate) const WORDS: usize = 8;

/// The bits of the last word above this hold no edge, so a key can keep a tag there.
const TAG_SHIFT: usize = Game::MAX_EDGES - 64 * (WORDS - 1);

/// A set of edges: edge `n` is bit `n % 64` of word `n / 64`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct EdgeSet([u64; WORDS]);

impl EdgeSet {
    pub fn contains(&self, edge: Edge) -> bool {
        self.0.get(edge.index() / 64).is_some_and(|word| word >> (edge.0 % 64) & 1 != 0)
    }

    pub fn insert(&mut self, edge: Edge) {
        self.0[edge.index() / 64] |= 1 << (edge.0 % 64);
    }

    pub fn without(mut self, edge: Edge) -> Self {
        self.0[edge.index() / 64] &= !(1 << (edge.0 % 64));
        self
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn first(&self) -> Option<Edge> {
        self.iter().next()
    }

    /// In rising order.
    pub fn iter(&self) -> impl Iterator<Item = Edge> + use<> {
        let (mut words, mut index) = (self.0, 0);
        std::iter::from_fn(move || {
            while *words.get(index)? == 0 {
                index += 1;
            }
            let bit = words[index].trailing_zeros() as usize;
            words[index] &= words[index] - 1;
            Some(Edge((64 * index + bit) as u16))
        })
    }

    /// The set and a small number as one key.
    pub fn tagged(mut self, tag: u8) -> [u64; WORDS] {
        self.0[WORDS - 1] |= u64::from(tag) << TAG_SHIFT;
        self.0
    }

    /// The inverse of [`tagged`](Self::tagged).
    pub fn untag(mut key: [u64; WORDS]) -> (Self, u64) {
        let tag = key[WORDS - 1] >> TAG_SHIFT;
        key[WORDS - 1] ^= tag << TAG_SHIFT;
        (Self(key), tag)
    }

    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| join(self.0[index], other.0[index])))
    }
}

impl FromIterator<Edge> for EdgeSet {
    fn from_iter<I: IntoIterator<Item = Edge>>(edges: I) -> Self {
        let mut set = Self::default();
        edges.into_iter().for_each(|edge| set.insert(edge));
        set
    }
}

impl BitAnd for EdgeSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for EdgeSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Sub for EdgeSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}
