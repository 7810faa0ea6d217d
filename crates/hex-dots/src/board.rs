//! The boards, and their names.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::notation::{self, EdgeName};

/// The shape of a board, from which [`Game::new`](crate::Game::new) builds the rules.
///
/// Hexagons have axial coordinates `(q, r)`: `r` is the row, and the neighbours lie at `±(1, 0)`,
/// `±(0, 1)` and `±(1, -1)`. A board prints and parses as the name given with each variant.
///
/// ```
/// use bouton_hex_dots::Board;
///
/// assert_eq!("square:3x4".parse(), Ok(Board::Square { rows: 3, columns: 4 }));
/// assert_eq!(Board::Cells(vec![(0, 0), (1, -1)]).to_string(), "cells:0,0;1,-1");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Board {
    /// `strip:N`: one row of hexagons.
    Strip(usize),
    /// `triangle:N`: rows of `N`, `N - 1`, … 1 hexagons.
    Triangle(usize),
    /// `rhombus:N`: `N` rows of `N` hexagons.
    Rhombus(usize),
    /// `hexagon:N`: `N` hexagons along each side, so `hexagon:2` has 7.
    Hexagon(usize),
    /// `cells:Q,R;Q,R;…`: any set of hexagons. They are numbered row by row, not in this order.
    Cells(Vec<(i32, i32)>),
    /// `square:RxC`: the usual game, measured in boxes.
    Square {
        /// Boxes from top to bottom.
        rows: usize,
        /// Boxes from left to right.
        columns: usize,
    },
    /// `cube:N`: six faces of `N` by `N` boxes, with no border. They are numbered row by row as
    /// unfolded into a cross: the top face, then left, front, right and back, then the bottom.
    Cube(usize),
    /// `graph:EDGES`: any edges, each from a cell to another or to the border (`None`). Repeats are
    /// parallel edges. A number that no edge uses is a cell that is out of play.
    Graph(Vec<(usize, Option<usize>)>),
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let unknown = || Error::BoardName(notation::excerpt(text));
        let (kind, rest) = text.split_once(':').ok_or_else(unknown)?;
        let size = |text: &str| notation::number(text.trim()).ok_or_else(unknown);
        Ok(match kind.trim().to_ascii_lowercase().as_str() {
            "strip" => Self::Strip(size(rest)?),
            "triangle" => Self::Triangle(size(rest)?),
            "rhombus" => Self::Rhombus(size(rest)?),
            "hexagon" => Self::Hexagon(size(rest)?),
            "cube" => Self::Cube(size(rest)?),
            "square" => {
                let (rows, columns) = rest.split_once(['x', 'X', '×']).ok_or_else(unknown)?;
                Self::Square { rows: size(rows)?, columns: size(columns)? }
            }
            "cells" => {
                let pairs = rest.split(';').filter(|pair| !pair.trim().is_empty());
                Self::Cells(pairs.map(coordinates).collect::<Option<_>>().ok_or_else(unknown)?)
            }
            "graph" => Self::Graph(notation::edge_list(rest).collect::<Result<_, _>>()?),
            _ => return Err(unknown()),
        })
    }
}

fn coordinates(text: &str) -> Option<(i32, i32)> {
    let (q, r) = text.split_once(',')?;
    Some((q.trim().parse().ok()?, r.trim().parse().ok()?))
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Strip(size) => write!(f, "strip:{size}"),
            Self::Triangle(size) => write!(f, "triangle:{size}"),
            Self::Rhombus(size) => write!(f, "rhombus:{size}"),
            Self::Hexagon(size) => write!(f, "hexagon:{size}"),
            Self::Cube(size) => write!(f, "cube:{size}"),
            Self::Square { rows, columns } => write!(f, "square:{rows}x{columns}"),
            Self::Cells(cells) => {
                let pairs: Vec<_> = cells.iter().map(|(q, r)| format!("{q},{r}")).collect();
                write!(f, "cells:{}", pairs.join(";"))
            }
            Self::Graph(edges) => {
                let names: Vec<_> = edges.iter().map(|&ends| EdgeName(ends).to_string()).collect();
                write!(f, "graph:{}", names.join(" "))
            }
        }
    }
}
