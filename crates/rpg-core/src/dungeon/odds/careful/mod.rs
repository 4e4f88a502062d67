//! Careful play, for a dungeon of any size. Whatever it wins, best play wins too.
//!
//! It plans on a simpler dungeon, in which the rooms have an order, each battle is one number that falls, and there are
//! few things to spend. It plays the real one by trying each command, and asking the plan what its outcomes are worth.
//! It knows no rule of battle: it learns what each does by playing it.

mod battle;
mod graph;
mod model;
mod order;
mod planner;
mod play;
mod round;
mod sites;
mod supplies;
mod table;
mod threat;
mod tour;
mod values;

use self::planner::{Planned, Planner};
pub(super) use self::play::Place;
use self::play::Turn;
use self::round::Round;
use crate::Status;
use crate::dice::SeededDice;
use crate::dungeon::model::{Dungeon, Plan, RoomId};
use crate::dungeon::play::{ResolvedCommand, State};
use crate::solve::{Budget, SolveError};

/// A later plan has this part of the budget, so that advice stays quick.
const LATER_SHARE: u64 = 12;

pub(crate) struct Careful {
    planner: Planner,
    /// `None` if the goal cannot be reached.
    planned: Option<Planned>,
    /// The game that was last followed, or else the opening.
    last: State,
    /// Where that game stood, before and after the command that was meant for it.
    places: [Place; 2],
}

impl Careful {
    /// For the dungeon's own start, whatever its loot.
    pub(crate) fn new(dungeon: &Dungeon, mistakes: f64, budget: &Budget) -> Result<Self, SolveError> {
        let (plan, mut planner) = (&*dungeon.0, Planner::new(dungeon, mistakes));
        let mut start = State::start(plan, &mut SeededDice::new(0));
        for (room, visit) in start.visits.iter_mut() {
            visit.floor.retain(|&slot| slot < plan.rooms[room].items.len());
        }
        let is_playing = start.status(plan) == Status::Playing;
        let planned = if is_playing { planner.plan(&start, budget)? } else { None };
        Ok(Self { planner, planned, last: start, places: Default::default() })
    }

    /// The chance of a win in the simpler dungeon, which is near the real one's.
    pub(crate) fn planned_chance(&self) -> f64 {
        self.planned.as_ref().map_or(0.0, |planned| planned.tour.worth.into())
    }

    /// Where games begin: at the one that was last followed, or else at the opening.
    pub(super) fn start(&self) -> Place {
        self.places[0]
    }

    /// For a game that goes on, and that has had one command since. `None` if it sees no way on.
    pub(super) fn command(&self, plan: &Plan, state: &State, place: &mut Place) -> Option<ResolvedCommand> {
        Turn { plan, planned: self.planned.as_ref()?, threats: &self.planner.threats, state }.command(place)
    }

    /// The place of a room's battles, for a hero who comes to them by some other way.
    pub(super) fn place_of(&self, room: RoomId) -> Place {
        let tour = self.planned.as_ref().map(|planned| &planned.tour);
        let node =
            tour.and_then(|tour| tour.nodes.iter().position(|node| tour.stops[node.stop].room == room));
        Place::at(node.unwrap_or(0))
    }

    /// For a game with monsters in its room, at that room's place.
    pub(super) fn fight(&self, plan: &Plan, state: &State, place: &mut Place) -> Option<ResolvedCommand> {
        Turn { plan, planned: self.planned.as_ref()?, threats: &self.planner.threats, state }.fight(place)
    }

    /// Moves to any game that goes on, and gives its command. One that has left the plan gets another.
    pub(super) fn follow(
        &mut self,
        plan: &Plan,
        state: &State,
        budget: &Budget,
    ) -> Result<Option<ResolvedCommand>, SolveError> {
        let is_next = self.last.visits.keys().all(|room| state.visits.contains(room))
            && state.visits.keys().all(|room| room == state.room || self.last.visits.contains(room));
        let mut places = [self.places[usize::from(*state != self.last)]; 2];
        let mut command = is_next.then(|| self.command(plan, state, &mut places[1])).flatten();
        if command.is_none() {
            self.planned =
                self.planner.plan(state, &budget.clone().with_work(budget.work() / LATER_SHARE))?;
            places = Default::default();
            command = self.command(plan, state, &mut places[1]);
        }
        (self.last, self.places) = (state.clone(), places);
        Ok(command)
    }

    /// Roughly the units of work of one turn.
    pub(super) fn turn_work(&self, plan: &Plan) -> u64 {
        let threats = self.planner.threats.iter();
        let fighters = threats.map(|threat| threat.fighters()).max().unwrap_or(0);
        let classes = self.planned.as_ref().map_or(0, |planned| planned.detail.classes.list.len());
        let others = (classes + plan.hero.skills().len() + usize::from(fighters > 2)) as u64;
        20 + others * u64::from(Round::samples(fighters)) * Round::work(fighters) / 2
    }
}
