//! How a total is distributed: chance poured in at one state, and followed with the total that it has come to.

use alloc::vec::Vec;
use core::mem::take;
use core::ops::Range;

use super::budget::Meter;
use super::components::Components;
use super::interner::Interner;
use super::total::Total;
use super::totals::{Share, Totals, append};
use super::transitions::Transitions;
use super::value::Value;
use super::{ExhaustiveDice, Rules, SolveError};

/// A cycle is left when this share of what came into it is still there.
const TAIL: f64 = 1e-12;
/// In a cycle, a total with less chance than this is dropped, or the lists would grow with each lap.
const NEGLIGIBLE: f64 = 1e-22;
/// The node that stands for every ending. The states are numbered after it.
const END: u32 = 0;

#[derive(Clone, Copy)]
struct Edge {
    to: u32,
    reward: f64,
    chance: f64,
}

/// A game in which every choice has been made.
struct Chain {
    /// For each node.
    spans: Vec<Range<usize>>,
    edges: Vec<Edge>,
}

/// The chance that waits at each node, by its total so far.
struct Waiting {
    lists: Vec<Vec<Share>>,
    merged: Vec<Share>,
    rest: f64,
}

/// The distribution of the game's reward, whose mean is known. `game` must leave no choice open.
pub(super) fn totals<R: Rules>(
    game: Transitions<'_, R>,
    root: &R::State,
    mean: f64,
    dice: &mut ExhaustiveDice,
) -> Result<Totals, SolveError> {
    let (chain, meter) = (Chain::of(game, root, dice)?, &mut dice.meter);
    let root = if game.rules.ending(root).is_some() { END } else { END + 1 };
    let successors = |node| chain.edges(node).iter().map(|edge| edge.to);
    let order = Components::find(chain.spans.len(), [root].into_iter(), successors, meter)?;

    let mut waiting = Waiting { lists: Vec::new(), merged: Vec::new(), rest: 0.0 };
    meter.fill(&mut waiting.lists, chain.spans.len(), Vec::new())?;
    meter.push(&mut waiting.lists[root as usize], Share { total: 0.0, chance: 1.0 })?;
    let mut can_end = Vec::new();
    meter.fill(&mut can_end, chain.spans.len(), false)?;
    can_end[END as usize] = true;
    let mut components = Vec::new();
    for members in order.each().filter(|&members| members != [END]) {
        let ends = members.iter().any(|&node| successors(node).any(|to| can_end[to as usize]));
        members.iter().for_each(|&node| can_end[node as usize] = ends);
        meter.push(&mut components, members)?;
    }
    for members in components.into_iter().rev() {
        let tail = if can_end[members[0] as usize] { TAIL * waiting.chance(members) } else { f64::INFINITY };
        let is_cycle = members.len() > 1 || successors(members[0]).any(|to| to == members[0]);
        while waiting.chance(members) > tail {
            for &node in members.iter().rev() {
                waiting.pass_on(node, chain.edges(node), if is_cycle { NEGLIGIBLE } else { 0.0 }, meter)?;
            }
        }
        waiting.rest += waiting.chance(members);
        members.iter().for_each(|&node| meter.free(take(&mut waiting.lists[node as usize])));
    }
    Ok(Totals { chances: take(&mut waiting.lists[END as usize]), mean, rest: waiting.rest })
}

impl Chain {
    fn of<R: Rules>(
        game: Transitions<'_, R>,
        root: &R::State,
        dice: &mut ExhaustiveDice,
    ) -> Result<Self, SolveError> {
        let (rules, mut chain) = (game.rules, Self { spans: Vec::new(), edges: Vec::new() });
        let node = |states: &mut Interner<R::State>, state: R::State, meter: &mut Meter| {
            if rules.ending(&state).is_some() {
                return Ok(END);
            }
            let heap_bytes = rules.heap_size(&state);
            states.intern(state, heap_bytes, meter).map(|id| id + 1)
        };
        let (mut states, mut actions, mut found) = (Interner::default(), Vec::new(), Vec::new());
        dice.meter.push(&mut chain.spans, 0..0)?;
        node(&mut states, root.clone(), &mut dice.meter)?;
        while let Some(state) = states.values().get(chain.spans.len() - 1).cloned() {
            game.list(&state, &mut actions, &mut dice.meter)?;
            for (place, share) in game.choice(&state, &actions, dice)?.among(actions.len()) {
                dice.each_outcome(rules, &state, &actions[place], |chance, next, meter| {
                    let mut reward = Total::ZERO;
                    game.add_reward(&mut reward, 1.0, (&state, &actions[place], &next))?;
                    let to = node(&mut states, next, meter)?;
                    meter.push(&mut found, Edge { to, reward: reward.net(), chance: share * chance })
                })?;
            }
            chain.add_node(&mut found, &mut dice.meter)?;
        }
        Ok(chain)
    }

    /// Takes its edges, and joins those that are alike.
    fn add_node(&mut self, found: &mut Vec<Edge>, meter: &mut Meter) -> Result<(), SolveError> {
        let first = self.edges.len();
        found.sort_by(|a, b| a.to.cmp(&b.to).then(a.reward.total_cmp(&b.reward)));
        for alike in found.chunk_by(|a, b| (a.to, a.reward) == (b.to, b.reward)) {
            meter.push(
                &mut self.edges,
                Edge { chance: alike.iter().map(|edge| edge.chance).sum(), ..alike[0] },
            )?;
        }
        found.clear();
        meter.push(&mut self.spans, first..self.edges.len())
    }

    fn edges(&self, node: u32) -> &[Edge] {
        &self.edges[self.spans[node as usize].clone()]
    }
}

impl Waiting {
    fn chance(&self, nodes: &[u32]) -> f64 {
        nodes.iter().flat_map(|&node| &self.lists[node as usize]).fold(0.0, |sum, share| sum + share.chance)
    }

    /// Moves all that waits at a node one step on, but for the totals with no more than the `least` chance.
    fn pass_on(
        &mut self,
        node: u32,
        edges: &[Edge],
        least: f64,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let mut leaving = take(&mut self.lists[node as usize]);
        self.rest +=
            leaving.extract_if(.., |share| share.chance <= least).map(|share| share.chance).sum::<f64>();
        for edge in edges.iter().filter(|_| !leaving.is_empty()) {
            let list = &mut self.lists[edge.to as usize];
            meter.spend(1 + (list.len() + leaving.len()) / 2)?;
            self.merged.clear();
            meter.reserve(&mut self.merged, list.len() + leaving.len())?;
            let mut earlier = list.iter().copied().peekable();
            for share in &leaving {
                let moved = Share { total: share.total + edge.reward, chance: share.chance * edge.chance };
                while let Some(before) = earlier.next_if(|before| before.total <= moved.total) {
                    append(&mut self.merged, before);
                }
                append(&mut self.merged, moved);
            }
            earlier.for_each(|after| append(&mut self.merged, after));
            list.clear();
            meter.reserve(list, self.merged.len())?;
            list.extend_from_slice(&self.merged);
        }
        meter.free(leaving);
        meter.spend(1)
    }
}
