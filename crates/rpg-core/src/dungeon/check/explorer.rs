//! Which rooms a hero can reach, following keys and locks. Linear in the size of the dungeon.
//!
//! It takes every key that is reached to be brought back, so past one-way exits it may find too many rooms.

use alloc::vec;
use alloc::vec::Vec;

use crate::dungeon::model::{KeyId, Plan, RoomId};

/// A search that picks up every key it passes, and comes back to the doors that they open.
pub(crate) struct Explorer<'a> {
    plan: &'a Plan,
    /// Rooms that can be entered but never left.
    deadly: &'a dyn Fn(RoomId) -> bool,
    /// The keys taken in each room, if not simply those that it holds.
    taken: Option<&'a dyn Fn(RoomId) -> Vec<KeyId>>,
    pub reached: Vec<bool>,
    held: Vec<bool>,
    /// For each key, the rooms behind the doors that have been seen and need it.
    behind: Vec<Vec<RoomId>>,
    /// The keys that some door has asked for, in that order.
    wanted: Vec<KeyId>,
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
        let keys = plan.doors.locks.len();
        let mut explorer = Self {
            plan,
            deadly,
            taken,
            reached: vec![false; plan.rooms.len()],
            held: vec![false; keys],
            behind: vec![Vec::new(); keys],
            wanted: Vec::new(),
        };
        explorer.spread(vec![plan.start], |_| ());
        explorer
    }

    /// Goes on from some rooms, and tells of each that is reached for the first time.
    pub(crate) fn spread(&mut self, mut open: Vec<RoomId>, mut on_reaching: impl FnMut(RoomId)) {
        while let Some(room) = open.pop() {
            if core::mem::replace(&mut self.reached[room], true) {
                continue;
            }
            on_reaching(room);
            // The goal is a dead end too: the game is over before its exits can be used.
            let dead_end = room == self.plan.goal || (self.deadly)(room);
            for key in self.taken.map_or_else(|| self.plan.keys_in(room), |taken| taken(room)) {
                // A hero who can flee can also bring a key out of a dead end.
                if !dead_end || self.plan.hero.escapes() > 0 {
                    self.held[key] = true;
                    open.append(&mut self.behind[key]);
                }
            }
            for (_, door) in self.plan.doors.of(room).filter(|_| !dead_end) {
                match door.key {
                    Some(key) if !self.held[key] => {
                        self.behind[key].push(door.to);
                        self.wanted.push(key);
                    }
                    _ => open.push(door.to),
                }
            }
        }
    }

    /// Hands over the key of each lock that still hides a room, and returns the rooms to go on from.
    pub(crate) fn take_closed_doors(&mut self) -> Vec<(KeyId, Vec<RoomId>)> {
        let mut closed = Vec::new();
        for key in core::mem::take(&mut self.wanted) {
            let mut rooms = core::mem::take(&mut self.behind[key]);
            rooms.retain(|&room| !self.reached[room]);
            if !rooms.is_empty() {
                self.held[key] = true;
                closed.push((key, rooms));
            }
        }
        closed
    }
}
