//! A rush: the shortest way to the goal.

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::vec;
use alloc::vec::Vec;

use crate::Status;
use crate::combat::Action;
use crate::dice::SeededDice;
use crate::dungeon::model::{Direction, Door, Plan};
use crate::dungeon::play::{ItemId, ResolvedCommand, Run, State};
use crate::game::Log;

/// The pairs of room and key ring that the exact search may visit. The best order of many keys is NP-hard to find.
const MOST_STATES: usize = 300_000;

fn is_new_key(plan: &Plan, state: &State, slot: usize) -> bool {
    plan.key(state.item(plan, ItemId { room: state.room, slot }))
        .is_some_and(|key| !state.variables.contains(key))
}

/// The next command.
pub(super) fn advise(plan: &Plan, state: &State) -> Option<ResolvedCommand> {
    let key = state.floor().iter().position(|&slot| is_new_key(plan, state, slot));
    match key.filter(|_| state.monsters.is_empty()) {
        Some(at) => Some(ResolvedCommand::Take(alloc::vec![at])),
        None => fight_or_walk(plan, state, &mut &route(plan, state, 1)[..]),
    }
}

/// Plays as [`advise`] does, and returns the turns that it took. A room's keys are taken in one pass, and only once.
pub(super) fn play(
    plan: &Plan,
    state: &mut State,
    mut route: &[Direction],
    limit: u64,
    mut goes_on: impl FnMut(&State) -> bool,
    dice: &mut SeededDice,
) -> u64 {
    const FEW: usize = 8;
    let (mut turns, mut searched, log) = (0, BTreeSet::new(), &mut Log::discarded());
    while turns < limit && state.status(plan) == Status::Playing && goes_on(state) {
        let items = if state.monsters.is_empty() { state.floor().len() } else { 0 };
        if items > 0 && (items <= FEW || searched.insert(state.room)) {
            state.take_each(&mut Run::new(plan, dice, log), |state, slot| {
                let is_taken = turns < limit && is_new_key(plan, state, slot);
                turns += u64::from(is_taken);
                is_taken
            });
        }
        let Some(command) = fight_or_walk(plan, state, &mut route).filter(|_| turns < limit) else { break };
        state.execute(plan, command, dice, log);
        turns += 1;
    }
    turns
}

/// The plain attack, on the monster being fought or else the first.
#[inline]
pub(super) fn blow(plan: &Plan, state: &State) -> Option<ResolvedCommand> {
    let at = state.opponent().unwrap_or(0);
    if plan.is_tabletop() {
        state.plain_blow(plan, at)
    } else {
        Some(ResolvedCommand::Fight(Action::Attack, at))
    }
}

fn fight_or_walk(plan: &Plan, state: &State, route: &mut &[Direction]) -> Option<ResolvedCommand> {
    if !state.monsters.is_empty() {
        return blow(plan, state);
    }
    match state.known_door(plan, *route.first()?) {
        Some(_) => route.split_off_first().copied().map(ResolvedCommand::Go),
        None => Some(ResolvedCommand::Search),
    }
}

/// The doors to the goal, for a hero who takes each key that they pass. It may stop once it has `enough`: a way
/// that goes back and forth for every key can be longer than any game is played.
pub(super) fn route(plan: &Plan, state: &State, enough: u64) -> Vec<Direction> {
    let keys: Vec<Vec<usize>> = (0..plan.rooms.len()).map(|room| plan.keys_in(room)).collect();
    exact(plan, state, &keys).unwrap_or_else(|| key_by_key(plan, state, keys, enough))
}

fn exact(plan: &Plan, state: &State, keys: &[Vec<usize>]) -> Option<Vec<Direction>> {
    (plan.doors.locks.len() <= u64::BITS as usize).then_some(())?;
    let add = |ring: u64, key: usize| ring | 1 << key;
    let rings: Vec<u64> = keys.iter().map(|keys| keys.iter().copied().fold(0, add)).collect();
    let through = |ring: u64, door: Door| {
        door.key.is_none_or(|key| ring >> key & 1 == 1).then(|| (door.to, ring | rings[door.to]))
    };
    let start = (state.room, state.keys(plan).fold(rings[state.room], add));
    let (mut came, mut open) = (BTreeMap::from([(start, None)]), VecDeque::from([start]));
    while let Some(here @ (room, ring)) = open.pop_front().filter(|_| came.len() <= MOST_STATES) {
        if room == plan.goal {
            let mut route = Vec::new();
            retrace(here, |place| came[&place], &mut route);
            return Some(route);
        }
        for (direction, door) in plan.doors.of(room) {
            if let Some(next) = through(ring, door).filter(|next| !came.contains_key(next)) {
                came.insert(next, Some((here, direction)));
                open.push_back(next);
            }
        }
    }
    None
}

/// Makes for the nearest new key, again and again, until the goal is nearer than any.
fn key_by_key(plan: &Plan, state: &State, mut keys: Vec<Vec<usize>>, enough: u64) -> Vec<Direction> {
    let mut held = vec![false; plan.doors.locks.len()];
    state.keys(plan).for_each(|key| held[key] = true);
    let (mut route, mut room) = (Vec::new(), state.room);
    // For each room, the last leg whose search reached it, and the way in.
    let mut came = vec![(0_usize, None); plan.rooms.len()];
    let mut open = VecDeque::new();
    for leg in 1.. {
        keys[room].drain(..).for_each(|key| held[key] = true);
        if room == plan.goal || route.len() as u64 >= enough {
            break;
        }
        came[room] = (leg, None);
        open.clear();
        loop {
            while keys[room].pop_if(|key| held[*key]).is_some() {}
            if room == plan.goal || !keys[room].is_empty() {
                break;
            }
            for (direction, door) in plan.doors.of(room) {
                if came[door.to].0 != leg && door.key.is_none_or(|key| held[key]) {
                    came[door.to] = (leg, Some((room, direction)));
                    open.push_back(door.to);
                }
            }
            let Some(next) = open.pop_front() else { return route };
            room = next;
        }
        retrace(room, |room| came[room].1, &mut route);
    }
    route
}

/// Adds the doors of a search's way to a place.
fn retrace<P: Copy>(to: P, came: impl Fn(P) -> Option<(P, Direction)>, route: &mut Vec<Direction>) {
    let before = route.len();
    route.extend(core::iter::successors(came(to), |&(from, _)| came(from)).map(|(_, direction)| direction));
    route[before..].reverse();
}
