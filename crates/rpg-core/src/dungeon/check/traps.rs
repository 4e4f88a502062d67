//! Warning of one-way exits that can leave the hero with no way to the goal.

use alloc::vec::Vec;
use alloc::{format, vec};
use core::cell::OnceCell;

use super::key_walk::KeySet;
use super::one_way::{OneWays, leads_to_goal};
use crate::dungeon::model::{Door, KeyId, Plan, Walk};
use crate::fault::{Fault, Findings};
use crate::text::Quoted;

/// Words of key sets that may be copied in listing every way to play.
const MOST_COPIES: usize = 300_000;

pub(super) fn warn(plan: &Plan, one_ways: &mut OneWays<'_>, reached: &[bool], findings: &mut Findings) {
    let (needs_no_key, has_a_way) = (leads_to_goal(plan, false), leads_to_goal(plan, true));
    let (without_each_key, key_sets) = (OnceCell::new(), OnceCell::new());
    for from in (0..plan.rooms.len()).filter(|&room| reached[room] && room != plan.goal && has_a_way[room]) {
        for (exit, (_, door)) in plan.rooms[from].exits.iter().zip(plan.doors.of(from)) {
            if !door.one_way || !reached[door.to] || needs_no_key[door.to] {
                continue;
            }
            // A quick test first, with only the keys that every way here takes. A real hero may need more.
            if has_a_way[door.to] {
                let Some(without) = without_each_key.get_or_init(|| one_ways.reach_without_each_key()) else {
                    continue;
                };
                let needed = (0..without.len()).filter(|&key| !without[key][from]).chain(door.key);
                if one_ways.search(door.to, KeySet::new(&plan.doors, needed), true) != Some(false) {
                    continue;
                }
            }
            let is_trap = if has_a_way[door.to] || door.key.is_some() {
                let sets = key_sets.get_or_init(|| key_sets_by_room(plan, &one_ways.keys));
                sets.as_ref().and_then(|sets| strands_any(one_ways, door, &sets[from]))
            } else {
                Some(true)
            };
            let can = match is_trap {
                Some(false) => continue,
                Some(true) => "can",
                None => "might",
            };
            let [from, to] = [from, door.to].map(|room| Quoted(&plan.rooms[room].id));
            let why = if has_a_way[door.to] { ", if a key was left behind" } else { "" };
            let message = format!(
                "the one-way exit {} of {from} {can} leave the hero in {to} with no way to the goal{why}",
                exit.direction
            );
            findings.add(Fault::warning(exit.to.source.0, message));
        }
    }
}

/// Whether a door strands a hero who has one of these sets of keys; `None` if the effort runs out.
fn strands_any(one_ways: &mut OneWays<'_>, door: Door, sets: &[KeySet]) -> Option<bool> {
    for held in sets.iter().filter(|held| held.opens(door)) {
        if !one_ways.search(door.to, held.clone(), true)? {
            return Some(true);
        }
    }
    Some(false)
}

/// For each room, every set of keys that the hero can have there; `None` if there are too many.
fn key_sets_by_room(plan: &Plan, keys_in: &[Vec<KeyId>]) -> Option<Vec<Vec<KeySet>>> {
    let mut copies = MOST_COPIES / plan.doors.locks.len().div_ceil(64).max(1);
    let mut sets = vec![Vec::new(); plan.rooms.len()];
    let mut walk = Walk::new([(plan.start, KeySet::new(&plan.doors, []))]);
    while let Some((room, held)) = walk.next() {
        if room == plan.goal {
            continue;
        }
        copies = copies.checked_sub(keys_in[room].len() + plan.doors.of(room).count())?;
        for &key in &keys_in[room] {
            let mut more = held.clone();
            more.add(key);
            walk.extend([(room, more)]);
        }
        let doors = plan.doors.of(room).filter(|&(_, door)| held.opens(door));
        walk.extend(doors.map(|(_, door)| (door.to, held.clone())));
        sets[room].push(held);
    }
    Some(sets)
}
