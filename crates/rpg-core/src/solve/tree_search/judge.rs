//! Weighing a node's actions: which to try next, which to play, and what they make the node worth.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::experience::Experience;
use super::node::{Edge, Estimate, Node, Outcomes};
use super::problem::{DRAW, Stakes};

/// How much an action that is little tried is favoured, in deviations.
const EXPLORATION: f64 = 5.0;
/// How far an action's record in playouts is taken to hold in any one state.
const CARRY_OVER: f64 = 2.0;
/// The visits that its record counts as, for each action of the state. With many, each gets few visits of its own.
const PRIOR_VISITS: f64 = 1.5;
/// How much the action that is played must lead one that is better tried, in standard errors.
const CAUTION: f64 = 2.5;
/// Playouts of so many steps give a [doubt] of 1.
const STEPS_FOR_DOUBT: f64 = 45.0;
const LEAST_DOUBT: f64 = 0.2;
const MOST_DOUBT: f64 = 2.0;

/// It sees values from the mover's side, so that higher is better.
pub(super) struct Judge<'a, A> {
    pub stakes: Stakes,
    pub experience: &'a Experience<A>,
    /// How far a playout's result strays from what was expected.
    pub deviation: f64,
}

/// The higher is the better to play.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Rank {
    value: f64,
    tie_break: f64,
}

impl<A> Judge<'_, A> {
    #[inline]
    fn prior_visits<S>(node: &Node<S, A>) -> f64 {
        PRIOR_VISITS * node.edges.len() as f64
    }

    /// An action's value, drawn towards what its record in playouts suggests, with a bonus that is shared among its
    /// visits.
    #[inline]
    fn score<S>(&self, node: &Node<S, A>, edge: &Edge<A>, bonus: f64) -> f64 {
        let (sign, tries, prior_visits) =
            (self.stakes.sign, f64::from(edge.estimate.visits), Self::prior_visits(node));
        let prior =
            sign * node.estimate.value + CARRY_OVER * self.deviation * self.experience.advantage(edge.id);
        (tries * sign * edge.estimate.value + prior_visits * prior + bonus) / (tries + prior_visits)
    }

    /// The place of the edge to try next, which is never a proven one.
    #[inline]
    pub(super) fn most_promising<S>(&self, node: &Node<S, A>) -> usize {
        let (visits, count) = (f64::from(node.estimate.visits), node.edges.len() as f64);
        let least = libm::sqrt(visits / count);
        // Where no result has varied yet, the least tried still comes first.
        let deviation = self.deviation + 1e-9 * node.estimate.value.abs() + 1e-300;
        let bonus = EXPLORATION * deviation * libm::sqrt(visits) / count;
        let (mut best, mut highest) = (0, f64::NEG_INFINITY);
        for (place, edge) in node.edges.iter().enumerate().filter(|(_, edge)| edge.estimate.proof.is_none()) {
            // Every edge keeps getting visits, so that no first impression is final.
            if f64::from(edge.estimate.visits) + 1.0 < least {
                return place;
            }
            let score = self.score(node, edge, bonus);
            if score > highest {
                (best, highest) = (place, score);
            }
        }
        best
    }

    /// The edge to play.
    pub(super) fn best<'n, S>(&self, node: &'n Node<S, A>) -> Option<&'n Edge<A>> {
        let [proven, open] = [true, false].map(|is_proven| {
            let edges = node.edges.iter().filter(|edge| edge.estimate.proof.is_some() == is_proven);
            edges.reduce(|best, edge| if self.rank(node, edge) > self.rank(node, best) { edge } else { best })
        });
        if self.prefers_proven(proven, open) { proven } else { open }
    }

    /// Every edge, in the order that they would be played.
    pub(super) fn ranked<'n, S>(&self, node: &'n Node<S, A>) -> Vec<&'n Edge<A>> {
        let mut edges = Vec::from_iter(&node.edges);
        edges.sort_by(|one, other| {
            self.rank(node, other).partial_cmp(&self.rank(node, one)).unwrap_or(Ordering::Equal)
        });
        let [mut proven, mut open] = [true, false].map(|is_proven| {
            edges.iter().copied().filter(move |edge| edge.estimate.proof.is_some() == is_proven).peekable()
        });
        let next = || {
            let is_proven = self.prefers_proven(proven.peek().copied(), open.peek().copied());
            if is_proven { proven.next() } else { open.next() }
        };
        core::iter::from_fn(next).collect()
    }

    fn prefers_proven(&self, proven: Option<&Edge<A>>, open: Option<&Edge<A>>) -> bool {
        let (Some(proven), Some(open)) = (proven, open) else { return proven.is_some() };
        let (stakes, sure, unsure) = (self.stakes, proven.estimate.value, open.estimate);
        let is_as_good = stakes.beside_unproven(stakes.sign * sure) >= stakes.sign * unsure.value;
        stakes.is_win(sure) || (!stakes.is_loss(sure) && (is_as_good || unsure.visits == 0))
    }

    /// It compares only edges that are both proven, or both not.
    fn rank<S>(&self, node: &Node<S, A>, edge: &Edge<A>) -> Rank {
        let Estimate { value, visits, proof } = edge.estimate;
        let Some(steps) = proof.map(f64::from) else {
            let error = self.deviation / libm::sqrt(f64::from(visits) + Self::prior_visits(node));
            return Rank { value: self.score(node, edge, 0.0) - CAUTION * error, tie_break: 0.0 };
        };
        // A win is hastened and a loss put off. Otherwise it plays what is usually good, which looks natural.
        let tie_break = match value {
            value if self.stakes.is_win(value) => -steps,
            value if self.stakes.is_loss(value) => steps,
            _ => self.experience.advantage(edge.id),
        };
        Rank { value: self.stakes.sign * value, tie_break }
    }
}

impl Stakes {
    /// A proven value for the mover, on the scale of those that are not.
    #[inline]
    fn beside_unproven(self, value: f64) -> f64 {
        if self.sign * value == DRAW { self.sign * self.unproven_draw } else { value }
    }
}

/// How slowly a node's value goes from the mean of its actions to the best of them. The best of many noisy values is
/// mostly luck, and the mean never comes to best play. Long playouts are noisy, and so is an opponent's every choice.
pub(super) fn doubt(playout_steps: f64, is_opposed: bool) -> f64 {
    let length = playout_steps / STEPS_FOR_DOUBT;
    if is_opposed { MOST_DOUBT } else { (length * length).clamp(LEAST_DOUBT, MOST_DOUBT) }
}

/// Values a node anew from its edges. One win proves it, and otherwise every edge must be proven.
#[inline]
pub(super) fn revalue<S, A>(node: &mut Node<S, A>, stakes: Stakes, doubt: f64) {
    let (mut sum, mut visits, mut best, mut is_open) = (0.0, 0.0, f64::NEG_INFINITY, false);
    let (mut proven, mut longest, mut quickest_win) = (f64::NEG_INFINITY, 0, None::<u16>);
    let mut best_rolls = false;
    for Edge { estimate, outcomes, .. } in &node.edges {
        let value = stakes.sign * estimate.value;
        if let Some(steps) = estimate.proof {
            (proven, longest) = (proven.max(value), longest.max(steps));
            if stakes.is_win(estimate.value) {
                quickest_win = Some(quickest_win.map_or(steps, |quickest| quickest.min(steps)));
            }
        } else {
            is_open = true;
            sum += f64::from(estimate.visits) * value;
            visits += f64::from(estimate.visits);
            if estimate.visits > 0 && value > best {
                (best, best_rolls) = (value, !matches!(outcomes, Outcomes::One(_)));
            }
        }
    }
    if quickest_win.is_some() || !is_open {
        (node.estimate.value, node.estimate.proof) = (stakes.sign * proven, quickest_win.or(Some(longest)));
        return;
    }
    let (mean, count) = ((sum + stakes.sign * node.first_value) / (visits + 1.0), node.edges.len() as f64);
    // Its few outcomes so far may all be lucky ones.
    let doubt = if best_rolls { MOST_DOUBT } else { doubt };
    let trust = visits / (visits + doubt * doubt * count * count);
    let open = if visits > 0.0 { mean + trust * (best - mean) } else { mean };
    node.estimate.value = stakes.sign * open.max(stakes.beside_unproven(proven));
}
