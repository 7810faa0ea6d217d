//! One of the several searches over which a call spreads its budget.

use bouton_core::partisan::{Bounds, Proven, Score, Solution};
use bouton_core::{Budget, Meter, Stop, Unfinished};

use crate::Edge;

/// What `meter` has left, with at most `most_nodes` nodes.
pub(crate) fn remaining(meter: &Meter<'_>, most_nodes: u64) -> Budget {
    let whole = meter.budget();
    let nodes = whole.nodes().unwrap_or(u64::MAX).saturating_sub(meter.nodes());
    let budget = whole.clone().with_nodes(nodes.min(most_nodes));
    match meter.time_left() {
        Some(time) => budget.with_time(time),
        None => budget,
    }
}

/// What a search has proven, finished or not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finding {
    pub bounds: Bounds,
    pub best: Option<Edge>,
    pub nodes: u64,
    pub stop: Option<Stop>,
}

impl Finding {
    pub fn new<M>(
        searched: Result<Solution<M>, Unfinished<Proven<M>>>,
        edge_of: impl FnOnce(M) -> Option<Edge>,
    ) -> Self {
        let (nodes, stop, proven) = match searched {
            Ok(solved) => (solved.nodes, None, solved.into()),
            Err(stopped) => (stopped.nodes, Some(stopped.stop), stopped.partial),
        };
        Self { bounds: proven.bounds, best: proven.best.and_then(edge_of), nodes, stop }
    }

    /// The same with `cells` more for the side to move.
    pub fn plus(self, cells: usize) -> Self {
        let Bounds { lower, upper } = self.bounds;
        Self { bounds: Bounds::new(lower + cells as Score, upper + cells as Score), ..self }
    }

    /// Spends its nodes. Fails if the whole call must stop, and not for a share that ran out.
    pub fn charge(&self, meter: &Meter<'_>) -> Result<(), Stop> {
        meter.spend(self.nodes)?;
        self.stop.filter(|&stop| stop != Stop::Nodes).map_or(Ok(()), Err)
    }
}
