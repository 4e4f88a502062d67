//! Solving the inside of a turn without running it, for rules whose turns are alike and score nothing inside.
//!
//! A state whose steps all stay in the turn is noted once, as edges between turn indices. It can then be valued in
//! any turn from the notes alone, as soon as the states that leave the turn are solved.

use alloc::vec::Vec;

use super::stacks::Edge;
use crate::solve::table::{Mark, Verdict};
use crate::solve::transitions::Transitions;
use crate::solve::turns::Slots;
use crate::solve::value::{Margin, Value};
use crate::solve::{ExhaustiveDice, Rules, Side, SolveError};

/// How far notes are followed. The ordinary search takes over from there, and so also in a cycle.
const MOST_DEPTH: u32 = 64;

/// Each action's edges, to turn indices. It is empty if the state has to be run.
type Note = Vec<Vec<Edge>>;

/// By side, since their policies may differ, and then by turn index.
#[derive(Default)]
pub(super) struct Notes([Vec<Option<Note>>; 2]);

impl Notes {
    /// Returns whether the notes were enough to solve a state that has not been met.
    #[inline]
    pub(super) fn solve<R: Rules, V: Value>(
        &mut self,
        game: Transitions<'_, R>,
        state: &R::State,
        slots: &mut Slots<'_, V::Stored>,
        dice: &mut ExhaustiveDice,
    ) -> Result<bool, SolveError> {
        let (Some(index), side) = (game.rules.turn_index(state), game.rules.mover(state)) else {
            return Ok(false);
        };
        let (notes, mut work) = (&mut self.0[side as usize], 0);
        if notes.is_empty() {
            dice.meter.fill(notes, game.rules.turn_index_count(), None)?;
        }
        if notes[index].is_none() {
            notes[index] = Some(note(game, state, dice)?);
        }
        let is_solved = value::<V>((notes, side), index, slots, 0, &mut work).is_some();
        dice.meter.spend(1 + work / 8)?;
        Ok(is_solved)
    }
}

/// Solves a state, and all that it needs. `None` if one of them has to be run.
fn value<V: Value>(
    (notes, side): (&[Option<Note>], Side),
    index: usize,
    slots: &mut Slots<'_, V::Stored>,
    depth: u32,
    work: &mut usize,
) -> Option<V> {
    let mut best = None::<V>;
    for edges in notes[index].as_ref().filter(|_| depth < MOST_DEPTH)? {
        let mut sum = V::ZERO;
        for edge in edges {
            let (to, mark) = (edge.to as usize, Mark(slots.marks[edge.to as usize]));
            let next = match mark.place() {
                _ if mark.is_solved() => V::load(slots.values[to]),
                None => value((notes, side), to, slots, depth + 1, work)?,
                Some(_) => return None,
            };
            sum.add(edge.chance, next);
        }
        *work += edges.len();
        best = best.filter(|&best| !sum.is_preferred(best, side, Margin::NONE)).or(Some(sum));
    }
    // No verdict is needed, since the state will be forgotten.
    let best = best?.normal();
    (slots.marks[index], slots.values[index]) = (Mark::solved(Verdict::default()).0, best.store());
    Some(best)
}

/// It is empty if a step can leave the turn, or a policy has a say.
#[cold]
fn note<R: Rules>(
    game: Transitions<'_, R>,
    state: &R::State,
    dice: &mut ExhaustiveDice,
) -> Result<Note, SolveError> {
    let (rules, mut note) = (game.rules, Note::new());
    let policy = &game.policies[rules.mover(state) as usize];
    for action in rules.actions(state) {
        let (mut edges, mut leaves) = (Vec::new(), false);
        dice.each_outcome(rules, state, &action, |chance, next, meter| {
            let to = rules.turn_index(&next).filter(|_| rules.is_forgettable(&next));
            leaves |= to.is_none();
            to.map_or(Ok(()), |to| meter.push(&mut edges, Edge { chance, to: to as u32 }))
        })?;
        note.push(edges);
        if leaves || (note.len() > 1 && (!policy.is_best() || policy.mistakes > 0.0)) {
            note.into_iter().for_each(|edges| dice.meter.free(edges));
            return Ok(Note::new());
        }
    }
    Ok(note)
}
