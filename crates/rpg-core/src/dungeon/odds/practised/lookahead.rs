//! Trying each choice in a battle on a spread of dice.

use alloc::vec::Vec;

use crate::combat::{Action, Battle, Choice, HERO, Sides};
use crate::learn::{Candidate, Spread, add_candidates};
use crate::monster::Foe;

/// Of a move's different targets, only so many are tried.
const MOST_TARGETS: usize = 4;

/// The different choices of the hero. One who `must_strike` has only those that aim, if there are any.
pub(super) fn candidates(sides: Sides<'_>, battle: &Battle, must_strike: bool) -> Vec<Candidate> {
    let (mut all, key) = (Vec::with_capacity(16), |at| sides.foe(at).map(Foe::fight_key));
    for action in sides.actions(battle) {
        add_candidates(&mut all, (sides, battle), action, MOST_TARGETS, |one, other| key(one) == key(other));
    }
    let aims = |each: &Candidate| each.choice.action.aims(sides.moves(HERO));
    if must_strike && all.iter().any(aims) {
        all.retain(aims);
    } else if must_strike {
        all.retain(|each| each.choice.action == Action::End);
    }
    all
}

/// The mean worth of what a choice leaves, and how often it was tried.
pub(super) fn weigh(
    (sides, battle): (Sides<'_>, &Battle),
    choice: Choice,
    dice: impl Iterator<Item = Spread>,
    worth: &dyn Fn(&Battle) -> f32,
) -> (f32, u64) {
    let (mut after, mut last, mut last_worth) = (Battle::default(), Battle::default(), 0.0);
    let (mut total, mut count) = (0.0, 0);
    for mut dice in dice {
        after.clone_from(battle);
        sides.make_move(&mut after, choice, &mut dice);
        // Neighbouring samples often come out alike, as misses do.
        if count == 0 || after != last {
            last_worth = worth(&after);
            core::mem::swap(&mut last, &mut after);
        }
        (total, count) = (total + last_worth, count + 1);
        if !dice.has_rolled() {
            break;
        }
    }
    (total / count as f32, count)
}
