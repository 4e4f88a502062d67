//! What a search thinks, for its user to see.

use alloc::vec::Vec;

use super::TreeSearch;
use super::node::{Edge, Estimate, Outcome};
use crate::solve::Rules;

/// What a [`TreeSearch`] makes of an action so far.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchedAction<A> {
    /// The action.
    pub action: A,
    /// The player's chance of a win, or the total that is still to come. Until it is proven it is rough, and a draw
    /// between two sides counts as half a win. `None` if it has not been tried.
    pub value: Option<f64>,
    /// How many times the search has tried it.
    pub visits: u64,
    /// Whether the value is that of best play, exactly. The search then tries it no more.
    pub is_proven: bool,
}

/// One step of the [line](TreeSearch::expected_line) that a search expects.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExpectedStep<S, A> {
    /// The action that looks best for whoever is to move.
    pub action: A,
    /// The likeliest state after it.
    pub after: S,
}

impl<R: Rules> TreeSearch<'_, R> {
    /// Each action of a state, in the order that the search would play them. It is empty until the search has thought
    /// about that state.
    ///
    /// The first need not have the highest value, since one that is little tried may only have been lucky.
    pub fn actions(&self, state: &R::State) -> Vec<SearchedAction<R::Action>> {
        let nodes = &self.walker.graph.nodes;
        let Some(node) = nodes.find(state).map(|at| &nodes[at]) else { return Vec::new() };
        let describe = |edge: &Edge<R::Action>| {
            let Estimate { value, visits, proof } = edge.estimate;
            SearchedAction {
                action: edge.action.clone(),
                // Adding 0 turns -0 into 0.
                value: (visits > 0).then_some(self.problem.sign * value + 0.0),
                visits: visits.into(),
                is_proven: proof.is_some(),
            }
        };
        self.walker.judge(&self.problem, node.mover).ranked(node).into_iter().map(describe).collect()
    }

    /// How the search expects the game to go on from a state, for as far as it has looked. It stops where a state
    /// would come again. Later steps rest on fewer visits.
    pub fn expected_line(&self, state: &R::State) -> Vec<ExpectedStep<R::State, R::Action>> {
        let nodes = &self.walker.graph.nodes;
        let (mut line, mut passed) = (Vec::new(), Vec::from_iter(nodes.find(state)));
        while let Some(edge) = passed.last().and_then(|&at| self.walker.best_edge(&self.problem, at)) {
            let likelier = |one: &&Outcome, other: &&Outcome| {
                one.weight.total_cmp(&other.weight).then(one.visits.cmp(&other.visits))
            };
            let Some(&Outcome { to, .. }) = edge.outcomes.as_slice().iter().max_by(likelier) else { break };
            line.push(ExpectedStep { action: edge.action.clone(), after: nodes[to].state.clone() });
            if passed.contains(&to) {
                break;
            }
            passed.push(to);
        }
        line
    }
}
