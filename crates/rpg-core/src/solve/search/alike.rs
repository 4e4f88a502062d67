//! Solving the inside of a turn without running it, for rules whose turns are alike.
//!
//! A state whose steps all stay in the turn is noted once, as edges between turn indices. It can then be valued in
//! any turn from the notes alone, as soon as the states that leave the turn are solved.

use alloc::vec::Vec;

use super::Search;
use super::stacks::{Edge, Lead};
use crate::solve::table::{Mark, Verdict, is_kept};
use crate::solve::turns::Slots;
use crate::solve::value::{Margin, Value};
use crate::solve::{Rules, Side, SolveError};

/// One in so many states is run again, to check its note. It is a prime, so as not to keep step with the turns.
const CHECK_EVERY: u32 = 257;
/// How far notes are followed. The ordinary search takes over from there, and so also in a cycle.
const MOST_DEPTH: u32 = 64;

pub(super) struct Notes<V> {
    by_index: Vec<Option<Note<V>>>,
    uses: u32,
}

struct Note<V> {
    mover: Side,
    /// One for each action. It is empty if the state has to be run.
    steps: Vec<Step<V>>,
}

struct Step<V> {
    /// Each to a turn index.
    edges: Vec<Edge>,
    rewards: V,
}

impl<V: Value> Note<V> {
    fn matches(&self, other: &Self) -> bool {
        let is_same =
            |(a, b): (&Step<V>, &Step<V>)| a.edges == b.edges && a.rewards.score() == b.rewards.score();
        (self.mover, self.steps.len()) == (other.mover, other.steps.len())
            && self.steps.iter().zip(&other.steps).all(is_same)
    }
}

impl<V: Value> Notes<V> {
    pub(super) const NONE: Self = Self { by_index: Vec::new(), uses: 0 };

    /// Solves a state that has not been met, and all that it needs. `None` if one of them has to be run.
    fn solve(
        &self,
        index: usize,
        slots: &mut Slots<'_, V::Stored>,
        depth: u32,
        work: &mut usize,
    ) -> Option<V> {
        let note = self.by_index.get(index)?.as_ref().filter(|_| depth < MOST_DEPTH)?;
        let mut best = None::<V>;
        for step in &note.steps {
            let mut sum = step.rewards;
            for edge in &step.edges {
                let (to, mark) = (edge.to as usize, Mark(slots.marks[edge.to as usize]));
                let value = match mark.place() {
                    _ if mark.is_solved() => V::load(slots.values[to]),
                    None => self.solve(to, slots, depth + 1, work)?,
                    Some(_) => return None,
                };
                sum.add(edge.chance, value);
            }
            *work += step.edges.len();
            best = best.filter(|&best| !sum.is_preferred(best, note.mover, Margin::NONE)).or(Some(sum));
        }
        // No verdict is needed, since the state will be forgotten.
        let value = best?.normal();
        (slots.marks[index], slots.values[index], slots.checks[index]) =
            (Mark::solved(Verdict::default()).0, value.store(), 0);
        Some(value)
    }
}

impl<R: Rules, V: Value> Search<'_, R, V> {
    /// Returns whether the notes were enough to solve the state.
    #[inline]
    pub(super) fn solve_from_notes(&mut self, lead: Lead) -> Result<bool, SolveError> {
        // Another question's reward may tell the turns apart.
        if is_kept(lead.to) || self.game.solution.is_some() {
            return Ok(false);
        }
        let (Some(index), Some(parent)) =
            (self.game.rules.turn_index(&self.waiting[lead.waiting as usize]), self.path.last())
        else {
            return Ok(false);
        };
        let (turn, note) = (parent.turn, self.notes.by_index.get(index).and_then(Option::as_ref));
        if note.is_some_and(|note| note.steps.is_empty()) {
            return Ok(false);
        }
        self.notes.uses = self.notes.uses.wrapping_add(1);
        if note.is_none() || self.dice.meter.is_early() || self.notes.uses.is_multiple_of(CHECK_EVERY) {
            self.take_note(index, lead)?;
        }
        let mut work = 0;
        let is_solved = self.notes.solve(index, &mut self.table.turns.slots(turn), 0, &mut work).is_some();
        self.dice.meter.spend(1 + work / 8)?;
        Ok(is_solved)
    }

    /// Runs a state's steps, and notes them or compares them with its note.
    #[cold]
    fn take_note(&mut self, index: usize, lead: Lead) -> Result<(), SolveError> {
        let state = self.waiting[lead.waiting as usize].clone();
        let note =
            Note { mover: self.game.rules.mover(&state), steps: self.steps(&state)?.unwrap_or_default() };
        if let Some(more) = (index + 1).checked_sub(self.notes.by_index.len()) {
            self.dice.meter.reserve(&mut self.notes.by_index, more)?;
            self.notes.by_index.resize_with(index + 1, || None);
        }
        if let Some(earlier) = &self.notes.by_index[index] {
            return if earlier.matches(&note) { Ok(()) } else { Err(SolveError::UnlikeTurns { index }) };
        }
        self.dice
            .meter
            .hold(note.steps.iter().map(|step| size_of_val(step) + size_of_val(&step.edges[..])).sum())?;
        self.notes.by_index[index] = Some(note);
        Ok(())
    }

    /// `None` if one can leave the turn, or a policy has a say.
    fn steps(&mut self, state: &R::State) -> Result<Option<Vec<Step<V>>>, SolveError> {
        let (game, rules) = (self.game, self.game.rules);
        let policy = &game.policies[rules.mover(state) as usize];
        let mut steps = Vec::new();
        for action in rules.actions(state) {
            let (mut edges, mut rewards, mut leaves) = (Vec::new(), V::ZERO, false);
            game.each(state, &action, self.dice, |chance, next, meter| {
                let stays = rules.ending(&next).is_none() && rules.is_forgettable(&next);
                match stays
                    .then(|| rules.turn_index(&next))
                    .flatten()
                    .filter(|&to| to < rules.turn_index_count())
                {
                    Some(to) => meter.push(&mut edges, Edge { chance, to: to as u32 })?,
                    None => leaves = true,
                }
                game.add_reward(&mut rewards, chance, (state, &action, &next))
            })?;
            steps.push(Step { edges: edges.clone(), rewards });
            self.dice.meter.free(edges);
            if leaves || (steps.len() > 1 && (!policy.is_best() || policy.mistakes > 0.0)) {
                return Ok(None);
            }
        }
        Ok(Some(steps))
    }
}
