//! Healing between battles by what a route does not plan, such as spells.

use super::lookahead::weigh;
use crate::combat::{Action, Battle, Choice, HERO};
use crate::dungeon::model::Plan;
use crate::dungeon::play::State;
use crate::learn::Spread;
use crate::monster::Timing;

/// A heal is made when so much of it would count. One that is larger than `LARGEST` of full health is taken to be that.
const LEAST_USED: f32 = 0.75;
const LARGEST: f32 = 0.7;
/// A slot could do something else, so it heals only below this share of full health.
const SLOTS_BELOW: f32 = 0.6;

/// Whether a route decides when a heal is made between battles. It takes each to be counted, and to cost a turn in one.
pub(super) fn is_planned(plan: &Plan, action: Action) -> bool {
    let Action::Use(id) = action else { return true };
    let made = &plan.moves[id];
    made.only_heals() && made.takes() == Timing::Action && (made.uses.is_some() || id >= plan.skills)
}

/// The heal to make before some danger, if any. If that `could_kill`, one is made however much of it is wasted.
pub(super) fn heal(plan: &Plan, state: &State, could_kill: bool) -> Option<Action> {
    let (health, full) = (state.health as f32, state.stats.health() as f32);
    if health == full {
        return None;
    }
    let (sides, camp) = state.in_hand(plan);
    let gain = |action, before: &Battle| {
        let gained = |after: &Battle| sides.health(after, HERO) as f32 - sides.health(before, HERO) as f32;
        let dice = Spread::each(Spread::FULL / 2, Spread::SHIFTS[0]);
        weigh((sides, before), Choice { action, target: HERO }, dice, &gained).0
    };
    let mut dying = camp.clone();
    sides.set_health(&mut dying, HERO, 1);
    let is_open = |&action: &Action| {
        action.only_heals(&plan.moves)
            && !is_planned(plan, action)
            && sides.allows(&camp, Choice { action, target: HERO }).is_ok()
    };
    let mut best = None::<(Action, (u32, f32))>;
    for action in sides.actions(&camp).filter(is_open) {
        let slot = if let Action::Use(id) = action { plan.moves[id].extras.slot.unwrap_or(0) } else { 0 };
        let (gain, most) = (gain(action, &camp), gain(action, &dying).min(LARGEST * full));
        let is_due = gain >= LEAST_USED * most && (slot == 0 || health < SLOTS_BELOW * full);
        // The lowest slot, and then the largest heal.
        if gain > 0.0 && (is_due || could_kill) && best.is_none_or(|(_, known)| (slot, -gain) < known) {
            best = Some((action, (slot, -gain)));
        }
    }
    best.map(|(action, _)| action)
}
