//! Which rooms a hero can reach, following keys and locks. Linear in the size of the dungeon.
//!
//! It takes every key that is reached to be brought back, so past one-way exits it may find too many rooms.

use alloc::vec;
use alloc::vec::Vec;

use crate::dungeon::model::{KeyId, KeySet, KeyWalk, Plan, RoomId};

/// A search that picks up every key it passes, and comes back to the doors that they open.
pub(crate) struct Explorer<'a> {
    plan: &'a Plan,
    /// Rooms that can be entered but never left.
    deadly: &'a dyn Fn(RoomId) -> bool,
    /// The keys taken in each room, if not simply those that it holds.
    taken: Option<&'a dyn Fn(RoomId) -> Vec<KeyId>>,
    pub reached: Vec<bool>,
    walk: KeyWalk,
}

impl<'a> Explorer<'a> {
    pub(crate) fn explore(plan: &'a Plan, deadly: &'a dyn Fn(RoomId) -> bool) -> Self {
        Self::explore_taking(plan, deadly, None)
    }

    pub(crate) fn explore_taking(
        plan: &'a Plan,
        deadly: &'a dyn Fn(RoomId) -> bool,
        taken: Option<&'a dyn Fn(RoomId) -> Vec<KeyId>>,
    ) -> Self {
        let walk = KeyWalk::new(plan.start, KeySet::new(&plan.doors, []));
        let mut explorer = Self { plan, deadly, taken, reached: vec![false; plan.rooms.len()], walk };
        explorer.spread(Vec::new(), |_| ());
        explorer
    }

    /// Goes on from some rooms, and tells of each that is reached for the first time.
    pub(crate) fn spread(&mut self, rooms: Vec<RoomId>, mut on_reaching: impl FnMut(RoomId)) {
        self.walk.rooms.extend(rooms);
        while let Some(room) = self.walk.rooms.next() {
            self.reached[room] = true;
            on_reaching(room);
            // The goal is a dead end too: the game is over before its exits can be used.
            let dead_end = room == self.plan.goal || (self.deadly)(room);
            // A hero who can flee can also bring a key out of a dead end.
            if !dead_end || self.plan.hero.escapes() > 0 {
                let keys = self.taken.map_or_else(|| self.plan.keys_in(room), |taken| taken(room));
                keys.into_iter().for_each(|key| self.walk.take(key));
            }
            self.plan.doors.of(room).filter(|_| !dead_end).for_each(|(_, door)| self.walk.try_door(door));
        }
    }

    /// Hands over the key of each lock that still hides a room, and returns the rooms to go on from.
    pub(crate) fn take_closed_doors(&mut self) -> Vec<(KeyId, Vec<RoomId>)> {
        let mut closed = Vec::from_iter(core::mem::take(&mut self.walk.locked));
        closed.retain(|(_, rooms)| rooms.iter().any(|room| !self.walk.rooms.has_seen(room)));
        closed.iter().for_each(|&(key, _)| self.walk.take(key));
        closed
    }
}
