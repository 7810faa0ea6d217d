//! A position as the undrawn edges of its board. Any size fits, and nothing is merged.

use super::{Cut, Form};
use crate::edge_set::{EdgeSet, WORDS};
use crate::strand::{Strand, strands};
use crate::{Edge, Game};

/// A place is an edge.
#[derive(Clone, Debug)]
pub(super) struct EdgeSets(pub Game);

/// The undrawn edges, and how many cells they touch.
type Shape = (EdgeSet, u16);

impl EdgeSets {
    fn shape(&self, open: EdgeSet) -> Shape {
        (open, self.0.graph().open_cells(open).count() as u16)
    }

    fn cut_of(&self, open: EdgeSet, strand: &Strand) -> Cut {
        let (graph, place) = (self.0.graph(), strand.opening.index());
        match strand.ends {
            _ if strand.is_loop => Cut::ring(place, strand.cells),
            [Some(from), Some(to)] if from == to && graph.degree(open, from) == 3 => {
                let stem = open - strand.edges;
                let stem_edges = stem - graph.take_from(stem, [from].into_iter());
                Cut::lasso(place, strand.cells + stem_edges.len())
            }
            _ => Cut::chain(place, strand.cells, strand.is_alone()),
        }
    }
}

impl Form for EdgeSets {
    type Shape = Shape;
    type Key = [u64; WORDS];

    fn load(&self, game: &Game, open: EdgeSet, _: u8) -> Option<(Shape, Vec<Edge>)> {
        (*game == self.0).then(|| (self.shape(open), game.edges().collect()))
    }

    fn cells(&self, &(_, cells): &Shape) -> usize {
        cells.into()
    }

    fn cuts(&self, &(open, _): &Shape, mut found: impl FnMut(Cut)) {
        let graph = self.0.graph();
        let distinct: EdgeSet = graph.distinct(open).collect();
        let mut opened = Vec::new();
        for strand in strands(graph, open) {
            let cut = self.cut_of(open, &strand);
            let kind = (strand.is_loop, strand.cells);
            let is_repeat = match strand.cells {
                0 => !distinct.contains(strand.opening),
                _ => cut.is_alone && opened.contains(&kind),
            };
            if !is_repeat {
                opened.extend(cut.is_alone.then_some(kind));
                found(cut);
            }
        }
    }

    fn cut(&self, &(open, cells): &Shape, cut: Cut) -> Shape {
        let (graph, edge) = (self.0.graph(), Edge(cut.place));
        (graph.take_from(open.without(edge), graph.cells_of(edge)), cells - cut.gift)
    }

    fn promise(&self, _: &Shape, cut: Cut) -> i32 {
        i32::from(self.0.graph().is_inner(Edge(cut.place))) - 2 * i32::from(cut.gift)
    }

    fn key(&self, &(open, _): &Shape, offer: u8) -> Self::Key {
        open.tagged(offer)
    }

    fn decode(&self, key: &Self::Key) -> Option<(Shape, u8)> {
        let (open, offer) = EdgeSet::untag(*key);
        Some((self.shape(open), offer.try_into().ok()?))
    }

    fn split(&self, &(open, _): &Shape, mut region: impl FnMut(Shape)) {
        self.0.graph().regions(open).for_each(|edges| region(self.shape(edges)));
    }
}
