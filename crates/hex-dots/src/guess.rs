//! Rules of thumb for a move that the search could not settle.

use bouton_core::partisan::{Bounds, Score};

use crate::edge_set::EdgeSet;
use crate::graph::Graph;
use crate::harvest::Harvest;
use crate::strand::strands;
use crate::{Edge, RuleSet};

/// An edge to play in place of `searched`, the best by proven bounds, unless that is proven to gain.
///
/// Such bounds favour whatever leaves fewer cells open: a gift, or taking an offer.
pub(crate) fn better_edge(
    graph: &Graph,
    harvest: &Harvest,
    bounds: Bounds,
    searched: Edge,
) -> Option<Edge> {
    if harvest.sure_edge.is_some() || bounds.lower > Score::from(harvest.offer() > 0) {
        return None;
    }
    let Some(handout) = harvest.handout else {
        let mut edges = [searched].into_iter().chain(harvest.rest.iter());
        return edges.find(|&edge| graph.is_safe(harvest.rest, edge)).filter(|_| bounds.lower < 0);
    };
    let taking = Score::from(handout.cells) + estimate(graph, harvest.rest);
    Some(if taking >= 0 { handout.take } else { handout.decline })
}

/// The mover's margin if both sides always open the shortest strand and answer offers best.
/// While safe edges are left, nobody knows who must open first.
fn estimate(graph: &Graph, mut open: EdgeSet) -> Score {
    let mut gifts = Vec::new();
    while let Some(strand) = strands(graph, open).min_by_key(|strand| strand.cells) {
        if strand.cells == 0 {
            return 0;
        }
        let harvest = Harvest::new(graph, open.without(strand.opening), RuleSet::Optimal);
        gifts.push((harvest.sure_cells as Score, Score::from(harvest.offer())));
        open = harvest.rest;
    }
    gifts.into_iter().rev().fold(0, |rest, (sure, offer)| match offer {
        0 => -sure - rest,
        _ => -sure - (offer + rest).abs(),
    })
}
