//! Reporting what cannot be reached.

use alloc::format;
use alloc::vec::Vec;

use super::explorer::Explorer;
use super::one_way::OneWays;
use super::plan::Plan;
use super::room::RoomId;
use crate::fault::{Fault, Findings, Place};
use crate::text::Quoted;

/// Reports a goal or a room that cannot be reached, and the keys that are to blame.
pub(crate) fn check(plan: &Plan, goal_source: Option<Place>, findings: &mut Findings) {
    let id = |room: RoomId| Quoted(&plan.rooms[room].id);
    let mut explorer = Explorer::explore(plan, &|_| false);
    let mut reached = explorer.reached.clone();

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
    } else if let Some(mut one_ways) = OneWays::new(plan) {
        reached = one_ways.reached().unwrap_or(reached);
        if reached[plan.goal] {
            one_ways.warn_of_traps(&reached, findings);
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
    }
    for room in (0..plan.rooms.len()).filter(|&room| !reached[room] && room != plan.goal) {
        let past_goal = reached[plan.goal] && plan.doors.of(room).any(|(_, door)| door.to == plan.goal);
        let why = if past_goal { ": it lies past the goal, where the game ends" } else { "" };
        let message = format!("room {} cannot be reached{why}", id(room));
        findings.add(Fault::warning(plan.rooms[room].source.0, message));
    }
}
