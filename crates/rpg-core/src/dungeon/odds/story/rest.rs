//! Healing before harm that the sketch takes a reserve to cover.

use crate::combat::Action;
use crate::dice::Change;
use crate::dungeon::explore::Deed;
use crate::dungeon::model::{Next, Plan, RoomId, StepId};
use crate::dungeon::play::{ResolvedCommand, State};

/// A heal outside a battle, if the hero has no more health than so much, and has one that the story does not count.
pub(super) fn rest(plan: &Plan, state: &State, danger: u32) -> Option<ResolvedCommand> {
    let is_due = state.health <= danger && state.plot.talk.is_none();
    let uses = state.usable(plan).filter(|&id| plan.watched_kinds(id).is_empty()).map(Action::Use);
    let is_allowed = |&action: &Action| match plan.is_tabletop() {
        true => state.allows_at(plan, action, None).is_ok(),
        false => state.allows(plan, action).is_ok(),
    };
    let heals = uses.chain([Action::Heal]).filter(|action| is_due && action.only_heals(&plan.moves));
    let restores = |&action: &Action| action.healing(&plan.moves).most() > 0;
    heals
        .filter(restores)
        .filter(is_allowed)
        .min_by_key(|&it| state.supplies.left(it).is_some())
        .map(ResolvedCommand::Rest)
}

/// The most health that a deed can take before the hero is next free to heal, whatever the conditions on the way.
pub(super) fn worst_harm(plan: &Plan, state: &State, deed: Deed) -> u32 {
    fn loss(effect: Option<Change>) -> u32 {
        effect.map_or(0, |effect| effect.most().min(0).unsigned_abs())
    }
    fn of_step(plan: &Plan, id: StepId, enters: bool) -> u32 {
        let each = plan.script.steps[id].outcomes.iter().map(|outcome| {
            loss(outcome.effect).saturating_add(match outcome.next {
                Next::Go(room) if enters => of_room(plan, room),
                Next::Talk(ref replies) => {
                    replies.iter().map(|&reply| of_step(plan, reply, enters)).max().unwrap_or(0)
                }
                _ => 0,
            })
        });
        each.max().unwrap_or(0)
    }
    fn of_room(plan: &Plan, room: RoomId) -> u32 {
        let events = plan.script.rooms[room].on_entry.iter().map(|&event| of_step(plan, event, false));
        events.fold(loss(Some(plan.rooms[room].effect)), u32::saturating_add)
    }
    match deed {
        Deed::Go(way) => plan.doors.get(state.room, way).map_or(0, |door| of_room(plan, door.to)),
        Deed::Choose(step) => of_step(plan, step, true),
        _ => 0,
    }
}
