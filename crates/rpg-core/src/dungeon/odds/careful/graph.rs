//! The likeliest positions of a battle, each with its real moves.
//!
//! A level cannot tell that a bomb is wasted on foes who are nearly dead, or a poison on one who has it. So these get rows
//! of their own, after the levels. A small battle has one for nearly every position, and is then played nearly best.

use alloc::vec;
use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::model::{Outcome, Resolution, tallied};
use super::round::Round;
use super::threat::{Sparring, Threat};
use crate::combat::{Action, Battle, Choice, HERO};
use crate::learn::Spread;

/// A position that is reached less often than this is left to its level.
const RAREST: f32 = 1e-4;
/// The most work for a row, on average. A crowd's take longer, so it gets fewer.
const ROW_WORK: u64 = 3000;
/// Beside the best free move, how often one that is counted is taken to be made, and the next best of either.
const SPENDING: f32 = 0.25;
const NEXT_BEST: f32 = 0.3;

/// The hero's choice, or the foes' reply to it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Half {
    Hero,
    Foes,
    /// The hero's first choice, which must be a blow or a flight.
    Opening,
}

#[derive(Default)]
pub(super) struct Graph {
    /// By the [key](Threat::key) of a position.
    rows: HashMap<(u64, Half), usize, FixedState>,
    /// In the order of their rows. Mostly each leads only to earlier ones.
    pub states: Vec<State>,
    pub has_cycles: bool,
}

pub(super) struct State {
    pub half: Half,
    pub level: f32,
    pub branches: Vec<Branch<Outcome>>,
}

pub(super) struct Branch<T> {
    /// The class that pays for it, if any does.
    pub class: Option<usize>,
    /// How many legal choices it stands for.
    pub count: u32,
    pub outcomes: Vec<T>,
}

/// An action, with the class that pays for it if any does.
#[derive(Clone, Copy)]
pub(super) struct Paid {
    pub action: Action,
    pub class: Option<usize>,
}

/// Each of a branch's is as likely as any other.
#[derive(Clone, Copy)]
struct Sample {
    /// A node, unless the battle is over.
    next: Option<usize>,
    health: Round,
}

struct Node {
    battle: Battle,
    half: Half,
    level: f32,
    /// Empty until it is given a row.
    branches: Vec<Branch<Sample>>,
    /// The chance of coming here that has yet to be passed on.
    flow: f32,
}

pub(super) struct Explorer<'a> {
    threat: &'a Threat,
    sparring: Sparring<'a>,
    resolution: Resolution,
    actions: Vec<Paid>,
    nodes: Vec<Node>,
    places: HashMap<(u64, Half), usize, FixedState>,
    rows: usize,
}

impl Graph {
    #[inline]
    pub(super) fn row(&self, half: Half, key: impl FnOnce() -> u64) -> Option<f32> {
        if self.states.is_empty() { None } else { self.rows.get(&(key(), half)).map(|&row| row as f32) }
    }
}

impl<'a> Explorer<'a> {
    pub(super) fn new(
        threat: &'a Threat,
        sparring: Sparring<'a>,
        resolution: Resolution,
        actions: Vec<Paid>,
    ) -> Self {
        Self { threat, sparring, resolution, actions, nodes: Vec::new(), places: HashMap::default(), rows: 0 }
    }

    /// Follows the chance of each position from the start, the greater first, until it has so many rows. The work is added
    /// to a count.
    pub(super) fn explore(mut self, most_rows: usize, work: &mut u64) -> Graph {
        let (start, mut least) = (self.node(self.sparring.start(), Half::Opening), 1.0);
        self.nodes[start].flow = 1.0;
        let has_room = |own: &Self| own.rows < most_rows && own.sparring.work < most_rows as u64 * ROW_WORK;
        while least >= RAREST && has_room(&self) {
            let mut has_flowed = false;
            for at in 0..self.nodes.len() {
                if self.nodes[at].flow >= least && has_room(&self) {
                    self.pass_on(at);
                    has_flowed = true;
                }
            }
            self.sparring.work += self.nodes.len() as u64 / 4;
            least /= if has_flowed { 1.0 } else { 2.0 };
        }
        *work += self.sparring.work;
        self.graph()
    }

    fn pass_on(&mut self, at: usize) {
        if self.nodes[at].branches.is_empty() {
            self.expand(at);
        }
        let branches = core::mem::take(&mut self.nodes[at].branches);
        let weight = |(rank, branch): (usize, &Branch<_>)| {
            let better = branches[..rank].iter().filter(|better| better.class == branch.class);
            better.fold(if branch.class.is_some() { SPENDING } else { 1.0 }, |weight, _| weight * NEXT_BEST)
        };
        let weights = Vec::from_iter(branches.iter().enumerate().map(weight));
        // A little is lost, so that a circle comes to an end.
        let flow = 0.98 * core::mem::take(&mut self.nodes[at].flow) / weights.iter().sum::<f32>();
        for (Branch { outcomes, .. }, weight) in branches.iter().zip(weights) {
            for next in outcomes.iter().filter_map(|outcome| outcome.next) {
                self.nodes[next].flow += flow * weight / outcomes.len() as f32;
            }
            self.sparring.work += outcomes.len() as u64 / 2;
        }
        self.nodes[at].branches = branches;
    }

    /// Gives the hero's position its branches, the one that leaves the least threat first.
    fn expand(&mut self, at: usize) {
        let (battle, mut branches) = (self.nodes[at].battle.clone(), Vec::new());
        let (moves, is_opening) = (self.sparring.sides.moves(HERO), self.nodes[at].half == Half::Opening);
        let is_legal = |paid: &Paid| !is_opening || paid.action.aims(moves) || paid.action == Action::Flee;
        for Paid { action, class } in self.actions.clone().into_iter().filter(is_legal) {
            for candidate in self.sparring.candidates(&battle, action) {
                let outcomes = self.sample(&battle, Some(candidate.choice));
                branches.push(Branch { class, count: candidate.count, outcomes });
            }
        }
        branches.sort_by(|one, other| self.level(&one.outcomes).total_cmp(&self.level(&other.outcomes)));
        self.nodes[at].branches = branches;
        self.rows += 1;
    }

    fn level(&self, samples: &[Sample]) -> f32 {
        let levels = samples.iter().filter_map(|sample| Some(self.nodes[sample.next?].level));
        levels.sum::<f32>() / samples.len() as f32
    }

    /// Of the hero's choice, or else of the foes' reply. A flight is played to its end.
    fn sample(&mut self, battle: &Battle, choice: Option<Choice>) -> Vec<Sample> {
        let (sides, mut samples) = (self.sparring.sides, Vec::new());
        let is_flight = choice.is_some_and(|choice| choice.action == Action::Flee);
        for mut dice in Round::fine_dice() {
            let mut next = battle.clone();
            let health = match choice {
                Some(choice) if is_flight => Round::play(sides, &mut next, choice, &mut dice),
                Some(choice) => Round::heros_half(sides, &mut next, choice, &mut dice[0]),
                None => Round::foes_half(sides, &mut next, &mut dice[0]),
            };
            sides.set_health(&mut next, HERO, sides.health(battle, HERO));
            self.sparring.work += Round::work(sides.count()) / 2;
            let half = if choice.is_some() { Half::Foes } else { Half::Hero };
            let next = (!is_flight && !self.sparring.is_won(&next)).then(|| self.node(next, half));
            samples.push(Sample { next, health });
            if !dice.into_iter().any(Spread::has_rolled) {
                break;
            }
        }
        samples
    }

    /// The foes' reply has no level to fall back on, so it always gets a row.
    fn node(&mut self, battle: Battle, half: Half) -> usize {
        let (sides, at) = (self.sparring.sides, self.nodes.len());
        let known = *self.places.entry((self.threat.key(sides, &battle, |at| at), half)).or_insert(at);
        if known == at {
            self.nodes.push(Node {
                battle: battle.clone(),
                half,
                level: 0.0,
                branches: Vec::new(),
                flow: 0.0,
            });
            self.nodes[at].level = match half {
                Half::Hero | Half::Opening => {
                    self.resolution.level(self.threat, self.threat.size(sides, &battle, |at| at))
                }
                Half::Foes => {
                    let outcomes = self.sample(&battle, None);
                    let level = self.level(&outcomes);
                    self.nodes[at].branches = vec![Branch { class: None, count: 1, outcomes }];
                    self.rows += 1;
                    level
                }
            };
        }
        known
    }

    fn graph(&self) -> Graph {
        let (Self { nodes, resolution, .. }, sides) = (self, self.sparring.sides);
        let mut order = Vec::from_iter((0..nodes.len()).filter(|&at| !nodes[at].branches.is_empty()));
        order.sort_by_cached_key(|&at| (sides.total_health(&nodes[at].battle, sides.foes()), nodes[at].half));
        let (mut rows, first) = (vec![None; nodes.len()], 1 + resolution.levels(self.threat));
        order.iter().zip(first..).for_each(|(&at, row)| rows[at] = Some(row));
        let row = |at: usize| rows[at].map_or(nodes[at].level, |row| row as f32);
        let branch = |&Branch { class, count, ref outcomes }: &Branch<Sample>| {
            let samples = outcomes.iter().map(|sample| (sample.next.map_or(0.0, row), sample.health));
            Branch { class, count, outcomes: tallied(samples, resolution.unit) }
        };
        let state = |&at: &usize| {
            let Node { half, level, ref branches, .. } = nodes[at];
            State { half, level, branches: branches.iter().map(branch).collect() }
        };
        let states = Vec::from_iter(order.iter().map(state));
        let leads_on = |(state, row): (&State, usize)| {
            let free = state.branches.iter().filter(|branch| branch.class.is_none());
            free.flat_map(|branch| &branch.outcomes).any(|outcome| outcome.level >= row)
        };
        Graph {
            rows: self.places.iter().filter_map(|(&key, &at)| Some((key, rows[at]?))).collect(),
            has_cycles: states.iter().zip(first..).any(leads_on),
            states,
        }
    }
}
