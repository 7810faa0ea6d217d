use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::error::excerpt;

/// Which moves there are. [`Game::new`](crate::Game::new) checks the numbers.
///
/// ```
/// use bouton_nim::Rule;
///
/// assert_eq!("subtract:1,3,4".parse(), Ok(Rule::Subtract(vec![1, 3, 4])));
/// assert_eq!(Rule::Take(3).to_string(), "take:3");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "String", try_from = "String"))]
#[non_exhaustive]
pub enum Rule {
    /// `nim`: take any number of pieces from one heap.
    Nim,
    /// `take:M`: take from 1 to M pieces from one heap.
    Take(u64),
    /// `subtract:1,3,4`: take one of these numbers of pieces from one heap.
    Subtract(Vec<u64>),
    /// `octal:0.77`: digit `k` after the point governs taking `k` pieces from one heap. It adds 1
    /// if that may leave nothing, 2 if it may leave one heap, and 4 if it may leave two. A code
    /// that starts with `4.` also allows a split that takes nothing.
    Octal(String),
    /// `grundy`: split one heap into two of different sizes.
    Grundy,
    /// `moore:K`: take any numbers of pieces from at least one heap and at most K.
    Moore(u64),
    /// `wythoff`: of two heaps, take any number from one, or the same number from both.
    Wythoff,
}

/// Who wins at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Play {
    /// A player with no move loses.
    Normal,
    /// A player with no move wins.
    Misere,
}

impl Rule {
    /// The most members of a subtraction set.
    pub const MAX_TAKES: usize = 100_000;
    /// The most digits after the point of an octal code.
    pub const MAX_DIGITS: usize = 255;

    /// The same rule in its usual spelling, if it is valid.
    pub(crate) fn checked(self) -> Result<Self, Error> {
        let zero = |rule| Err(Error::BadParameter { rule, text: "0".into() });
        match self {
            Self::Take(0) => zero("take"),
            Self::Moore(0) => zero("moore"),
            Self::Subtract(mut takes) => {
                takes.sort_unstable();
                takes.dedup();
                match takes.first() {
                    None => Err(Error::EmptySet),
                    Some(0) => zero("subtract"),
                    _ if takes.len() > Self::MAX_TAKES => Err(Error::TooManyTakes),
                    _ => Ok(Self::Subtract(takes)),
                }
            }
            Self::Octal(code) => match usual_code(&code) {
                Ok(code) => Ok(Self::Octal(code)),
                Err(cause) => Err(Error::BadCode { code: excerpt(&code), cause }),
            },
            rule => Ok(rule),
        }
    }
}

fn usual_code(code: &str) -> Result<String, &'static str> {
    let (head, digits) = code.split_once(['.', '·']).ok_or("expected a point, as in 0.77")?;
    if !["", "0", "4"].contains(&head) {
        return Err("it must start with 0. or 4.");
    }
    if !digits.bytes().all(|digit| (b'0'..=b'7').contains(&digit)) {
        return Err("only the digits 0 to 7 may follow the point");
    }
    if digits.is_empty() && head != "4" {
        return Err("expected digits after the point");
    }
    let digits = digits.trim_end_matches('0');
    if digits.len() > Rule::MAX_DIGITS {
        return Err("at most 255 digits may follow the point");
    }
    Ok(format!("{head:0<1}.{digits:0<1}"))
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, argument) = text.split_once(':').unwrap_or((text, ""));
        let number = |rule, text: &str| {
            text.parse().map_err(|_| Error::BadParameter { rule, text: excerpt(text) })
        };
        let rule = match (name.trim().to_ascii_lowercase().as_str(), argument.trim()) {
            ("nim", "") => Self::Nim,
            ("grundy", "") => Self::Grundy,
            ("wythoff", "") => Self::Wythoff,
            ("take", most) => Self::Take(number("take", most)?),
            ("moore", most) => Self::Moore(number("moore", most)?),
            ("octal", code) => Self::Octal(code.into()),
            ("subtract", takes) => {
                let takes = takes.split([',', ';', ' ', '\t']).filter(|take| !take.is_empty());
                Self::Subtract(
                    takes.map(|take| number("subtract", take)).collect::<Result<_, _>>()?,
                )
            }
            _ => return Err(Error::UnknownRule(excerpt(text))),
        };
        rule.checked()
    }
}

impl TryFrom<String> for Rule {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Rule> for String {
    fn from(rule: Rule) -> Self {
        rule.to_string()
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nim => f.write_str("nim"),
            Self::Take(most) => write!(f, "take:{most}"),
            Self::Subtract(takes) => {
                let takes: Vec<String> = takes.iter().map(u64::to_string).collect();
                write!(f, "subtract:{}", takes.join(","))
            }
            Self::Octal(code) => write!(f, "octal:{code}"),
            Self::Grundy => f.write_str("grundy"),
            Self::Moore(most) => write!(f, "moore:{most}"),
            Self::Wythoff => f.write_str("wythoff"),
        }
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Normal => "normal",
            Self::Misere => "misère",
        })
    }
}
