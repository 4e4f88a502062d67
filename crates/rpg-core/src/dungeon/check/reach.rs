//! Reporting what cannot be reached.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::key_walk::reachable;
use super::missing_keys::missing_keys;
use super::one_way::{OneWays, leads_to_goal};
use super::traps;
use crate::dungeon::model::{Plan, RoomId};
use crate::fault::{Fault, Findings, Place};
use crate::text::Quoted;

const GAVE_UP: &str = "the check of one-way exits gave up at its limit of 12,000,000 steps, so it may have missed a \
                       goal that is out of reach, or an exit that strands the hero";

/// Reports a goal or a room that cannot be reached, and the keys that are to blame.
pub(super) fn check(plan: &Plan, goal_source: Option<Place>, findings: &mut Findings) {
    let id = |room: RoomId| Quoted(&plan.rooms[room].id);
    let mut reached = reachable(plan, |_| false, |room| plan.keys_in(room));

    let mut blamed = Vec::new();
    for missing in missing_keys(plan) {
        let fault = if missing.blocks_goal { Fault::error } else { Fault::warning };
        findings.add(fault(plan.doors.locks[missing.key].key.source.0, &missing.message));
        blamed.extend(missing.blocks_goal.then_some(missing.message));
    }

    if !reached[plan.goal] {
        let why = if leads_to_goal(plan, true)[plan.start] {
            summary(&blamed)
        } else {
            "no exits lead there".into()
        };
        let message = format!("the goal {} cannot be reached from {}: {why}", id(plan.goal), id(plan.start));
        findings.error(goal_source, message);
    } else if let Some(mut one_ways) = OneWays::new(plan) {
        reached = one_ways.reached().unwrap_or(reached);
        if reached[plan.goal] {
            traps::warn(plan, &mut one_ways, &reached, findings);
        } else {
            let locks = one_ways.keys_to_blame().into_iter().map(|key| &plan.doors.locks[key]);
            let keys: Vec<_> =
                locks.map(|lock| format!("{} from {}", Quoted(&lock.key.name), id(lock.room))).collect();
            let message = format!(
                "the goal {} cannot be reached from {}: one-way exits keep the hero from also bringing the key {}",
                id(plan.goal),
                id(plan.start),
                keys.join(", and the key ")
            );
            findings.error(goal_source, message);
        }
        if one_ways.has_given_up() {
            findings.add(Fault::warning(goal_source, GAVE_UP));
        }
    }
    for room in (0..plan.rooms.len()).filter(|&room| !reached[room] && room != plan.goal) {
        let past_goal = reached[plan.goal] && plan.doors.of(room).any(|(_, door)| door.to == plan.goal);
        let why = if past_goal { ": it lies past the goal, where the game ends" } else { "" };
        let message = format!("room {} cannot be reached{why}", id(room));
        findings.add(Fault::warning(plan.rooms[room].source.0, message));
    }
}

/// Each key also has an error of its own, so a long list is cut short.
fn summary(blamed: &[String]) -> String {
    const MOST: usize = 10;
    match blamed.split_at_checked(MOST) {
        Some((first, rest)) if !rest.is_empty() => format!("{}; and {} more", first.join("; "), rest.len()),
        _ => blamed.join("; "),
    }
}
