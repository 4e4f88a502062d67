//! Stepping in and out of a healing room nearby.

use alloc::vec;

use super::survey::Survey;
use crate::dungeon::model::{Direction, Plan, RoomId};
use crate::dungeon::play::State;

/// How far the hero will go to rest.
pub(super) const REST_STEPS: u64 = 6;
/// How many times they will step in.
const REST_VISITS: f64 = 10.0;

/// The first step of a harmless way to a room that heals on every entry, if the hero is hurt.
pub(super) fn next_step(plan: &Plan, survey: &Survey, state: &State) -> Option<Direction> {
    let missing = f64::from(state.stats.health() - state.health);
    if !survey.has_lasting_healing || missing == 0.0 || survey.entry_damage(plan, state, state.room) > 0 {
        return None;
    }
    let heals = |room: RoomId| !plan.rooms[room].once && survey.rooms[room].effect * REST_VISITS >= missing;
    let is_harmless = |room| {
        state.visits.get(room).is_some_and(|visit| visit.left_alive.is_empty())
            && survey.entry_damage(plan, state, room) == 0
    };
    let (mut reached, mut next) = (vec![(state.room, None, 0)], 0);
    while let Some(&(room, first, steps)) = reached.get(next).filter(|&&(_, _, steps)| steps < REST_STEPS) {
        next += 1;
        for (direction, door) in plan.doors.of(room) {
            if door.one_way || !state.opens(door) || !is_harmless(door.to) {
                continue;
            }
            let first = first.or(Some(direction));
            if heals(door.to) {
                return first;
            }
            if reached.iter().all(|&(other, ..)| other != door.to) {
                reached.push((door.to, first, steps + 1));
            }
        }
    }
    None
}
