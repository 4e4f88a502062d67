//! Which rooms a hero can reach, following keys and locks. Linear in the size of the dungeon.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use crate::dungeon::model::{Door, Doors, KeyId, Plan, RoomId, Walk};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct KeySet(Vec<u64>);

impl KeySet {
    pub(super) fn new(doors: &Doors, keys: impl IntoIterator<Item = KeyId>) -> Self {
        let mut held = Self(vec![0; doors.locks.len().div_ceil(64)]);
        keys.into_iter().for_each(|key| held.add(key));
        held
    }

    pub(super) fn add(&mut self, key: KeyId) {
        self.0[key / 64] |= 1 << (key % 64);
    }

    pub(super) fn opens(&self, door: Door) -> bool {
        door.key.is_none_or(|key| self.0[key / 64] >> (key % 64) & 1 == 1)
    }

    /// The words that it takes to copy.
    pub(super) fn words(&self) -> usize {
        self.0.len()
    }
}

/// A walk that picks up keys, and comes back to the doors that they open.
pub(super) struct KeyWalk {
    pub rooms: Walk,
    pub held: KeySet,
    /// For each key that is not held, the rooms behind the doors that have been tried.
    pub locked: BTreeMap<KeyId, Vec<RoomId>>,
}

impl KeyWalk {
    pub(super) fn new(start: RoomId, held: KeySet) -> Self {
        Self { rooms: Walk::new([start]), held, locked: BTreeMap::new() }
    }

    pub(super) fn take(&mut self, key: KeyId) {
        self.held.add(key);
        self.rooms.extend(self.locked.remove(&key).unwrap_or_default());
    }

    /// Goes through a door now, or once its key is taken.
    pub(super) fn try_door(&mut self, door: Door) {
        match door.key.filter(|_| !self.held.opens(door)) {
            Some(key) => self.locked.entry(key).or_default().push(door.to),
            None => self.rooms.extend([door.to]),
        }
    }

    /// Takes a room's keys, and tries its doors. A deadly room can be entered but never left.
    pub(super) fn pass(&mut self, plan: &Plan, room: RoomId, keys: Vec<KeyId>, is_deadly: bool) {
        // The goal is a dead end too: the game is over before its exits can be used.
        let is_dead_end = room == plan.goal || is_deadly;
        // A hero who can flee can also bring a key out of a dead end.
        if !is_dead_end || plan.hero.escapes() > 0 {
            keys.into_iter().for_each(|key| self.take(key));
        }
        plan.doors.of(room).filter(|_| !is_dead_end).for_each(|(_, door)| self.try_door(door));
    }
}

/// For each room, whether it can be reached from the start with the keys `taken` in each.
///
/// Every key that is reached is taken to be brought back, so past one-way exits it may find too many rooms.
pub(crate) fn reachable(
    plan: &Plan,
    is_deadly: impl Fn(RoomId) -> bool,
    taken: impl Fn(RoomId) -> Vec<KeyId>,
) -> Vec<bool> {
    let mut walk = KeyWalk::new(plan.start, KeySet::new(&plan.doors, []));
    let mut reached = vec![false; plan.rooms.len()];
    while let Some(room) = walk.rooms.next() {
        reached[room] = true;
        walk.pass(plan, room, taken(room), is_deadly(room));
    }
    reached
}
