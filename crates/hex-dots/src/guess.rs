//! Whether to take or decline an offer when the search could not tell.

use bouton_core::partisan::{Bounds, Score};

use crate::edge_set::EdgeSet;
use crate::graph::Graph;
use crate::harvest::Harvest;
use crate::strand::strands;
use crate::{Edge, RuleSet};

/// Proven bounds favour taking, as it is sure of more cells, but control is usually worth more.
/// Returns `None` unless the choice is due now and `bounds` prove no gain for either answer.
pub(crate) fn answer_to_offer(graph: &Graph, harvest: &Harvest, bounds: Bounds) -> Option<Edge> {
    let handout = harvest.handout.filter(|_| harvest.sure_edge.is_none() && bounds.lower <= 1)?;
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
