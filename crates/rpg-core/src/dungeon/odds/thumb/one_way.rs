//! Whether a one-way exit leaves a way to the goal.

use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use crate::dungeon::check::{can_finish, leads_to_goal};
use crate::dungeon::model::{Plan, RoomId};
use crate::dungeon::play::State;
use crate::paged::PagedMap;

#[derive(Default)]
pub(super) struct OneWayCheck {
    needs_no_key: Vec<bool>,
    keys: PagedMap<()>,
    /// For those keys, by the room arrived in.
    answers: HashMap<RoomId, bool, FixedState>,
}

impl OneWayCheck {
    pub(super) fn is_safe(&mut self, plan: &Plan, state: &State, to: RoomId) -> bool {
        if self.needs_no_key.is_empty() {
            self.needs_no_key = leads_to_goal(plan, false);
        }
        if self.needs_no_key[to] || plan.doors.locks.is_empty() {
            return self.needs_no_key[to];
        }
        if self.keys != state.keys {
            self.keys.clone_from(&state.keys);
            self.answers.clear();
        }
        *self.answers.entry(to).or_insert_with(|| can_finish(plan, to, state.keys.keys()).unwrap_or(true))
    }
}
