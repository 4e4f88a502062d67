//! Simulating a dungeon.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Range;

use super::careful::Careful;
use super::{TURN_LIMIT, Tally, rush};
use crate::dice::SeededDice;
use crate::dungeon::{Command, Direction, Dungeon, DungeonGame, State};
use crate::game::Log;
use crate::solve::Ending;
use crate::{Game, Status};

/// A way of playing a whole dungeon. How each plays may improve between releases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DungeonPolicy {
    /// Takes the cheapest way to the goal and the side trips that give more than they cost, takes every item, and
    /// rests where a room heals. It uses the move that saves the most health, heals when little is wasted or the next
    /// round could kill, and flees an optional fight that looks lost.
    #[default]
    Careful,
    /// Takes the shortest way to the goal, picks up only keys, and never heals.
    Rush,
}

impl DungeonPolicy {
    /// What the policy would do now; `None` once the game is over. It rolls no dice.
    pub fn advise(self, game: &DungeonGame) -> Option<Command> {
        (game.status() == Status::Playing).then_some(())?;
        let (plan, state) = (&*game.dungeon.0, &game.state);
        let chosen = match self {
            Self::Careful => Careful::new().choose(plan, state),
            Self::Rush => rush::choose(plan, state, &mut rush::route(plan, state).as_slice()),
        };
        game.command_for(chosen?)
    }
}

/// Plays a dungeon many times. Threads can share one.
#[derive(Clone, Debug)]
pub struct DungeonSimulation {
    dungeon: Dungeon,
    policy: DungeonPolicy,
    /// The way that a rush takes, which is the same in every game.
    route: Vec<Direction>,
    turn_limit: u64,
}

impl DungeonSimulation {
    /// Prepares to play a dungeon from its start.
    pub fn new(dungeon: &Dungeon, policy: DungeonPolicy) -> Self {
        let plan = &dungeon.0;
        let route =
            if policy == DungeonPolicy::Rush { rush::route(plan, &State::new(plan)) } else { Vec::new() };
        Self { dungeon: dungeon.clone(), policy, route, turn_limit: TURN_LIMIT }
    }

    /// The same simulation, giving a game up after this many commands in place of 5,000,000.
    #[must_use]
    pub fn with_turn_limit(self, turn_limit: u64) -> Self {
        Self { turn_limit, ..self }
    }

    /// Plays the games with these numbers, each on [its own stream](SeededDice::with_stream) of the seed.
    pub fn run(&self, seed: u64, games: Range<u64>) -> Tally {
        let plan = &*self.dungeon.0;
        let mut tally = Tally::default();
        let mut deaths = BTreeMap::<usize, u64>::new();
        let mut careful = Careful::new();
        for game in games {
            let mut dice = SeededDice::with_stream(seed, game);
            let mut state = State::start(plan, &mut dice);
            let mut route = self.route.as_slice();
            careful.forget_route();
            let mut turns = 0;
            while turns < self.turn_limit {
                let chosen = match self.policy {
                    _ if state.status(plan) != Status::Playing => None,
                    DungeonPolicy::Careful => careful.choose(plan, &state),
                    DungeonPolicy::Rush => rush::choose(plan, &state, &mut route),
                };
                let Some(chosen) = chosen else { break };
                state.execute(plan, chosen, &mut dice, &mut Log::discarded());
                turns += 1;
            }
            tally.count(Ending::of(state.status(plan)), turns);
            if state.status(plan) == Status::Lost {
                *deaths.entry(state.room).or_default() += 1;
            }
        }
        tally.deaths =
            deaths.into_iter().map(|(room, count)| (plan.rooms[room].id().into(), count)).collect();
        tally
    }
}
