use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Neg, Sub};
use std::str::FromStr;
use std::sync::Arc;

use hashbrown::HashMap;

use super::arena::{Id, Work};
use super::canonical::Options;
use super::error::Halt;
use super::simple::Simple;
use super::{Dyadic, Error, OutcomeClass, Side, parse, thermograph};
use crate::Budget;
use crate::impartial::Nimber;

/// One position of a canonical form. Options are the indices of earlier terms.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Term {
    Simple(Simple),
    Options([Box<[Id]>; 2]),
}

impl Term {
    /// Both sides' options under new numbers, sorted.
    pub fn renumber(sides: &[Box<[Id]>; 2], number: impl Fn(Id) -> Id) -> [Box<[Id]>; 2] {
        sides.each_ref().map(|options| {
            let mut options: Box<[Id]> = options.iter().map(|&id| number(id)).collect();
            options.sort_unstable();
            options
        })
    }
}

/// The canonical form of a game in normal play. Equal games have equal `Value`s.
///
/// The order is partial: two values may be confused, and then neither `<=` nor `>=` holds.
///
/// # Text
///
/// | Form | Meaning |
/// |---|---|
/// | `3`, `-1/2` | a number |
/// | `*`, `*2` | a nimber |
/// | `↑`, `⇑`, `↑3`, `↓`, `⇓`, `↓3`, or with `^` and `v` | a multiple of up |
/// | `1/2↑*` | a number plus ups plus a nimber |
/// | `{0,*\|-1}` | Left's options, then Right's |
///
/// Input may also have `{2|1||0}` for `{{2|1}|0}`, `±1` or `+-1` for `{1|-1}`, `+`, `-` and
/// parentheses. Output repeats a shared position each time, so it can be far longer than the value.
///
/// # Limits
///
/// Braces nest at most [`MAX_DEPTH`](Self::MAX_DEPTH) deep, numbers are [`Dyadic`], ups go to 2^30
/// and nimbers to [`MAX_NIMBER`](Self::MAX_NIMBER). The operators have no budget, and `+` and `-`
/// panic past a limit as integers do; [`checked_add`](Self::checked_add) and
/// [`compare`](Self::compare) take a budget and return errors.
///
/// ```
/// use bouton_core::conway::Value;
///
/// let up: Value = "{0|*}".parse()?;
/// let star: Value = "{0|0}".parse()?;
/// assert_eq!((&up + &star).to_string(), "↑*");
/// assert_eq!(up.partial_cmp(&star), None);
/// # Ok::<(), bouton_core::conway::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Value {
    /// Sorted by depth and then by content, so that a value has one form. The last is the whole.
    terms: Arc<[Term]>,
}

impl Value {
    /// The deepest nesting of braces, in text and in a canonical form.
    pub const MAX_DEPTH: usize = 256;
    /// The largest nimber.
    pub const MAX_NIMBER: u64 = 4095;

    /// The game in which nobody can move.
    pub fn zero() -> Self {
        Dyadic::ZERO.into()
    }

    /// The game with these options for Left and for Right.
    ///
    /// # Errors
    ///
    /// A spent budget, or a result past the limits.
    pub fn from_options(left: &[Self], right: &[Self], budget: &Budget) -> Result<Self, Error> {
        Work::run(budget, |work| {
            let mut import = |values: &[Self]| -> Result<Options, Halt> {
                values.iter().map(|value| work.import(value)).collect()
            };
            let options = [import(left)?, import(right)?];
            work.canonical(options).map(|id| work.arena.export(id))
        })
    }

    /// Reads `text` as [`FromStr`] does, within `budget`.
    ///
    /// # Errors
    ///
    /// Bad text, a spent budget, or a value past the limits.
    pub fn parse(text: &str, budget: &Budget) -> Result<Self, Error> {
        parse::value(text, budget)
    }

    /// The sum of the two games.
    ///
    /// # Errors
    ///
    /// A spent budget, or a result past the limits.
    pub fn checked_add(&self, other: &Self, budget: &Budget) -> Result<Self, Error> {
        Work::run(budget, |work| {
            let (a, b) = (work.import(self)?, work.import(other)?);
            work.add(a, b).map(|id| work.arena.export(id))
        })
    }

    /// How the two games compare; `None` if they are confused.
    ///
    /// # Errors
    ///
    /// A spent budget.
    pub fn compare(&self, other: &Self, budget: &Budget) -> Result<Option<Ordering>, Error> {
        Work::run(budget, |work| {
            let (a, b) = (work.import(self)?, work.import(other)?);
            Ok(match (work.is_at_most(a, b)?, work.is_at_most(b, a)?) {
                (true, true) => Some(Ordering::Equal),
                (true, false) => Some(Ordering::Less),
                (false, true) => Some(Ordering::Greater),
                (false, false) => None,
            })
        })
    }

    /// Who wins.
    pub fn outcome(&self) -> OutcomeClass {
        match self.partial_cmp(&Self::zero()) {
            Some(Ordering::Greater) => OutcomeClass::Left,
            Some(Ordering::Less) => OutcomeClass::Right,
            Some(Ordering::Equal) => OutcomeClass::Second,
            None => OutcomeClass::First,
        }
    }

    /// The canonical options of `side`.
    pub fn options(&self, side: Side) -> Vec<Self> {
        match self.root() {
            Term::Simple(simple) => simple.options(side).into_iter().map(Self::simple).collect(),
            Term::Options(sides) => (sides[side as usize].iter())
                .map(|&option| Self::from_graph(option, |id| self.terms[id as usize].clone()))
                .collect(),
        }
    }

    /// The number that the game equals, if it is one.
    pub fn as_number(&self) -> Option<Dyadic> {
        match self.root() {
            Term::Simple(simple) if simple.is_number() => Some(simple.number),
            _ => None,
        }
    }

    /// How urgent it is to move. A number's temperature is minus one over its denominator.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] if it is finer than a [`Dyadic`].
    pub fn temperature(&self) -> Result<Dyadic, Error> {
        match self.as_number() {
            Some(number) => Ok(-number.unit()),
            None => thermograph::mast(&self.terms).map(|mast| mast.temperature),
        }
    }

    /// What each of many copies of the game is worth to Left.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] if it is finer than a [`Dyadic`].
    pub fn mean(&self) -> Result<Dyadic, Error> {
        thermograph::mast(&self.terms).map(|mast| mast.mean)
    }

    fn simple(simple: Simple) -> Self {
        Self { terms: Arc::new([Term::Simple(simple)]) }
    }

    pub(super) fn terms(&self) -> &[Term] {
        &self.terms
    }

    fn root(&self) -> &Term {
        &self.terms[self.terms.len() - 1]
    }

    /// The value at `root` of a graph of distinct canonical forms, however it is numbered.
    pub(super) fn from_graph(root: Id, term: impl Fn(Id) -> Term) -> Self {
        type Levels = Vec<Vec<(Term, Id)>>;
        fn visit(
            id: Id,
            term: &impl Fn(Id) -> Term,
            depths: &mut HashMap<Id, usize>,
            levels: &mut Levels,
        ) -> usize {
            if let Some(&depth) = depths.get(&id) {
                return depth;
            }
            let (found, mut depth) = (term(id), 0);
            if let Term::Options(sides) = &found {
                for &option in sides.iter().flatten() {
                    depth = depth.max(visit(option, term, depths, levels) + 1);
                }
            }
            levels.resize(levels.len().max(depth + 1), Vec::new());
            levels[depth].push((found, id));
            depths.insert(id, depth);
            depth
        }
        let mut levels = Levels::new();
        visit(root, &term, &mut HashMap::new(), &mut levels);
        let (mut terms, mut indices) = (Vec::new(), HashMap::<Id, Id>::new());
        for mut level in levels {
            for (term, _) in &mut level {
                if let Term::Options(sides) = term {
                    *sides = Term::renumber(sides, |id| indices[&id]);
                }
            }
            level.sort_unstable();
            for (term, id) in level {
                indices.insert(id, terms.len() as Id);
                terms.push(term);
            }
        }
        Self { terms: terms.into() }
    }

    fn write(&self, term: &Term, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides = match term {
            Term::Simple(simple) => return write!(f, "{simple}"),
            Term::Options(sides) => sides,
        };
        for (options, opening) in sides.iter().zip(["{", "|"]) {
            for (place, &option) in options.iter().enumerate() {
                f.write_str(if place == 0 { opening } else { "," })?;
                self.write(&self.terms[option as usize], f)?;
            }
        }
        f.write_str("}")
    }
}

fn unlimited() -> Budget {
    Budget::new().with_memory(usize::MAX)
}

impl From<Dyadic> for Value {
    fn from(number: Dyadic) -> Self {
        Self::simple(Simple::number(number))
    }
}

impl From<i32> for Value {
    fn from(integer: i32) -> Self {
        Dyadic::from(integer).into()
    }
}

impl TryFrom<Nimber> for Value {
    type Error = Error;

    fn try_from(nimber: Nimber) -> Result<Self, Error> {
        Simple::new(Dyadic::ZERO, 0, nimber.get()).map(Self::simple).ok_or(Error::OutOfRange)
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.compare(other, &unlimited()).expect("a comparison fails only by its budget")
    }
}

impl Neg for &Value {
    type Output = Value;

    fn neg(self) -> Value {
        Value::from_graph(self.terms.len() as Id - 1, |id| match &self.terms[id as usize] {
            Term::Simple(simple) => Term::Simple(simple.negated()),
            Term::Options([left, right]) => Term::Options([right.clone(), left.clone()]),
        })
    }
}

impl Add for &Value {
    type Output = Value;

    fn add(self, other: Self) -> Value {
        self.checked_add(other, &unlimited()).unwrap_or_else(|error| panic!("{error}"))
    }
}

impl Sub for &Value {
    type Output = Value;

    fn sub(self, other: Self) -> Value {
        self + &-other
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

impl Add for Value {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        &self + &other
    }
}

impl Sub for Value {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        &self - &other
    }
}

impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, &Budget::new())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(self.root(), f)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Value {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Value {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
