//! The nodes and the links between them. A state has one node however it is reached, so the tree is really a graph.

use core::hash::Hash;

use super::node::{NodeId, Outcome, Outcomes};
use super::store::Store;

/// The share of its value that the player loses by going round a cycle, or a stall would look as good as a win.
const CYCLE_COST: f64 = 1e-3;
/// The most nodes that pruning looks at for each entry that was added.
const SWEEP: usize = 32;
/// The nodes that the usual age is measured over.
const WINDOW: f64 = 64.0;

#[derive(Clone)]
pub(super) struct Graph<S, A> {
    pub nodes: Store<S, A>,
    /// Its edges and outcomes.
    pub links: usize,
    /// The walks so far, which are its clock.
    pub walks: u64,
    /// The place that pruning goes on from.
    hand: usize,
    /// How many walks ago the nodes that pruning looks at were last used.
    usual_age: f64,
}

impl<S: Eq + Hash, A> Graph<S, A> {
    pub(super) fn new() -> Self {
        Self { nodes: Store::new(), links: 0, walks: 0, hand: 0, usual_age: 0.0 }
    }

    /// Its nodes, edges and outcomes. Bytes would differ between platforms, and so then would play.
    pub(super) fn entries(&self) -> usize {
        self.nodes.len() + self.links
    }

    /// A new outcome. If one of the others leads to that state, it gets the weight instead.
    pub(super) fn link(
        &mut self,
        state: S,
        weight: f64,
        reward: f64,
        others: &mut [Outcome],
    ) -> Option<Outcome> {
        let to = self.nodes.find_or_add(state, self.walks);
        if let Some(same) = others.iter_mut().find(|other| other.to == to) {
            same.weight += weight;
            return None;
        }
        self.nodes[to].parents += 1;
        self.links += 1;
        Some(Outcome { to, visits: 0, weight, reward, closes_cycle: false })
    }

    pub(super) fn unlink(&mut self, outcomes: &Outcomes) {
        for outcome in outcomes.as_slice() {
            self.nodes[outcome.to].parents -= 1;
            self.links -= 1;
        }
    }

    /// Values an edge anew from all that it leads to, since other ways there may have changed those.
    #[inline]
    pub(super) fn revalue_edge(&mut self, node: NodeId, place: usize) {
        let outcomes = &self.nodes[node].edges[place].outcomes;
        let mut proof = (!matches!(outcomes, Outcomes::Samples(_))).then_some(0u16);
        let (mut sum, mut weight) = (0.0, 0.0);
        for outcome in outcomes.as_slice() {
            let next = self.nodes[outcome.to].estimate;
            proof = proof.zip(next.proof).map(|(most, steps)| most.max(steps.saturating_add(1)));
            if next.visits > 0 {
                let may_stall = outcome.closes_cycle && next.proof.is_none();
                let cost = if may_stall { CYCLE_COST * next.value.abs() + f64::EPSILON } else { 0.0 };
                sum += outcome.weight * (outcome.reward + next.value - cost);
                weight += outcome.weight;
            }
        }
        if weight > 0.0 {
            let estimate = &mut self.nodes[node].edges[place].estimate;
            (estimate.value, estimate.proof) = (sum / weight, proof);
        }
    }

    /// Makes room, with work in proportion to what was added. It prunes nodes that have gone unused for longer than
    /// is usual, so never one of the last walk.
    pub(super) fn prune(&mut self, capacity: usize, added: usize) {
        for _ in 0..SWEEP * added {
            if self.entries() <= capacity {
                return;
            }
            self.hand = if self.hand + 1 < self.nodes.places() { self.hand + 1 } else { 0 };
            let id = NodeId(self.hand as u32);
            let node = &self.nodes[id];
            if !node.is_vacant && (node.parents == 0 || !node.edges.is_empty()) {
                let age = (self.walks - node.walk) as f64;
                self.usual_age += (age - self.usual_age) / WINDOW;
                if age > self.usual_age {
                    self.prune_node(id);
                }
            }
        }
    }

    /// It keeps its value, unless nothing leads to it. What it led to is left for a later sweep.
    fn prune_node(&mut self, id: NodeId) {
        let node = &mut self.nodes[id];
        (node.first_value, node.estimate.visits) = (node.estimate.value, node.estimate.visits.min(1));
        for edge in core::mem::take(&mut node.edges) {
            self.links -= 1;
            self.unlink(&edge.outcomes);
        }
        if self.nodes[id].parents == 0 {
            self.nodes.remove(id);
        }
    }
}
