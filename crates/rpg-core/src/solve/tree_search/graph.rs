//! What a search has learnt. A state has one node however it is reached, so the tree is really a graph.

use alloc::vec::Vec;
use core::hash::Hash;

use crate::solve::budget::Meter;
use crate::solve::interner::Interner;
use crate::solve::{Budget, Side, SolveError};

/// The visits at which a node's value is half its best action's, and half the mean of those tried. The best of a few
/// noisy values is mostly luck, and the mean never comes to best play.
const HALF_TRUST: f64 = 32.0;
/// The share of its value that the player loses by going round a cycle, or a stall would look as good as a win.
const CYCLE_COST: f64 = 1e-3;

pub(super) struct Node<A> {
    /// For the player. It means nothing before the first visit.
    pub value: f64,
    /// The guess or the playout that it began with.
    pub first_value: f64,
    pub visits: u64,
    /// The last walk that passed it.
    pub walk: u64,
    pub mover: Side,
    /// Empty until its second visit.
    pub edges: Vec<Edge<A>>,
}

pub(super) struct Edge<A> {
    pub action: A,
    pub value: f64,
    pub visits: u64,
    /// Whether its outcomes are samples, because there are too many to list.
    pub is_sampled: bool,
    pub outcomes: Vec<Outcome>,
}

pub(super) struct Outcome {
    pub to: u32,
    pub closes_cycle: bool,
    pub weight: f64,
    pub reward: f64,
    pub visits: u64,
}

impl<A> Node<A> {
    /// 1 if the mover wants a high value, and -1 if a low one.
    #[inline]
    pub(super) fn sign(&self) -> f64 {
        if self.mover == Side::Player { 1.0 } else { -1.0 }
    }

    fn best_edge(&self) -> Option<&Edge<A>> {
        let tried = self.edges.iter().filter(|edge| edge.visits > 0);
        tried.reduce(|best, edge| if self.sign() * (edge.value - best.value) > 0.0 { edge } else { best })
    }
}

pub(super) struct Graph<S, A> {
    states: Interner<S>,
    pub nodes: Vec<Node<A>>,
    /// Its nodes, edges and outcomes. Bytes would differ between platforms, and so then would play.
    pub entries: usize,
    meter: Meter,
}

impl<S: Clone + Eq + Hash, A> Graph<S, A> {
    pub(super) fn new() -> Self {
        let meter = Meter::new(&Budget::default().with_memory(usize::MAX));
        Self { states: Interner::default(), nodes: Vec::new(), entries: 0, meter }
    }

    #[inline]
    pub(super) fn state(&self, node: u32) -> &S {
        &self.states.values()[node as usize]
    }

    /// A state's node, which is made if it has none.
    pub(super) fn node(&mut self, state: &S) -> Result<u32, SolveError> {
        if let Some(node) = self.states.find(state) {
            return Ok(node);
        }
        let node = self.states.add(state.clone(), 0, &mut self.meter)?;
        let mover = Side::Player;
        self.nodes.push(Node { value: 0.0, first_value: 0.0, visits: 0, walk: 0, mover, edges: Vec::new() });
        self.entries += 1;
        Ok(node)
    }

    pub(super) fn best_action(&self, state: &S) -> Option<&A> {
        Some(&self.nodes[self.states.find(state)? as usize].best_edge()?.action)
    }

    /// Values a node anew from all that it leads to, since other ways there may have changed those. Returns how many
    /// outcomes that took.
    pub(super) fn revalue(&mut self, node: u32) -> usize {
        let node = node as usize;
        let (mut sum, mut visits, mut outcomes) = (self.nodes[node].first_value, 1.0, 0);
        for place in 0..self.nodes[node].edges.len() {
            let edge = &self.nodes[node].edges[place];
            if edge.visits > 0 {
                let value = self.edge_value(edge);
                sum += edge.visits as f64 * value;
                visits += edge.visits as f64;
                outcomes += edge.outcomes.len();
                self.nodes[node].edges[place].value = value;
            }
        }
        let (node, mean) = (&mut self.nodes[node], sum / visits);
        let best = node.best_edge().map_or(mean, |edge| edge.value);
        node.value = mean + (best - mean) * visits / (visits + HALF_TRUST);
        outcomes
    }

    /// The mean of the outcomes that have a value.
    #[inline]
    fn edge_value(&self, edge: &Edge<A>) -> f64 {
        let (mut sum, mut weight) = (0.0, 0.0);
        for outcome in &edge.outcomes {
            let Node { value, visits: 1.., .. } = self.nodes[outcome.to as usize] else { continue };
            let cost = if outcome.closes_cycle { CYCLE_COST * value.abs() + f64::EPSILON } else { 0.0 };
            sum += outcome.weight * (outcome.reward + value - cost);
            weight += outcome.weight;
        }
        if weight > 0.0 { sum / weight } else { edge.value }
    }

    /// Keeps about so many entries, those nearest to a node, which becomes node 0.
    pub(super) fn prune(&mut self, root: u32, entries: usize) -> Result<(), SolveError> {
        let mut old = core::mem::replace(self, Self::new());
        self.node(old.state(root))?;
        let mut origins = alloc::vec![root];
        let mut next = 0;
        while let Some(&origin) = origins.get(next) {
            let mut edges = core::mem::take(&mut old.nodes[origin as usize].edges);
            let mut node = Node { edges: Vec::new(), ..old.nodes[origin as usize] };
            if self.entries <= entries || next == 0 {
                for outcome in edges.iter_mut().flat_map(|edge| &mut edge.outcomes) {
                    let to = self.node(old.state(outcome.to))?;
                    if to as usize == origins.len() {
                        origins.push(outcome.to);
                    }
                    outcome.to = to;
                }
                self.entries += edges.iter().map(|edge| 1 + edge.outcomes.len()).sum::<usize>();
                node.edges = edges;
            } else {
                (node.first_value, node.visits) = (node.value, node.visits.min(1));
            }
            self.nodes[next] = node;
            next += 1;
        }
        Ok(())
    }
}
