//! Positions and jumps as text.

use std::fmt::{self, Write};

use crate::{Error, Game, Hole, Jump, Position, Solution};

const PEG_MARKS: &str = "oOxX●";
const EMPTY_MARKS: &str = "._·○";

impl Game {
    /// Reads a list of the holes with pegs, or a drawing.
    ///
    /// A list has commas, semicolons or white space between its numbers. A drawing has `o` or `x`
    /// for a peg and `.` for an empty hole; white space and `/` may lay it out.
    ///
    /// ```
    /// let game = bouton_peg_triangle::Game::new(3)?;
    /// assert_eq!(game.parse("1, 2, 6")?, game.parse("o/o./..o")?);
    /// # Ok::<(), bouton_peg_triangle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A word is no number, a hole is off the board or repeated, or a drawing has the wrong size.
    pub fn parse(&self, text: &str) -> Result<Position, Error> {
        let marks = text.chars().filter(|&mark| !is_separator(mark) && mark != '/');
        let count = marks.clone().count();
        if count > 0 && marks.clone().all(|m| PEG_MARKS.contains(m) || EMPTY_MARKS.contains(m)) {
            if count != self.hole_count() as usize {
                return Err(Error::DrawingSize { found: count, expected: self.hole_count() });
            }
            let pegs = self.holes().zip(marks).filter(|&(_, mark)| PEG_MARKS.contains(mark));
            return self.position(pegs.map(|(hole, _)| hole));
        }
        let holes = words(text).map(|(index, word)| {
            word.parse().map(Hole::new).map_err(|_| syntax(index, "a hole's number", word))
        });
        self.position(holes.collect::<Result<Vec<_>, _>>()?)
    }

    /// Reads jumps such as `4-1 6-4`. A run by one peg may be written `15-13-4`, and `->` serves
    /// for `-`. [`replay`](Self::replay) checks that they are legal.
    ///
    /// # Errors
    ///
    /// A word is not two or more numbers joined by dashes.
    pub fn parse_jumps(&self, text: &str) -> Result<Vec<Jump>, Error> {
        let text = text.replace("->", "-").split('-').map(str::trim).collect::<Vec<_>>().join("-");
        let mut jumps = Vec::new();
        for (index, word) in words(&text) {
            let holes: Option<Vec<_>> =
                word.split('-').map(|n| n.parse().ok().map(Hole::new)).collect();
            let holes = holes.filter(|holes| holes.len() >= 2);
            let holes = holes.ok_or_else(|| syntax(index, "a jump such as 4-1", word))?;
            jumps.extend(holes.windows(2).map(|ends| Jump::new(ends[0], ends[1])));
        }
        Ok(jumps)
    }
}

fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || ",;\"[]{}".contains(mark)
}

fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.split(is_separator).filter(|word| !word.is_empty()))
}

fn syntax(index: usize, expected: &'static str, word: &str) -> Error {
    Error::Syntax { index, expected, found: word.chars().take(24).collect() }
}

/// One move, as `15-13-4`.
pub(crate) struct Run<'a>(pub &'a [Jump]);

impl fmt::Display for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.first().map_or(Ok(()), |jump| write!(f, "{}", jump.from()))?;
        self.0.iter().try_for_each(|jump| write!(f, "-{}", jump.to()))
    }
}

impl fmt::Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Run(&[*self]).fmt(f)
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, run) in self.moves().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { " " }, Run(run))?;
        }
        Ok(())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut holes = (1..).map(Hole::new);
        for length in 1..=self.side() as usize {
            let indent = self.side() as usize - length;
            write!(f, "{}{:indent$}", if length == 1 { "" } else { "\n" }, "")?;
            for (column, hole) in holes.by_ref().take(length).enumerate() {
                f.write_str(if column == 0 { "" } else { " " })?;
                f.write_char(if self.has_peg(hole) { 'o' } else { '.' })?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "T({}) ", self.side())?;
        f.debug_set().entries(self.pegs().map(Hole::number)).finish()
    }
}
