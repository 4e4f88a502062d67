//! Giving a node its edges, and an edge its outcomes.

use alloc::vec::Vec;
use core::hash::Hash;

use super::graph::Graph;
use super::node::{Edge, Estimate, NodeId, Outcomes};
use super::playout::Playouts;
use super::problem::Problem;
use super::stepper::{Listed, Stepper};
use crate::solve::{Rules, Side, SolveError};

/// After so many visits, an edge's outcomes are listed if they are at most [`LISTED_FOR_A_VISIT`] times as many.
const LISTING_VISITS: [u32; 3] = [1, 8, 64];
const LISTED_FOR_A_VISIT: usize = 8;
/// Samples grow as this times the root of the visits, so that each is also searched more deeply.
const WIDENING: u64 = 4;

impl<S: Clone + Eq + Hash, A: Clone + PartialEq> Graph<S, A> {
    /// Gives the place of an edge that wins at once.
    pub(super) fn add_edges<R: Rules<State = S, Action = A>>(
        &mut self,
        problem: &Problem<'_, R>,
        playouts: &mut Playouts<A>,
        at: NodeId,
    ) -> Result<Option<usize>, SolveError> {
        let node = &mut self.nodes[at];
        let mover = problem.rules.mover(&node.state);
        playouts.is_opposed |= mover == Side::Opponent;
        let mut actions = Vec::new();
        problem.list(&node.state, &mut actions)?;
        // Ties must not favour what the rules list first.
        let first = playouts.stepper.dice.word() as usize % actions.len();
        actions.rotate_left(first);

        let mut winner = None;
        for (place, action) in actions.iter().enumerate().filter(|_| problem.reward.is_none()) {
            if playouts.stepper.wins(problem, &node.state, mover, action)? {
                playouts.killers[mover as usize].won_by(action);
                winner = Some(place);
                break;
            }
        }
        let edge = |action| Edge {
            id: playouts.experience[mover as usize].identify(&action),
            action,
            estimate: Estimate::default(),
            outcomes: Outcomes::default(),
        };
        self.links += actions.len();
        (node.mover, node.edges) = (mover, actions.into_iter().map(edge).collect());
        Ok(winner)
    }

    /// For an edge that has only samples: all its outcomes if they are few, and otherwise one more sample if it is due.
    pub(super) fn add_outcomes<R: Rules<State = S, Action = A>>(
        &mut self,
        problem: &Problem<'_, R>,
        stepper: &mut Stepper,
        at: NodeId,
        place: usize,
    ) -> Result<(), SolveError> {
        let node = &self.nodes[at];
        let Edge { action, estimate: Estimate { visits, .. }, outcomes, .. } = &node.edges[place];
        if LISTING_VISITS.contains(visits)
            && let Some(listed) =
                stepper.list(&problem.rules, &node.state, action, LISTED_FOR_A_VISIT * *visits as usize)?
        {
            return self.replace_samples(problem, at, place, listed);
        }
        if (outcomes.as_slice().len() as u64).pow(2) > WIDENING * WIDENING * u64::from(*visits) {
            return Ok(());
        }
        let next = stepper.step(&problem.rules, &node.state, action)?;
        let reward = problem.reward(&node.state, action, &next.state)?;
        let mut outcomes = core::mem::take(&mut self.nodes[at].edges[place].outcomes);
        match (self.link(next.state, 1.0, reward, outcomes.as_mut_slice()), &mut outcomes) {
            (Some(only), Outcomes::Samples(samples)) if next.is_sure && samples.is_empty() => {
                outcomes = Outcomes::One(only);
            }
            (Some(new), Outcomes::Samples(samples)) => samples.push(new),
            _ => {}
        }
        self.nodes[at].edges[place].outcomes = outcomes;
        Ok(())
    }

    fn replace_samples<R: Rules<State = S, Action = A>>(
        &mut self,
        problem: &Problem<'_, R>,
        at: NodeId,
        place: usize,
        listed: Vec<Listed<S>>,
    ) -> Result<(), SolveError> {
        let node = &self.nodes[at];
        let reward = |each: &Listed<S>| problem.reward(&node.state, &node.edges[place].action, &each.state);
        let rewards = listed.iter().map(reward).collect::<Result<Vec<_>, _>>()?;
        let mut all = Vec::with_capacity(listed.len());
        for (Listed { state, chance }, reward) in listed.into_iter().zip(rewards) {
            let new = self.link(state, chance, reward, &mut all);
            all.extend(new);
        }
        let samples = core::mem::replace(&mut self.nodes[at].edges[place].outcomes, Outcomes::All(all));
        self.unlink(&samples);
        Ok(())
    }
}
