//! The keys that the hero can never get, and which of them keep the hero from the goal.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::key_walk::{KeySet, KeyWalk};
use crate::dungeon::model::{KeyId, Plan, RoomId, Walk};
use crate::text::Quoted;

/// A key whose door the hero comes to with no way to get it.
pub(super) struct MissingKey {
    pub key: KeyId,
    pub message: String,
    /// Whether its door is on a way to the goal, or to another key that is.
    pub blocks_goal: bool,
}

/// How a room is reached once missing keys are handed out.
#[derive(Clone, Copy)]
struct Behind {
    key: KeyId,
    /// From 1. Each round opens every door that has stopped the hero so far.
    round: usize,
}

/// Walks from the start, and is handed the key of each lock that stops it, until no lock hides a room.
pub(super) fn missing_keys(plan: &Plan) -> Vec<MissingKey> {
    let mut walk = KeyWalk::new(plan.start, KeySet::new(&plan.doors, []));
    let (mut behind, mut holders) = (vec![None; plan.rooms.len()], vec![Vec::new(); plan.doors.locks.len()]);
    let mut spread = |walk: &mut KeyWalk, how: Option<Behind>| {
        while let Some(room) = walk.rooms.next() {
            let keys = plan.keys_in(room);
            keys.iter().for_each(|&key| holders[key].push(room));
            behind[room] = how;
            walk.pass(plan, room, keys, false);
        }
    };
    spread(&mut walk, None);
    let mut missing = Vec::new();
    for round in 1.. {
        let mut closed = core::mem::take(&mut walk.locked);
        closed.retain(|_, rooms| rooms.iter().any(|room| !walk.rooms.has_seen(room)));
        if closed.is_empty() {
            break;
        }
        // All at once: opened one by one, the first door would hand over the key of the second and hide the circle.
        closed.keys().for_each(|&key| walk.take(key));
        for (key, rooms) in closed {
            missing.push(key);
            walk.rooms.extend(rooms);
            spread(&mut walk, Some(Behind { key, round }));
        }
    }

    let needed = needed_for_goal(plan, &behind, &holders);
    let explain = |key: KeyId| {
        let name = |key: KeyId| Quoted(&plan.doors.locks[key].key.name);
        let room = holders[key].iter().min().copied().unwrap_or(plan.doors.locks[key].room);
        let why = match behind[room] {
            Some(door) if door.key == key => "behind its own door".into(),
            Some(door) => format!("behind a door that needs {}", name(door.key)),
            None => "which cannot be reached before its door".into(),
        };
        let message = format!("the key {} lies in {}, {why}", name(key), Quoted(&plan.rooms[room].id));
        MissingKey { key, message, blocks_goal: needed[key] }
    };
    missing.into_iter().map(explain).collect()
}

/// For each key, whether a way back from the goal meets its door. The way goes on from each room that holds such a
/// key, and never into a later round, where only side rooms lie.
fn needed_for_goal(plan: &Plan, behind: &[Option<Behind>], holders: &[Vec<RoomId>]) -> Vec<bool> {
    let round = |room: RoomId| behind[room].map_or(0, |door| door.round);
    let mut ways_in = vec![Vec::new(); plan.rooms.len()];
    for from in (0..plan.rooms.len()).filter(|&room| room != plan.goal) {
        for (_, door) in plan.doors.of(from).filter(|(_, door)| round(door.to) >= round(from).max(1)) {
            ways_in[door.to].push((from, door.key));
        }
    }
    let (mut needed, mut walk) = (vec![false; holders.len()], Walk::new([plan.goal]));
    while let Some(room) = walk.next() {
        for &(from, key) in &ways_in[room] {
            walk.extend([from]);
            let key = key.filter(|&key| !core::mem::replace(&mut needed[key], true));
            if let Some(key) = key.filter(|&key| holders[key].iter().all(|&room| round(room) > 0)) {
                walk.extend(holders[key].iter().copied());
            }
        }
    }
    needed
}
