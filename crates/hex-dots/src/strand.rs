//! The runs of cells with two undrawn edges, which are won or lost as a whole.

use crate::edge_set::EdgeSet;
use crate::graph::Graph;
use crate::{Cell, Edge};

/// A longest path whose inner cells all have degree 2. A safe edge is a strand of no cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strand {
    pub edges: EdgeSet,
    pub cells: usize,
    /// The cell of another degree at each end; `None` is the border, or no end in a loop.
    pub ends: [Option<Cell>; 2],
    pub is_loop: bool,
    /// An edge in the middle, so that two cells are handed over one on each side.
    pub opening: Edge,
}

impl Strand {
    /// Whether it is a region of its own.
    pub fn is_alone(&self) -> bool {
        self.ends == [None, None]
    }
}

/// Every edge of `open` is in exactly one strand.
pub(crate) fn strands(graph: &Graph, open: EdgeSet) -> impl Iterator<Item = Strand> {
    let mut left = open;
    std::iter::from_fn(move || {
        let strand = through(graph, open, left.first()?);
        left = left - strand.edges;
        Some(strand)
    })
}

fn through(graph: &Graph, open: EdgeSet, first: Edge) -> Strand {
    let mut edges = EdgeSet::default();
    edges.insert(first);
    let mut strand = Strand { edges, cells: 0, ends: [None; 2], is_loop: false, opening: first };
    let (cell, other) = graph.ends(first);
    for (side, mut end) in [Some(cell), other].into_iter().enumerate() {
        while let Some(cell) = end
            && graph.degree(open, cell) == 2
        {
            strand.cells += 1;
            let Some(onward) = ((open & graph.around(cell)) - strand.edges).first() else {
                return Strand { is_loop: true, ..strand };
            };
            strand.edges.insert(onward);
            end = graph.across(onward, cell);
            if end.is_some_and(|next| graph.degree(open, next) == 2) {
                strand.opening = onward;
            }
        }
        strand.ends[side] = end;
    }
    strand
}
