//! Which rooms a hero can reach, following keys and locks. Linear in the size of the dungeon.
//!
//! It takes every key that is reached to be brought back, so past one-way exits it may find too many rooms.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

use super::doors::KeyId;
use super::plan::Plan;
use super::room::RoomId;

/// A search that picks up every key it passes, and comes back to the doors that they open.
pub(crate) struct Explorer<'a> {
    plan: &'a Plan,
    /// Rooms that can be entered but never left.
    deadly: &'a dyn Fn(RoomId) -> bool,
    /// The keys taken in each room, if not simply those that it holds.
    taken: Option<&'a dyn Fn(RoomId) -> Vec<KeyId>>,
    pub reached: Vec<bool>,
    held: Vec<bool>,
    pub found: Vec<bool>,
    /// For each key, the rooms behind the doors that have been seen and need it.
    behind: Vec<Vec<RoomId>>,
    /// The keys that some door has asked for, in that order.
    wanted: VecDeque<KeyId>,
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
            found: vec![false; keys],
            behind: vec![Vec::new(); keys],
            wanted: VecDeque::new(),
        };
        explorer.spread(vec![plan.start]);
        explorer
    }

    fn spread(&mut self, mut open: Vec<RoomId>) {
        while let Some(room) = open.pop() {
            if core::mem::replace(&mut self.reached[room], true) {
                continue;
            }
            // The goal is a dead end too: the game is over before its exits can be used.
            let dead_end = room == self.plan.goal || (self.deadly)(room);
            for key in self.taken.map_or_else(|| self.plan.keys_in(room), |taken| taken(room)) {
                self.found[key] = true;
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
                        self.wanted.push_back(key);
                    }
                    _ => open.push(door.to),
                }
            }
        }
    }

    /// Opens the first lock that still hides a room, goes on from there, and returns its key.
    pub(super) fn force_a_lock(&mut self) -> Option<KeyId> {
        loop {
            let key = self.wanted.pop_front()?;
            self.behind[key].retain(|&room| !self.reached[room]);
            if !self.behind[key].is_empty() {
                self.held[key] = true;
                let rooms = core::mem::take(&mut self.behind[key]);
                self.spread(rooms);
                return Some(key);
            }
        }
    }
}
