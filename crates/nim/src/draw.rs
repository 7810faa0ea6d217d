//! Pictures of heaps, as text and as SVG.

use std::fmt::Write;
use std::ops::Range;

use svg::Document;
use svg::node::element::{Circle, Rectangle, Text};

use crate::{Move, Position};

/// Larger heaps are shown by their size alone, and further heaps are only counted.
const MOST_PIECES: u64 = 40;
const MOST_HEAPS: usize = 30;

/// The pieces of one heap that a move takes. An empty range within the heap is a cut.
fn taken(mv: Option<&Move>, index: usize, size: u64) -> Range<u64> {
    let last = |count: u64| size.saturating_sub(count)..size;
    match mv {
        Some(&Move::Take { heap, count }) if heap == index => last(count),
        Some(&Move::Split { heap, parts }) if heap == index => {
            parts[0]..size.saturating_sub(parts[1])
        }
        Some(Move::TakeSeveral(takes)) => {
            last(takes.iter().find(|take| take.0 == index).map_or(0, |take| take.1))
        }
        _ => last(0),
    }
}

impl Position {
    /// A row of pieces for each heap, with those that `mv` takes hollow.
    ///
    /// Heaps above 40 are shown by their size alone, and heaps after the first 30 are only counted.
    ///
    /// ```
    /// use bouton_nim::{Move, Position};
    ///
    /// let position: Position = "2 3".parse()?;
    /// let picture = position.to_text(Some(&Move::Take { heap: 1, count: 1 }));
    /// assert_eq!(picture, "heap 1: 2 ● ●\nheap 2: 3 ● ● ○\n");
    /// # Ok::<(), bouton_nim::Error>(())
    /// ```
    pub fn to_text(&self, mv: Option<&Move>) -> String {
        let mut text = String::new();
        for (index, label, pieces) in self.rows() {
            let taken = taken(mv, index, pieces);
            text += &label;
            for piece in 0..pieces {
                let gap = if taken == (piece..piece) { " |" } else { "" };
                write!(text, "{gap} {}", if taken.contains(&piece) { '○' } else { '●' }).ok();
            }
            text.push('\n');
        }
        text
    }

    /// The picture of [`to_text`](Self::to_text) as an SVG document.
    pub fn to_svg(&self, mv: Option<&Move>) -> String {
        const STEP: u64 = 28;
        let left = self.rows().map(|(_, label, _)| 10 * label.len() as u64).max().unwrap_or(0) + 16;
        let width = left + STEP * self.rows().map(|(_, _, pieces)| pieces).max().unwrap_or(0) + 8;
        let height = STEP * self.rows().count() as u64 + 16;
        let area = |x: u64, y: u64, width: u64, height: u64, fill: &str| {
            let area = Rectangle::new().set("x", x).set("y", y).set("fill", fill);
            area.set("width", width).set("height", height)
        };
        let mut picture = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "monospace")
            .set("font-size", 16)
            .add(area(0, 0, width, height, "white"));
        for (index, label, pieces) in self.rows() {
            let (taken, top) = (taken(mv, index, pieces), 8 + STEP * index as u64);
            let label = Text::new(label.replace(' ', "\u{a0}"));
            picture = picture.add(label.set("x", 8).set("y", top + 20));
            for piece in 0..pieces {
                let x = left + STEP * piece;
                let circle = Circle::new().set("cx", x + STEP / 2).set("cy", top + STEP / 2);
                let circle = circle.set("r", 10).set("stroke-width", 2);
                picture = picture.add(match taken.contains(&piece) {
                    true => circle.set("fill", "none").set("stroke", "#c0392b"),
                    false => circle.set("fill", "#2c3e50"),
                });
                if taken == (piece..piece) {
                    picture = picture.add(area(x - 1, top, 2, STEP, "#c0392b"));
                }
            }
        }
        picture.to_string()
    }

    /// Each row's index, its label and how many pieces it shows.
    fn rows(&self) -> impl Iterator<Item = (usize, String, u64)> {
        let shown = &self.0[..self.0.len().min(MOST_HEAPS)];
        let number_width = shown.len().to_string().len();
        let size_width = shown.iter().max().map_or(1, |size| size.to_string().len());
        let rows = shown.iter().enumerate().map(move |(index, &size)| {
            let label = format!("heap {:>number_width$}: {size:>size_width$}", index + 1);
            (index, label, if size <= MOST_PIECES { size } else { 0 })
        });
        let hidden = self.0.len() - shown.len();
        rows.chain((hidden > 0).then(|| (MOST_HEAPS, format!("and {hidden} more"), 0)))
    }
}
