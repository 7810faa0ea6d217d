use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::error::excerpt;

/// The sizes of the heaps, in their order. An empty heap keeps its place.
///
/// Its text is the sizes with spaces between. Commas, semicolons, `3-6-9` and brackets around the
/// list are read too.
///
/// ```
/// use bouton_nim::Position;
///
/// let position: Position = "(3, 6, 9)".parse()?;
/// assert_eq!(position.heaps(), [3, 6, 9]);
/// assert_eq!(position.to_string(), "3 6 9");
/// # Ok::<(), bouton_nim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Vec<u64>"))]
pub struct Position(pub(crate) Vec<u64>);

/// A move. Heaps are numbered from 0 here, and from 1 in its text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Move {
    /// Takes pieces from one heap.
    Take {
        /// Which heap.
        heap: usize,
        /// How many pieces.
        count: u64,
    },
    /// Puts two heaps in the place of one, and takes any pieces left over.
    Split {
        /// Which heap.
        heap: usize,
        /// The new heaps, the smaller first. Neither is empty.
        parts: [u64; 2],
    },
    /// Takes pieces from two or more heaps: each heap, in rising order, with its count.
    TakeSeveral(Vec<(usize, u64)>),
}

impl Position {
    /// The most heaps of a position that is given, not played to.
    pub const MAX_HEAPS: usize = 1_000_000;

    /// The sizes.
    pub fn heaps(&self) -> &[u64] {
        &self.0
    }

    pub(crate) fn largest(&self) -> u64 {
        self.0.iter().copied().max().unwrap_or(0)
    }

    /// The position after a legal move.
    pub(crate) fn after(&self, mv: &Move) -> Self {
        let mut heaps = self.0.clone();
        match mv {
            Move::Take { heap, count } => heaps[*heap] -= count,
            Move::Split { heap, parts } => drop(heaps.splice(*heap..=*heap, *parts)),
            Move::TakeSeveral(takes) => {
                takes.iter().for_each(|&(heap, count)| heaps[heap] -= count)
            }
        }
        Self(heaps)
    }
}

impl Move {
    /// The move that leaves `parts` of the heap at `heap`, which holds `size`; a first part of 0 is
    /// none.
    pub(crate) fn leaving(heap: usize, size: u64, parts: [u64; 2]) -> Self {
        match parts {
            [0, rest] => Self::Take { heap, count: size - rest },
            _ => Self::Split { heap, parts },
        }
    }

    pub(crate) fn taking(takes: Vec<(usize, u64)>) -> Self {
        match takes[..] {
            [(heap, count)] => Self::Take { heap, count },
            _ => Self::TakeSeveral(takes),
        }
    }

    /// The bytes that it holds in a list that may double.
    pub(crate) fn memory(&self) -> usize {
        let takes = if let Self::TakeSeveral(takes) = self { takes.capacity() } else { 0 };
        2 * size_of::<Self>() + takes * size_of::<(usize, u64)>()
    }
}

impl TryFrom<Vec<u64>> for Position {
    type Error = Error;

    fn try_from(heaps: Vec<u64>) -> Result<Self, Error> {
        if heaps.len() > Self::MAX_HEAPS { Err(Error::TooManyHeaps) } else { Ok(Self(heaps)) }
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.trim().contains(['\r', '\n']) {
            return Err(Error::SeveralLines);
        }
        let text: String = text.chars().map(narrow).collect();
        if let Some((number, field)) = field_with_spaced_groups(&text) {
            return Err(Error::BadHeap { number, text: excerpt(field), cause: GROUPED });
        }
        let is_separator = |c: char| c.is_whitespace() || ";\"()[]".contains(c);
        let words = text.split(is_separator).filter(|word| !word.trim_matches(',').is_empty());
        let is_alone = words.clone().nth(1).is_none();
        let mut heaps = Vec::new();
        for word in words {
            let bad = |number, text, cause| Error::BadHeap { number, text: excerpt(text), cause };
            if has_digit_groups(word, is_alone) {
                return Err(bad(heaps.len() + 1, word, GROUPED));
            }
            let has_dashes = is_alone && word.split('-').all(|size| !size.is_empty());
            let joint = if has_dashes && !word.contains(',') { '-' } else { ',' };
            for size in word.split(joint).filter(|size| !size.is_empty()) {
                let (number, digits) = (heaps.len() + 1, size.strip_suffix(".0").unwrap_or(size));
                if number > Self::MAX_HEAPS {
                    return Err(Error::TooManyHeaps);
                }
                if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                    return Err(bad(number, size, "is not a whole number from 0 up"));
                }
                if number > 1 && digits.len() == 3 && digits.starts_with('0') {
                    return Err(bad(number, size, GROUPED));
                }
                let too_large = |_| bad(number, size, "is larger than 18446744073709551615");
                heaps.push(digits.parse().map_err(too_large)?);
            }
        }
        if heaps.is_empty() { Err(Error::NoHeaps) } else { Ok(Self(heaps)) }
    }
}

const GROUPED: &str = "looks like grouped digits: write 1000, not 1,000";

/// The ASCII form of a full-width digit or sign, as Chinese and Japanese keyboards type them.
fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        _ => c,
    }
}

/// The first field that reads as `1 234` although spaces do not part the heaps, and its number.
fn field_with_spaced_groups(text: &str) -> Option<(usize, &str)> {
    let fields = text.split([';', ',', '\t']).map(|field| field.trim().trim_matches('"'));
    let fields = fields.filter(|field| !field.is_empty());
    let is_alone = fields.clone().nth(1).is_none();
    // Nobody parts heaps with a no-break space, but spreadsheets group digits with one.
    let is_joint = |c: char| matches!(c, '\u{a0}' | '\u{202f}') || c == ' ' && !is_alone;
    let is_group = |group: &str| group.len() == 3 && group.bytes().all(|b| b.is_ascii_digit());
    (1..).zip(fields).find(|(_, field)| {
        field.split_once(is_joint).is_some_and(|(_, rest)| rest.split(is_joint).all(is_group))
    })
}

/// Whether `word` reads as `1,234` in a list whose heaps are parted by something else.
fn has_digit_groups(word: &str, is_alone: bool) -> bool {
    let groups = word.trim_matches(',').split_once(',');
    !is_alone && groups.is_some_and(|(_, rest)| rest.split(',').all(|group| group.len() == 3))
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, rest)) = self.0.split_first() else { return f.write_str("0") };
        write!(f, "{first}")?;
        rest.iter().try_for_each(|heap| write!(f, " {heap}"))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = |heap: &usize| heap.saturating_add(1);
        match self {
            Self::Take { heap, count } => write!(f, "take {count} from heap {}", number(heap)),
            Self::Split { heap, parts: [a, b] } => {
                write!(f, "split heap {} into {a} and {b}", number(heap))
            }
            Self::TakeSeveral(takes) => {
                f.write_str("take")?;
                for (place, (heap, count)) in takes.iter().enumerate() {
                    let joint = if place == 0 { "" } else { " and" };
                    write!(f, "{joint} {count} from heap {}", number(heap))?;
                }
                Ok(())
            }
        }
    }
}
