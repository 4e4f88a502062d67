//! A rush: the shortest way to the goal.

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::vec::Vec;

use crate::dungeon::{Act, Direction, Door, ItemId, Plan, ResolvedCommand, RoomId, State};

/// The pairs of room and key ring that the exact search may visit. The best order of many keys is NP-hard to find.
const MOST_STATES: usize = 300_000;

type Stride = (Direction, Door);

pub(super) fn choose(plan: &Plan, state: &State, route: &mut &[Direction]) -> Option<ResolvedCommand> {
    let is_new_key = |&slot: &usize| {
        plan.key(state.item(plan, ItemId { room: state.room, slot }))
            .is_some_and(|key| !state.keys.contains(&key))
    };
    match state.opponent {
        Some(opponent) => Some(ResolvedCommand::Fight(Act::Attack, opponent.at)),
        None if !state.monsters.is_empty() => Some(ResolvedCommand::Fight(Act::Attack, 0)),
        None => state.floor().iter().position(is_new_key).map(ResolvedCommand::Take).or_else(|| match state
            .known_door(plan, *route.first()?)
        {
            Some(_) => route.split_off_first().copied().map(ResolvedCommand::Go),
            None => Some(ResolvedCommand::Search),
        }),
    }
}

/// The doors to the goal, for a hero who takes each key that they pass.
pub(super) fn route(plan: &Plan, state: &State) -> Vec<Direction> {
    let keys: Vec<Vec<usize>> = (0..plan.rooms.len()).map(|room| plan.keys_in(room)).collect();
    let route = exact(plan, state, &keys).unwrap_or_else(|| key_by_key(plan, state, &keys));
    route.into_iter().map(|(direction, _)| direction).collect()
}

fn exact(plan: &Plan, state: &State, keys: &[Vec<usize>]) -> Option<Vec<Stride>> {
    (plan.doors.locks.len() <= u64::BITS as usize).then_some(())?;
    let add = |ring: u64, key: &usize| ring | 1 << key;
    let start = (state.room, keys[state.room].iter().chain(&state.keys).fold(0, add));
    let through = |(_, ring): (RoomId, u64), door: Door| {
        door.key
            .is_none_or(|key| ring >> key & 1 == 1)
            .then(|| (door.to, keys[door.to].iter().fold(ring, add)))
    };
    search(plan, start, |(room, _)| room, through, |room| room == plan.goal)
}

/// Makes for the nearest new key, again and again, until the goal is nearer than any.
fn key_by_key(plan: &Plan, state: &State, keys: &[Vec<usize>]) -> Vec<Stride> {
    let (mut route, mut room, mut ring): (Vec<Stride>, _, BTreeSet<_>) =
        (Vec::new(), state.room, state.keys.clone());
    while room != plan.goal {
        ring.extend(&keys[room]);
        let through = |_, door: Door| door.key.is_none_or(|key| ring.contains(&key)).then_some(door.to);
        let wanted = |room: RoomId| room == plan.goal || keys[room].iter().any(|key| !ring.contains(key));
        let Some(leg) = search(plan, room, |room| room, through, wanted) else { break };
        room = leg.last().map_or(plan.goal, |(_, door)| door.to);
        route.extend(leg);
    }
    route
}

/// Breadth first, over states that each have a room.
fn search<S: Copy + Ord>(
    plan: &Plan,
    start: S,
    room: impl Fn(S) -> RoomId,
    through: impl Fn(S, Door) -> Option<S>,
    wanted: impl Fn(RoomId) -> bool,
) -> Option<Vec<Stride>> {
    let mut came = BTreeMap::<S, (S, Stride)>::new();
    let mut open = VecDeque::from([start]);
    while let Some(state) = open.pop_front().filter(|_| came.len() <= MOST_STATES) {
        if wanted(room(state)) {
            let back = core::iter::successors(came.get(&state), |(from, _)| came.get(from));
            let mut doors: Vec<_> = back.map(|&(_, door)| door).collect();
            doors.reverse();
            return Some(doors);
        }
        for (direction, door) in plan.doors.of(room(state)) {
            if let Some(next) = through(state, door).filter(|next| *next != start && !came.contains_key(next))
            {
                came.insert(next, (state, (direction, door)));
                open.push_back(next);
            }
        }
    }
    None
}
