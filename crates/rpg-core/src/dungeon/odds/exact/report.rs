//! Where best play goes, room by room.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::canonical::is_plain;
use super::flow::{self, AllTactics, Traffic};
use super::passage::SituationId;
use super::solution::{Opening, Solution};
use crate::dungeon::model::RoomId;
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
        let route = self
            .route(&openings, &traffic)
            .into_iter()
            .map(|room| dungeon.rooms()[room].id().into())
            .collect();
        Ok(DungeonReport { rooms, route })
    }

    /// A search in depth that tries the likeliest steps first, and each only once.
    fn route(&self, openings: &[Opening], traffic: &Traffic) -> Vec<RoomId> {
        let mut starts = BTreeMap::new();
        for opening in openings {
            *starts.entry(opening.position.map(|position| position.situation)).or_default() += opening.chance;
        }
        let mut tried = BTreeSet::new();
        let mut path: Vec<SituationId> = vec![];
        loop {
            let from = path.last().copied();
            let steps: Vec<(Option<SituationId>, f64)> = match from {
                Some(from) => traffic
                    .steps
                    .range((from, None)..=(from, Some(u32::MAX)))
                    .map(|(&(_, to), &chance)| (to, chance))
                    .collect(),
                None => starts.iter().map(|(&to, &chance)| (to, chance)).collect(),
            };
            match steps
                .into_iter()
                .filter(|&(to, _)| !tried.contains(&(from, to)))
                .max_by(|a, b| a.1.total_cmp(&b.1))
            {
                Some((Some(to), _)) => {
                    tried.insert((from, Some(to)));
                    path.push(to);
                }
                Some((None, _)) => break,
                None if path.pop().is_none() => return Vec::new(),
                None => {}
            }
        }
        let mut rooms: Vec<_> = path
            .into_iter()
            .map(|id| self.values().situation(id).room)
            .chain([self.dungeon.0.goal])
            .collect();
        rooms.dedup();
        rooms
    }
}
