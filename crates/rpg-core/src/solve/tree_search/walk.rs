//! Growing the graph. Each walk goes from the root to a state with no value, gives it one, and carries that back.

use alloc::vec::Vec;

use super::graph::Graph;
use super::judge::{Judge, doubt, revalue};
use super::node::{Edge, Estimate, NodeId, Outcomes};
use super::playout::Playouts;
use super::problem::Problem;
use super::stepper::Stepper;
use crate::dice::SeededDice;
use crate::solve::{Rules, Side, SolveError};

/// The playouts that the deviation is measured over.
const WINDOW: u32 = 256;
/// The visits at which a node's value is steady enough to measure a playout against.
const STEADY: u32 = 8;
/// So many take about as long to look through as a step does. An outcome's node is far off in memory.
const EDGES_IN_A_STEP: usize = 16;
const OUTCOMES_IN_A_STEP: usize = 4;
/// No smaller graph is pruned, or it could not grow past its root.
const LEAST_CAPACITY: usize = 1000;

#[derive(Clone)]
pub(super) struct Walker<R: Rules> {
    pub graph: Graph<R::State, R::Action>,
    playouts: Playouts<R::Action>,
    /// What it last thought about.
    root: Option<NodeId>,
    /// Of recent first values from what was expected of them, and how many those are.
    variance: f64,
    measured: u32,
    path: Vec<Stride>,
}

/// A node, and the places of the edge and the outcome that a walk left it by.
#[derive(Clone, Copy)]
struct Stride {
    node: NodeId,
    edge: usize,
    outcome: usize,
}

impl<R: Rules> Walker<R> {
    pub(super) fn new(dice: SeededDice) -> Self {
        let playouts = Playouts::new(Stepper { dice, work: 0 });
        Self { graph: Graph::new(), playouts, root: None, variance: 0.0, measured: 0, path: Vec::new() }
    }

    #[inline]
    pub(super) fn judge(&self, problem: &Problem<'_, R>, mover: Side) -> Judge<'_, R::Action> {
        Judge {
            stakes: problem.stakes(mover, self.playouts.is_opposed),
            experience: &self.playouts.experience[mover as usize],
            deviation: libm::sqrt(self.variance),
        }
    }

    pub(super) fn best_edge(&self, problem: &Problem<'_, R>, at: NodeId) -> Option<&Edge<R::Action>> {
        let node = &self.graph.nodes[at];
        self.judge(problem, node.mover).best(node)
    }

    pub(super) fn best_so_far(&self, problem: &Problem<'_, R>, state: &R::State) -> Option<R::Action> {
        Some(self.best_edge(problem, self.graph.nodes.find(state)?)?.action.clone())
    }

    /// For a state that has not ended.
    pub(super) fn choose(
        &mut self,
        problem: &Problem<'_, R>,
        state: &R::State,
    ) -> Result<R::Action, SolveError> {
        let mut actions = Vec::new();
        problem.list(state, &mut actions)?;
        if actions.len() > 1 {
            self.think(problem, state, problem.steps)?;
        }
        Ok(self.best_so_far(problem, state).unwrap_or_else(|| actions.swap_remove(0)))
    }

    pub(super) fn think(
        &mut self,
        problem: &Problem<'_, R>,
        state: &R::State,
        steps: u64,
    ) -> Result<(), SolveError> {
        if problem.rules.ending(state).is_some() {
            return Ok(());
        }
        let root = self.graph.nodes.find_or_add(state.clone(), self.graph.walks);
        if self.root.replace(root) != Some(root) {
            self.playouts.stepper.work = 0;
            self.playouts.experience.iter_mut().for_each(|experience| experience.age());
        }
        // A proof that was pruned no longer says what to play.
        if self.graph.nodes[root].edges.is_empty() {
            self.graph.nodes[root].estimate.proof = None;
        }
        while self.playouts.stepper.work < steps && self.graph.nodes[root].estimate.proof.is_none() {
            let before = self.graph.entries();
            self.walk(problem, root)?;
            self.graph
                .prune(problem.capacity.max(LEAST_CAPACITY), self.graph.entries().saturating_sub(before));
        }
        self.playouts.stepper.work = self.playouts.stepper.work.saturating_sub(steps);
        Ok(())
    }

    fn walk(&mut self, problem: &Problem<'_, R>, root: NodeId) -> Result<(), SolveError> {
        self.graph.walks += 1;
        self.path.clear();
        let (mut at, mut expected) = (root, None);
        let closes_cycle = loop {
            self.playouts.stepper.work += 1;
            let node = &mut self.graph.nodes[at];
            let was_passed = core::mem::replace(&mut node.walk, self.graph.walks) == self.graph.walks;
            let Estimate { value, visits, proof } = node.estimate;
            if visits == 0 {
                if self.give_first_value(problem, at, expected)? {
                    break false;
                }
            } else if was_passed || proof.is_some() {
                break was_passed;
            }
            let stride = self.stride(problem, at)?;
            let outcome = self.graph.nodes[at].edges[stride.edge].outcomes.as_slice()[stride.outcome];
            expected = Some(expected.filter(|_| visits < STEADY).unwrap_or(value) - outcome.reward);
            self.path.push(stride);
            at = outcome.to;
        };
        self.carry_back(problem, closes_cycle);
        let is_finite = self.variance.is_finite() && self.graph.nodes[root].estimate.value.is_finite();
        if is_finite { Ok(()) } else { Err(SolveError::EndlessTotal) }
    }

    /// Says whether the walk ends there. It goes on to prove a win in one move.
    fn give_first_value(
        &mut self,
        problem: &Problem<'_, R>,
        at: NodeId,
        expected: Option<f64>,
    ) -> Result<bool, SolveError> {
        let node = &mut self.graph.nodes[at];
        let end = problem.final_value(&node.state);
        let known = if end.is_some() { end } else { problem.guess(&node.state)? };
        let value = if known.is_some() { known } else { self.playouts.play(problem, &node.state)? };
        node.estimate = Estimate { value: value.unwrap_or(0.0), visits: 1, proof: end.map(|_| 0) };
        let Some(value) = value else { return Ok(false) };
        node.first_value = value;

        let surprise = expected.map_or(0.0, |expected| value - expected);
        self.measured = (self.measured + 1).min(WINDOW);
        self.variance += (surprise * surprise - self.variance) / f64::from(self.measured);
        if known.is_none() {
            self.playouts.learn(if self.variance > 0.0 { surprise / libm::sqrt(self.variance) } else { 0.0 });
        }
        Ok(true)
    }

    /// Chooses how to leave a node.
    fn stride(&mut self, problem: &Problem<'_, R>, at: NodeId) -> Result<Stride, SolveError> {
        let is_leaf = self.graph.nodes[at].edges.is_empty();
        let winner = if is_leaf { self.graph.add_edges(problem, &mut self.playouts, at)? } else { None };
        let node = &self.graph.nodes[at];
        let edge = winner.unwrap_or_else(|| self.judge(problem, node.mover).most_promising(node));
        if matches!(node.edges[edge].outcomes, Outcomes::Samples(_)) {
            self.graph.add_outcomes(problem, &mut self.playouts.stepper, at, edge)?;
        }
        Ok(Stride { node: at, edge, outcome: self.furthest_behind(at, edge) })
    }

    /// The unproven outcome that is furthest behind its share of the visits, which is steadier than rolling for one.
    #[inline]
    fn furthest_behind(&mut self, at: NodeId, edge: usize) -> usize {
        let outcomes = self.graph.nodes[at].edges[edge].outcomes.as_slice();
        if outcomes.len() == 1 {
            return 0;
        }
        // The look starts anywhere, so that ties do not favour low rolls.
        let start = self.playouts.stepper.dice.word() as usize % outcomes.len();
        let (mut best, mut highest) = (start, -1.0);
        for place in (start..outcomes.len()).chain(0..start) {
            let outcome = &outcomes[place];
            let due = outcome.weight / (f64::from(outcome.visits) + 0.5);
            if due > highest && self.graph.nodes[outcome.to].estimate.proof.is_none() {
                (best, highest) = (place, due);
            }
        }
        best
    }

    fn carry_back(&mut self, problem: &Problem<'_, R>, mut closes_cycle: bool) {
        let doubt = doubt(self.playouts.usual_steps, self.playouts.is_opposed);
        for stride in self.path.iter().rev() {
            let node = &mut self.graph.nodes[stride.node];
            let outcomes = node.edges[stride.edge].outcomes.as_slice().len();
            self.playouts.stepper.work +=
                (node.edges.len() / EDGES_IN_A_STEP + outcomes / OUTCOMES_IN_A_STEP) as u64;
            let edge = &mut node.edges[stride.edge];
            let outcome = &mut edge.outcomes.as_mut_slice()[stride.outcome];
            outcome.closes_cycle |= core::mem::take(&mut closes_cycle);
            for visits in [&mut node.estimate.visits, &mut edge.estimate.visits, &mut outcome.visits] {
                *visits = visits.saturating_add(1);
            }
            self.graph.revalue_edge(stride.node, stride.edge);
            let node = &mut self.graph.nodes[stride.node];
            revalue(node, problem.stakes(node.mover, self.playouts.is_opposed), doubt);
        }
    }
}
