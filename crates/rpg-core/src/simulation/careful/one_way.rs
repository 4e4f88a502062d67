//! Whether a one-way exit leaves a way to the goal.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use crate::dungeon::{Plan, RoomId, State, can_finish, leads_to_goal};

#[derive(Default)]
pub(super) struct OneWayCheck {
    needs_no_key: Vec<bool>,
    /// By the keys held, and then by the room arrived in.
    answers: BTreeMap<BTreeSet<usize>, BTreeMap<RoomId, bool>>,
}

impl OneWayCheck {
    pub(super) fn is_safe(&mut self, plan: &Plan, state: &State, to: RoomId) -> bool {
        if self.needs_no_key.is_empty() {
            self.needs_no_key = leads_to_goal(plan, false);
        }
        if self.needs_no_key[to] || plan.doors.locks.is_empty() {
            return self.needs_no_key[to];
        }
        let answers = self.answers.entry(state.keys.clone()).or_default();
        *answers.entry(to).or_insert_with(|| can_finish(plan, to, state.keys.iter().copied()).unwrap_or(true))
    }
}
