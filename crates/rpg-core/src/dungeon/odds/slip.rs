//! The mistakes of a hero in a battle.

use alloc::vec::Vec;

use crate::combat::Action;
use crate::dice::{Chance, Dice, pick};
use crate::dungeon::model::Plan;
use crate::dungeon::play::{ResolvedCommand, State};

/// Whether a choice is a mistake. With no chance of one, it rolls nothing.
#[inline]
pub(super) fn slips(mistakes: f64, dice: &mut (impl Dice + ?Sized)) -> bool {
    const PARTS: u32 = 1_000_000;
    mistakes > 0.0
        && Chance::new(libm::round(mistakes * f64::from(PARTS)) as u32, PARTS).is_ok_and(|it| dice.chance(it))
}

/// With the chance of a mistake, any legal command of the battle in hand. Otherwise it rolls nothing.
#[inline]
pub(super) fn slip(
    plan: &Plan,
    state: &State,
    mistakes: f64,
    dice: &mut (impl Dice + ?Sized),
) -> Option<ResolvedCommand> {
    let combat = state.combat.as_ref().filter(|_| slips(mistakes, dice))?;
    if plan.is_tabletop() {
        let choice = *pick(dice, &state.choices(state.sides(combat), &combat.battle))?;
        return Some(state.resolved(plan, combat, choice));
    }
    let opponent = combat.at;
    let actions = [Action::Attack, Action::Heal].into_iter().chain(state.usable(plan).map(Action::Use));
    let actions = actions.chain(state.way_back.map(|_| Action::Flee));
    let aimed = |action| {
        let targets =
            state.enemies(plan, opponent).take(if state.needs_target(plan, action) { usize::MAX } else { 1 });
        targets.map(move |at| ResolvedCommand::Fight(action, at))
    };
    let legal: Vec<_> =
        actions.filter(|&action| state.allows(plan, action).is_ok()).flat_map(aimed).collect();
    pick(dice, &legal).cloned()
}
