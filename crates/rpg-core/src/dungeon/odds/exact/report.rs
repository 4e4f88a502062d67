//! Where best play goes, room by room.

use alloc::string::String;
use alloc::vec::Vec;

use super::canonical::is_plain;
use super::flow::{self, AllTactics, Traffic};
use super::passage::SituationId;
use super::solution::Solution;
use crate::solve::{Distribution, SolveError};

/// How a dungeon goes with best play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DungeonReport {
    /// One for each of [`Dungeon::rooms`](crate::dungeon::Dungeon::rooms), in order.
    pub rooms: Vec<RoomOdds>,
    /// The [ids](crate::dungeon::Room::id) of the rooms on a way from the start to a win, taking the likeliest next
    /// step each time. Empty if there is no win.
    pub route: Vec<String>,
}

/// How one room goes with best play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoomOdds {
    /// The chance that the hero is ever there.
    pub visit: f64,
    /// The chance that the hero dies there, or is there when no win is left. Together these are the dungeon's risk.
    pub lost: f64,
    /// The hero's health on first coming in, before the room's effect. Its total is `visit`.
    pub arrival: Distribution,
}

impl Solution {
    pub(super) fn report(&mut self) -> Result<DungeonReport, SolveError> {
        let (dungeon, openings, mut tactics) =
            (self.dungeon.clone(), self.openings()?, AllTactics::default());
        let mut traffic = flow::follow(self, &openings, &mut tactics, None)?;
        let mut rooms = Vec::new();
        for (id, room) in dungeon.rooms().iter().enumerate() {
            let mut entries = traffic.entries.remove(&id).unwrap_or_default();
            if id == dungeon.0.start {
                entries = [(dungeon.0.starting_health, 1.0)].into();
            } else if is_plain(room) && !entries.is_empty() {
                // No situation remembers such a room, so first entries are told apart by stopping games there.
                entries = flow::follow(self, &openings, &mut tactics, Some(id))?
                    .entries
                    .remove(&id)
                    .unwrap_or_default();
            }
            let arrival = Distribution::of(entries);
            let lost = traffic.lost.get(&id).copied().unwrap_or(0.0);
            // A sum of many chances is a hair off 1 where it is certain.
            let visit = if arrival.total() > 1.0 - 1e-13 { 1.0 } else { arrival.total() };
            rooms.push(RoomOdds { visit, lost, arrival });
        }
        tactics.into_values().for_each(|tactics| self.dice.meter.free(tactics.choices));
        let route = route(&traffic).map(|path| {
            let mut rooms = Vec::from_iter(path.into_iter().map(|id| self.values().situation(id).room));
            rooms.push(dungeon.0.goal);
            rooms.dedup();
            rooms.into_iter().map(|room| dungeon.rooms()[room].id().into()).collect()
        });
        Ok(DungeonReport { rooms, route: route.unwrap_or_default() })
    }
}

/// The situations on a way to a win, by a search in depth that tries the likeliest steps first, and each only once.
fn route(traffic: &Traffic) -> Option<Vec<SituationId>> {
    let (mut untried, mut path) = (traffic.steps.clone(), Vec::new());
    loop {
        let steps = untried.entry(path.last().copied()).or_default();
        let Some((&to, _)) = steps.iter().max_by(|a, b| a.1.total_cmp(b.1)) else {
            path.pop()?;
            continue;
        };
        steps.remove(&to);
        let Some(to) = to else { return Some(path) };
        path.push(to);
    }
}
