//! Wythoff's game: the lost positions are the pairs (⌊kφ⌋, ⌊kφ⌋ + k), in either order.

use crate::{Move, Play};

/// The lost position whose heaps differ by `gap`, the smaller first, if it fits.
fn lost_pair(gap: u64, play: Play) -> Option<[u64; 2]> {
    // Misère play has 2 2 and 0 1 for 0 0 and 1 2: the same rows, columns and diagonals.
    if play == Play::Misere && gap < 2 {
        return Some([[2, 2], [0, 1]][gap as usize]);
    }
    let k = u128::from(gap);
    // If 5k² overflows, so does the larger heap.
    let smaller = u64::try_from((k + (k * k).checked_mul(5)?.isqrt()) / 2).ok()?;
    Some([smaller, smaller.checked_add(gap)?])
}

/// The one heap that makes a lost position beside `heap`, if it fits.
fn partner(heap: u64, play: Play) -> Option<u64> {
    if play == Play::Misere && heap <= 2 {
        return Some([1, 0, 2][heap as usize]);
    }
    (0..2).find_map(|side| {
        let (mut low, mut high) = (0, heap);
        while low < high {
            let middle = low.midpoint(high);
            match lost_pair(middle, Play::Normal) {
                Some(pair) if pair[side] < heap => low = middle + 1,
                _ => high = middle,
            }
        }
        lost_pair(low, Play::Normal).filter(|pair| pair[side] == heap).map(|pair| pair[1 - side])
    })
}

pub(crate) fn is_lost([a, b]: [u64; 2], play: Play) -> bool {
    lost_pair(a.abs_diff(b), play) == Some([a.min(b), a.max(b)])
}

/// Each row, column and diagonal holds one lost position, so at most three moves win.
pub(crate) fn winning_moves([a, b]: [u64; 2], play: Play) -> impl Iterator<Item = Move> {
    let take = |size: u64, rest: Option<u64>| size.checked_sub(rest?).filter(|&count| count > 0);
    let first = take(a, partner(b, play)).map(|count| Move::Take { heap: 0, count });
    let second = take(b, partner(a, play)).map(|count| Move::Take { heap: 1, count });
    let both = take(a.min(b), lost_pair(a.abs_diff(b), play).map(|pair| pair[0]))
        .map(|count| Move::TakeSeveral(vec![(0, count), (1, count)]));
    [first, second, both].into_iter().flatten()
}
