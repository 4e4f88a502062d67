//! Checks for a dungeon with one-way exits, where a key that has been seen may be left behind for good.
//!
//! The order of rooms then matters, and the best order is NP-hard to find. So all of this has a limit on its effort,
//! and notes when that is reached.

use alloc::vec;
use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashSet;

use super::key_walk::{KeySet, KeyWalk, reachable};
use crate::dungeon::model::{Direction, Door, Exit, KeyId, Plan, RoomId, Walk};

/// Rooms passed and words of key sets copied: well under a second.
const EFFORT: usize = 12_000_000;

pub(super) struct OneWays<'a> {
    plan: &'a Plan,
    /// Those that each room holds.
    pub keys: Vec<Vec<KeyId>>,
    effort: usize,
    has_given_up: bool,
    /// The number of the last flood that each room was in; 0 if none.
    flooded: Vec<usize>,
    floods: usize,
}

impl<'a> OneWays<'a> {
    /// `None` if the dungeon has no one-way exit.
    pub(super) fn new(plan: &'a Plan) -> Option<Self> {
        let rooms = 0..plan.rooms.len();
        plan.rooms.iter().flat_map(|room| &room.exits).any(Exit::is_one_way).then(|| Self {
            plan,
            keys: rooms.clone().map(|room| plan.keys_in(room)).collect(),
            effort: EFFORT,
            has_given_up: false,
            flooded: vec![0; rooms.len()],
            floods: 0,
        })
    }

    /// The rooms that can be reached from the start. Call it first.
    pub(super) fn reached(&mut self) -> Option<Vec<bool>> {
        self.search(self.plan.start, KeySet::new(&self.plan.doors, []), false)?;
        Some(self.flooded.iter().map(|&flood| flood > 0).collect())
    }

    /// Keys that would open the way to the goal if the hero began with them, none of which could be done without.
    pub(super) fn keys_to_blame(&mut self) -> Vec<KeyId> {
        let mut blamed: Vec<_> = (0..self.plan.doors.locks.len()).collect();
        for key in 0..blamed.len() {
            let others = KeySet::new(&self.plan.doors, blamed.iter().copied().filter(|&other| other != key));
            match self.spend(blamed.len()).and_then(|()| self.search(self.plan.start, others, true)) {
                Some(true) => blamed.retain(|&other| other != key),
                Some(false) => {}
                None => break,
            }
        }
        blamed
    }

    /// Whether some question has gone unanswered for lack of effort.
    pub(super) fn has_given_up(&self) -> bool {
        self.has_given_up
    }

    fn spend(&mut self, steps: usize) -> Option<()> {
        self.has_given_up |= steps > self.effort;
        self.effort = self.effort.checked_sub(steps)?;
        Some(())
    }

    /// For each key, the rooms that may be reached without it.
    pub(super) fn reach_without_each_key(&mut self) -> Option<Vec<Vec<bool>>> {
        let locks = self.plan.doors.locks.len();
        let size = self.plan.rooms.len() + self.keys.iter().map(Vec::len).sum::<usize>();
        self.spend(locks.saturating_mul(size))?;
        let without = |missing| {
            let taken =
                |room: RoomId| self.keys[room].iter().copied().filter(|&key| key != missing).collect();
            reachable(self.plan, |_| false, taken)
        };
        Some((0..locks).map(without).collect())
    }

    /// Whether the goal can be reached from a room with some keys; `None` if the effort runs out.
    pub(super) fn search(&mut self, from: RoomId, held: KeySet, stops_at_goal: bool) -> Option<bool> {
        let first_flood = self.floods + 1;
        // Depth first, unlike a `Walk`: one way to the goal is enough, and the sets of keys may be past counting.
        let mut tried = HashSet::<_, FixedState>::default();
        let mut open = vec![(from, held)];
        while let Some((room, held)) = open.pop() {
            let (held, mut onward) = self.flood(room, held)?;
            if stops_at_goal && self.flooded[self.plan.goal] >= first_flood {
                break;
            }
            onward.retain(|&door| held.opens(door) && self.flooded[door.to] != self.floods);
            for door in onward {
                self.spend(8 + held.words())?;
                if tried.insert((door.to, held.clone())) {
                    open.push((door.to, held.clone()));
                }
            }
        }
        Some(self.flooded[self.plan.goal] >= first_flood)
    }

    /// Takes every key that can be fetched from a room and brought back, and finds the doors with no way back.
    fn flood(&mut self, from: RoomId, held: KeySet) -> Option<(KeySet, Vec<Door>)> {
        self.floods += 1;
        let (mut walk, mut onward) = (KeyWalk::new(from, held), Vec::new());
        while let Some(room) = walk.rooms.next() {
            self.spend(self.keys[room].len() + self.plan.doors.of(room).count().max(1))?;
            self.flooded[room] = self.floods;
            if room == self.plan.goal {
                continue;
            }
            self.keys[room].iter().for_each(|&key| walk.take(key));
            for (direction, door) in self.plan.doors.of(room) {
                if self.has_way_back(room, direction, door) { walk.try_door(door) } else { onward.push(door) }
            }
        }
        Some((walk.held, onward))
    }

    fn has_way_back(&self, room: RoomId, direction: Direction, door: Door) -> bool {
        let back = self.plan.doors.get(door.to, direction.opposite());
        back.is_some_and(|back| back.to == room && back.key == door.key)
    }
}

/// For each room, whether exits lead from it to the goal: only unlocked ones, or any.
pub(super) fn leads_to_goal(plan: &Plan, through_locks: bool) -> Vec<bool> {
    let mut sources = vec![Vec::new(); plan.rooms.len()];
    for room in 0..plan.rooms.len() {
        let doors = plan.doors.of(room).filter(|(_, door)| through_locks || door.key.is_none());
        doors.for_each(|(_, door)| sources[door.to].push(room));
    }
    let mut leads = vec![false; plan.rooms.len()];
    Walk::new([plan.goal]).along(|&room| sources[room].iter().copied()).for_each(|room| leads[room] = true);
    leads
}
