//! Which rooms a hero can reach, following keys and locks. Linear in the size of the dungeon.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::doors::KeyId;
use super::plan::{Plan, RoomId};
use crate::fault::{Fault, Findings, Place};
use crate::text::Quoted;

/// A search that picks up every key it passes, and comes back to the doors that they open.
pub(crate) struct Explorer<'a> {
    plan: &'a Plan,
    /// Rooms that can be entered but never left.
    deadly: &'a dyn Fn(RoomId) -> bool,
    /// The keys taken in each room, if not simply those that it holds.
    taken: Option<&'a dyn Fn(RoomId) -> Vec<KeyId>>,
    pub reached: Vec<bool>,
    held: Vec<bool>,
    found: Vec<bool>,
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
                if !dead_end {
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
    fn force_a_lock(&mut self) -> Option<KeyId> {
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

/// Reports a goal or a room that cannot be reached, and the keys that are to blame.
pub(crate) fn check(plan: &Plan, goal_source: Option<Place>, findings: &mut Findings) {
    let id = |room: RoomId| Quoted(&plan.rooms[room].id);
    let mut explorer = Explorer::explore(plan, &|_| false);
    let reached = explorer.reached.clone();

    let mut blamed = Vec::new();
    loop {
        let blocks_goal = !explorer.reached[plan.goal];
        let Some(key) = explorer.force_a_lock() else { break };
        let lock = &plan.doors.locks[key];
        let why = if explorer.found[key] {
            "behind its own door"
        } else {
            "which cannot be reached before its door"
        };
        let message = format!("the key {} lies in {}, {why}", Quoted(&lock.key.name), id(lock.room));
        if blocks_goal && blamed.len() < 3 {
            blamed.push(message.clone());
        }
        let fault = if blocks_goal { Fault::error } else { Fault::warning };
        findings.add(fault(lock.key.source.0, message));
    }

    if !reached[plan.goal] {
        let why = if explorer.reached[plan.goal] { blamed.join("; ") } else { "no exits lead there".into() };
        let message = format!("the goal {} cannot be reached from {}: {why}", id(plan.goal), id(plan.start));
        findings.error(goal_source, message);
    }
    for room in (0..plan.rooms.len()).filter(|&room| !reached[room] && room != plan.goal) {
        let past_goal = reached[plan.goal] && plan.doors.of(room).any(|(_, door)| door.to == plan.goal);
        let why = if past_goal { ": it lies past the goal, where the game ends" } else { "" };
        let message = format!("room {} cannot be reached{why}", id(room));
        findings.add(Fault::warning(plan.rooms[room].source.0, message));
    }
}
