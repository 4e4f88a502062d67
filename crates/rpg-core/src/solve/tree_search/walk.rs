//! Growing the graph. Each walk goes from the root to a state with no value, gives it one, and carries that back.

use alloc::vec::Vec;

use super::graph::{Edge, Graph, Node, Outcome};
use super::problem::Problem;
use crate::dice::{Dice, Roll, SeededDice};
use crate::solve::budget::Meter;
use crate::solve::{Budget, ExhaustiveDice, Rules, SolveError};

/// So many outcomes are listed at an action's first visit, and the square of that after so many visits. Until then,
/// or if it has more, they are sampled.
const FEW: usize = 8;
/// The work that listing them may take, which a very large roll would use up on its own.
const LISTING_WORK: u64 = 10_000;
/// How far to trust an action that is little tried, in standard deviations of a walk's result.
const EXPLORATION: f64 = 1.4;
/// The walks that the deviation is measured over.
const WINDOW: u64 = 256;
/// No smaller graph is pruned, or it could not grow past its root.
const LEAST_CAPACITY: usize = 1000;

pub(super) struct Walker<R: Rules> {
    pub graph: Graph<R::State, R::Action>,
    dice: SeededDice,
    lister: ExhaustiveDice,
    walks: u64,
    /// The steps taken that no call has yet asked for.
    work: u64,
    /// Of the results of recent walks.
    mean: f64,
    variance: f64,
    path: Vec<Stride>,
    actions: Vec<R::Action>,
}

/// A node, and the places of the edge and the outcome that a walk left it by.
#[derive(Clone, Copy)]
struct Stride {
    node: u32,
    edge: usize,
    outcome: usize,
}

impl<R: Rules> Walker<R> {
    pub(super) fn new(dice: SeededDice) -> Self {
        Self {
            graph: Graph::new(),
            dice,
            lister: ExhaustiveDice::new(Meter::new(&Budget::default().with_work(LISTING_WORK))),
            walks: 0,
            work: 0,
            mean: 0.0,
            variance: 0.0,
            path: Vec::new(),
            actions: Vec::new(),
        }
    }

    /// For a state that has not ended.
    pub(super) fn choose(
        &mut self,
        problem: &Problem<'_, R>,
        state: &R::State,
    ) -> Result<R::Action, SolveError> {
        problem.list(state, &mut self.actions)?;
        let first = self.actions[0].clone();
        if self.actions.len() == 1 {
            return Ok(first);
        }
        self.think(problem, state, problem.steps)?;
        Ok(self.graph.best_action(state).cloned().unwrap_or(first))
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
        let (mut root, mut capacity) = (self.graph.node(state)?, problem.capacity.max(LEAST_CAPACITY));
        while self.work < steps {
            if self.graph.entries > capacity {
                self.graph.prune(root, capacity / 2)?;
                // The root's own actions are always kept, however many.
                (root, capacity) = (0, capacity.max(self.graph.entries + LEAST_CAPACITY / 4));
            }
            self.walk(problem, root)?;
        }
        self.work -= steps;
        Ok(())
    }

    fn walk(&mut self, problem: &Problem<'_, R>, root: u32) -> Result<(), SolveError> {
        self.walks += 1;
        self.path.clear();
        let mut at = root;
        loop {
            self.work += 1;
            let (node, state) = (&self.graph.nodes[at as usize], self.graph.state(at));
            if node.visits == 0 {
                let value = problem.first_value(state, &mut self.actions, &mut self.dice, &mut self.work)?;
                let node = &mut self.graph.nodes[at as usize];
                (node.value, node.first_value, node.visits) = (value, value, 1);
                break;
            }
            if node.walk == self.walks || (node.edges.is_empty() && problem.rules.ending(state).is_some()) {
                break;
            }
            let stride = self.stride(problem, at)?;
            self.path.push(stride);
            at = self.graph.nodes[at as usize].edges[stride.edge].outcomes[stride.outcome].to;
        }
        self.carry_back(at);
        if self.mean.is_finite() { Ok(()) } else { Err(SolveError::EndlessTotal) }
    }

    /// Chooses how to leave a node.
    fn stride(&mut self, problem: &Problem<'_, R>, at: u32) -> Result<Stride, SolveError> {
        if self.graph.nodes[at as usize].edges.is_empty() {
            self.add_edges(problem, at)?;
        }
        let node = &mut self.graph.nodes[at as usize];
        node.walk = self.walks;
        let place = most_promising(node, EXPLORATION * libm::sqrt(self.variance), &mut self.dice);

        // Samples grow with the root of the visits, so that each is also searched more deeply.
        let Edge { is_sampled, visits, ref outcomes, .. } = node.edges[place];
        if outcomes.is_empty() || (is_sampled && (outcomes.len() as u64).pow(2) < 16 * visits) {
            self.add_outcomes(problem, at, place)?;
        }
        // The outcome that is furthest behind its share, which is steadier than rolling for one.
        let outcomes = &self.graph.nodes[at as usize].edges[place].outcomes;
        let outcome = highest(outcomes, |each| each.weight / (each.visits as f64 + 0.5), &mut self.dice);
        Ok(Stride { node: at, edge: place, outcome })
    }

    fn add_edges(&mut self, problem: &Problem<'_, R>, at: u32) -> Result<(), SolveError> {
        let state = self.graph.state(at);
        problem.list(state, &mut self.actions)?;
        let mover = problem.rules.mover(state);
        self.graph.entries += self.actions.len();
        let edge = |action| Edge { action, value: 0.0, visits: 0, is_sampled: false, outcomes: Vec::new() };
        let node = &mut self.graph.nodes[at as usize];
        (node.mover, node.edges) = (mover, self.actions.drain(..).map(edge).collect());
        Ok(())
    }

    /// Gives an edge all its outcomes if they are few, and otherwise one more sample.
    fn add_outcomes(&mut self, problem: &Problem<'_, R>, at: u32, place: usize) -> Result<(), SolveError> {
        let (state, edge) = (self.graph.state(at).clone(), &self.graph.nodes[at as usize].edges[place]);
        let action = edge.action.clone();
        let listed = match edge.visits {
            0 => self.list_outcomes(&problem.rules, &state, &action, FEW)?,
            visits if visits == FEW as u64 => {
                self.list_outcomes(&problem.rules, &state, &action, FEW * FEW)?
            }
            _ => None,
        };
        let is_sampled = listed.is_none();
        let found = match listed {
            Some(listed) => listed,
            None => {
                let mut next = state.clone();
                problem.rules.try_step(&mut next, &action, &mut self.dice)?;
                self.work += 1;
                alloc::vec![(1.0, next)]
            }
        };
        let outcome = |(weight, next): &(f64, R::State)| {
            let (to, reward) = (self.graph.node(next)?, problem.reward(&state, &action, next)?);
            Ok(Outcome { to, closes_cycle: false, weight: *weight, reward, visits: 0 })
        };
        let outcomes = found.iter().map(outcome).collect::<Result<Vec<_>, SolveError>>()?;
        self.graph.entries += outcomes.len();
        let edge = &mut self.graph.nodes[at as usize].edges[place];
        if !is_sampled {
            self.graph.entries -= core::mem::take(&mut edge.outcomes).len();
        }
        edge.is_sampled = is_sampled;
        edge.outcomes.extend(outcomes);
        Ok(())
    }

    /// `None` if there are too many.
    fn list_outcomes(
        &mut self,
        rules: &R,
        state: &R::State,
        action: &R::Action,
        most: usize,
    ) -> Result<Option<Listed<R::State>>, SolveError> {
        let mut listed = Vec::new();
        self.lister.meter = self.lister.meter.fresh();
        let step = |dice: &mut ExhaustiveDice| {
            let mut next = state.clone();
            rules.try_step(&mut next, action, dice).map(|()| next)
        };
        let result = self.lister.each(step, |chance, next, _| {
            listed.push((chance, next?));
            if listed.len() > most { Err(SolveError::Cancelled) } else { Ok(()) }
        });
        self.work += 1 + listed.len() as u64;
        match result {
            Ok(()) => Ok(Some(listed)),
            Err(SolveError::Cancelled | SolveError::PastBudget(_) | SolveError::UnboundedRolls) => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn carry_back(&mut self, end: u32) {
        let end = &self.graph.nodes[end as usize];
        let (mut result, mut closes_cycle) = (end.value, end.walk == self.walks);
        for stride in self.path.iter().rev() {
            let node = &mut self.graph.nodes[stride.node as usize];
            let edge = &mut node.edges[stride.edge];
            let outcome = &mut edge.outcomes[stride.outcome];
            outcome.closes_cycle |= core::mem::take(&mut closes_cycle);
            outcome.visits += 1;
            edge.visits += 1;
            node.visits += 1;
            result += outcome.reward;
            self.work += self.graph.revalue(stride.node) as u64 / 32;
        }
        let (share, surprise) = (1.0 / self.walks.min(WINDOW) as f64, result - self.mean);
        self.mean += share * surprise;
        self.variance = (1.0 - share) * (self.variance + share * surprise * surprise);
    }
}

/// Each outcome's chance and state.
type Listed<S> = Vec<(f64, S)>;

/// The edge with the highest upper confidence bound. Every edge also gets a root's share of the visits, since results
/// that happen not to vary would otherwise end all exploring.
fn most_promising<A>(node: &Node<A>, exploration: f64, dice: &mut SeededDice) -> usize {
    let (visits, count) = (node.visits as f64, node.edges.len() as f64);
    let log = libm::log(visits);
    let bound = |edge: &Edge<A>| match edge.visits as f64 {
        0.0 => f64::INFINITY,
        tries if tries * tries * count < visits => f64::MAX,
        tries => node.sign() * edge.value + exploration * libm::sqrt(log / tries),
    };
    highest(&node.edges, bound, dice)
}

/// The place of the highest score. The look starts anywhere, so that ties do not favour what the rules list first.
#[inline]
fn highest<T>(things: &[T], score: impl Fn(&T) -> f64, dice: &mut SeededDice) -> usize {
    let start = if things.len() > 1 { dice.roll(Roll::below(things.len() as u32)) as usize } else { 0 };
    let scores = (start..things.len()).chain(0..start).map(|place| (place, score(&things[place])));
    scores.reduce(|best, next| if next.1 > best.1 { next } else { best }).map_or(0, |(place, _)| place)
}
