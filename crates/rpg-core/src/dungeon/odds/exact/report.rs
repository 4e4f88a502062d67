//! Where best play goes, room by room.

use alloc::string::String;
use alloc::vec::Vec;

use super::flow::{self, AllTactics, Traffic};
use super::passage::Destination;
use super::solution::Solution;
use crate::combat::Action;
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
    /// For each of [`Dungeon::endings`](crate::dungeon::Dungeon::endings), the chance that it ends so. Best play stops
    /// where no win is left, so an ending that can come only after that has none.
    pub endings: Vec<f64>,
}

/// How one room goes with best play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoomOdds {
    /// The chance that the hero is ever there.
    pub visit: f64,
    /// The chance that the hero dies there, comes to an ending that does not win, or is there when no win is left. Together these are the dungeon's risk.
    pub lost: f64,
    /// The hero's health on first coming in, before the room's effect. Its total is `visit`.
    pub arrival: Distribution,
}

impl Solution {
    /// How often best play chooses each action in a game.
    pub(super) fn actions(&mut self) -> Result<Vec<(Action, f64)>, SolveError> {
        let (opening, mut tactics) = (self.opening()?, AllTactics::default());
        let traffic = flow::follow(self, &opening, &mut tactics, None)?;
        tactics.into_values().for_each(|tactics| self.dice.meter.free(tactics.choices));
        Ok(traffic.actions)
    }

    pub(super) fn report(&mut self) -> Result<DungeonReport, SolveError> {
        let (dungeon, opening, mut tactics) = (self.dungeon.clone(), self.opening()?, AllTactics::default());
        let mut traffic = flow::follow(self, &opening, &mut tactics, None)?;
        let mut rooms = Vec::new();
        for id in 0..dungeon.rooms().len() {
            let mut entries = traffic.entries.remove(&id).unwrap_or_default();
            if id == dungeon.0.start {
                entries = [(dungeon.0.starting_health, 1.0)].into();
            } else if self.situations.canonical.may_forget(&dungeon.0, id) && !entries.is_empty() {
                // Situations do not remember such a room, so first entries are told apart by stopping games there.
                entries = flow::follow(self, &opening, &mut tactics, Some(id))?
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
            let room = |step| match step {
                Destination::Situation(id) => self.values().situation(id).room,
                Destination::End { room, .. } => room,
            };
            let mut rooms = Vec::from_iter(path.into_iter().map(room));
            rooms.dedup();
            rooms.into_iter().map(|room| dungeon.rooms()[room].id().into()).collect()
        });
        let endings = (0..dungeon.endings().len()).map(|id| traffic.endings.get(&id).copied().unwrap_or(0.0));
        Ok(DungeonReport { rooms, route: route.unwrap_or_default(), endings: endings.collect() })
    }
}

/// A way to a win, by a search in depth that tries the likeliest steps first, and each only once.
fn route(traffic: &Traffic) -> Option<Vec<Destination>> {
    let (mut untried, mut path) = (traffic.steps.clone(), Vec::new());
    loop {
        let steps = untried.entry(path.last().copied()).or_default();
        let Some((&to, _)) = steps.iter().max_by(|a, b| a.1.total_cmp(b.1)) else {
            path.pop()?;
            continue;
        };
        steps.remove(&to);
        let Destination::Situation(to) = to else {
            return Some(path.into_iter().map(Destination::Situation).chain([to]).collect());
        };
        path.push(to);
    }
}
