//! Boards and solutions as pictures, in text and in SVG.

use svg::Document;
use svg::node::element::{Circle, Group, Polyline, Rectangle, Text};

use crate::geometry::{Cell, hole_count};
use crate::notation::Run;
use crate::{Error, Hole, Jump, Position, Solution};

/// The most holes in all the boards of one drawing.
pub(crate) const MOST_HOLES: u64 = 600_000;

/// The pixels from a hole to the next in its row, and to the next row.
const SPACING: i32 = 30;
const ROW_HEIGHT: i32 = 26;
const CAPTION_HEIGHT: i32 = 22;

/// Beyond this side, the holes' numbers are too long to fit in them.
const MOST_NUMBERED_SIDE: u32 = 44;

const PAPER: &str = "#ffffff";
const INK: &str = "#1f2937";
const EMPTY: &str = "#e5e7eb";
const PEG: &str = "#1d4ed8";
const TAKEN: &str = "#93c5fd";
const MOVER: &str = "#c2410c";

/// A board with the move that is played on it next.
struct Frame<'a> {
    position: Position,
    run: &'a [Jump],
    caption: String,
}

impl Position {
    /// The board as an SVG document.
    pub fn to_svg(&self) -> String {
        sheet(self.side(), &[Frame { position: self.clone(), run: &[], caption: String::new() }])
    }
}

impl Solution {
    /// The board before each move and after the last, in rows of at most `width` characters where
    /// a board fits. `@` is the peg that moves, `x` one that it takes, and `*` where it ends.
    ///
    /// # Errors
    ///
    /// The boards have more than 600,000 holes in all.
    pub fn to_text(&self, width: usize) -> Result<String, Error> {
        const GAP: usize = 3;
        let side = self.start().side();
        let column_width = 2 * side as usize - 1 + GAP;
        let mut text = String::new();
        for frames in self.frames()?.chunks(((width + GAP) / column_width.max(8)).max(1)) {
            let boards: Vec<Vec<String>> = frames.iter().map(Frame::lines).collect();
            for row in 0..=side as usize {
                let padded =
                    |lines: &Vec<String>| format!("{:1$}", lines[row], column_width.max(8));
                text += boards.iter().map(padded).collect::<String>().trim_end();
                text += "\n";
            }
            text += "\n";
        }
        text.pop();
        Ok(text)
    }

    /// The board before each move and after the last, as an SVG document.
    ///
    /// # Errors
    ///
    /// The boards have more than 600,000 holes in all.
    pub fn to_svg(&self) -> Result<String, Error> {
        Ok(sheet(self.start().side(), &self.frames()?))
    }

    fn frames(&self) -> Result<Vec<Frame<'_>>, Error> {
        let side = self.start().side();
        let holes = u64::from(self.move_count() + 1) * u64::from(hole_count(side));
        if holes > MOST_HOLES {
            return Err(Error::TooLargeToDraw(holes));
        }
        let moves = (1..).zip(self.steps());
        let frames =
            moves.map(|(n, (position, run))| Frame { position, run, caption: format!("{n}.") });
        let position = Position::of(side, [self.finish()]);
        Ok(frames.chain([Frame { position, run: &[], caption: "end".into() }]).collect())
    }
}

#[derive(Clone, Copy)]
enum Role {
    Empty,
    Peg,
    Taken,
    Mover,
    Landing,
}

impl Frame<'_> {
    /// What each hole shows, in order.
    fn roles(&self) -> Vec<Role> {
        let holes = (1..=hole_count(self.position.side())).map(Hole::new);
        let role = |hole| if self.position.has_peg(hole) { Role::Peg } else { Role::Empty };
        let mut roles: Vec<Role> = holes.map(role).collect();
        self.run.iter().for_each(|jump| roles[jump.over().index()] = Role::Taken);
        if let (Some(first), Some(last)) = (self.run.first(), self.run.last()) {
            roles[last.to().index()] = Role::Landing;
            roles[first.from().index()] = Role::Mover;
        }
        roles
    }

    fn lines(&self) -> Vec<String> {
        let side = self.position.side() as usize;
        let mut marks =
            self.roles().into_iter().map(|role| [".", "o", "x", "@", "*"][role as usize]);
        let row = |length| {
            " ".repeat(side - length) + &marks.by_ref().take(length).collect::<Vec<_>>().join(" ")
        };
        [self.caption.clone()].into_iter().chain((1..=side).map(row)).collect()
    }

    fn picture(&self) -> Group {
        let side = self.position.side();
        let centre = |cell: Cell| {
            let half_steps = side as i32 + 1 - cell.row + 2 * cell.column;
            (half_steps * SPACING / 2, CAPTION_HEIGHT + SPACING / 2 + 4 + cell.row * ROW_HEIGHT)
        };
        let mut group = Group::new();
        if !self.caption.is_empty() {
            group = group.add(
                Text::new(self.title())
                    .set("x", 8)
                    .set("y", 16)
                    .set("text-anchor", "start")
                    .set("font-size", 12),
            );
        }
        if let Some(first) = self.run.first() {
            let stops = [first.from()].into_iter().chain(self.run.iter().map(|jump| jump.to()));
            let points: Vec<(i32, i32)> = stops.map(|hole| centre(hole.cell())).collect();
            let line = Polyline::new().set("points", points).set("fill", "none");
            group = group.add(
                line.set("stroke", MOVER).set("stroke-width", 4).set("stroke-linejoin", "round"),
            );
        }
        for (cell, role) in Cell::all(side).zip(self.roles()) {
            let (x, y) = centre(cell);
            let (fill, ink) = match role {
                Role::Empty | Role::Landing => (EMPTY, INK),
                Role::Peg => (PEG, PAPER),
                Role::Taken => (TAKEN, INK),
                Role::Mover => (MOVER, PAPER),
            };
            let mut circle = Circle::new().set("cx", x).set("cy", y).set("r", 11).set("fill", fill);
            if let Role::Landing = role {
                circle = circle.set("stroke", MOVER).set("stroke-width", 3);
            }
            group = group.add(circle);
            if side <= MOST_NUMBERED_SIDE {
                group = group.add(
                    Text::new(cell.hole().to_string()).set("x", x).set("y", y + 4).set("fill", ink),
                );
            }
        }
        group
    }

    /// The caption with the move, whose middle is left out if it is wider than the board.
    fn title(&self) -> String {
        let whole = format!("{} {}", self.caption, Run(self.run));
        match self.run {
            [first, .., last] if whole.len() > 4 * self.position.side() as usize + 2 => {
                format!("{} {}-…-{}", self.caption, first.from(), last.to())
            }
            _ => whole,
        }
    }
}

fn sheet(side: u32, frames: &[Frame]) -> String {
    let frame_width = (side as i32 + 1) * SPACING;
    let frame_height = CAPTION_HEIGHT + side as i32 * ROW_HEIGHT + SPACING / 2;
    let columns = (frames.len() as f64).sqrt().ceil() as usize;
    let (width, height) =
        (columns as i32 * frame_width, frames.len().div_ceil(columns) as i32 * frame_height);
    let mut document = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "sans-serif")
        .set("font-size", 10)
        .set("text-anchor", "middle")
        .set("fill", INK)
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", PAPER));
    for (index, frame) in frames.iter().enumerate() {
        let (x, y) =
            ((index % columns) as i32 * frame_width, (index / columns) as i32 * frame_height);
        document = document.add(frame.picture().set("transform", format!("translate({x} {y})")));
    }
    format!("{document}\n")
}
