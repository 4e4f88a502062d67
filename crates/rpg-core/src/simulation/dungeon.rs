//! Simulating a dungeon.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::convert::Infallible;
use core::ops::Range;

use super::careful::{Careful, Survey};
use super::stalemate::Stalemates;
use super::tally::Played;
use super::{TURN_LIMIT, Tally, rush};
use crate::dice::SeededDice;
use crate::dungeon::{Command, Direction, Dungeon, DungeonGame, Plan, RoomId, State};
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
            Self::Careful => Careful::default().choose(plan, state),
            Self::Rush => rush::advise(plan, state),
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
    /// What careful play makes of the rooms, likewise.
    survey: Option<Arc<Survey>>,
    turn_limit: u64,
}

impl DungeonSimulation {
    /// Prepares to play a dungeon from its start.
    pub fn new(dungeon: &Dungeon, policy: DungeonPolicy) -> Self {
        let survey = (policy == DungeonPolicy::Careful).then(|| Arc::new(Survey::new(&dungeon.0)));
        Self { dungeon: dungeon.clone(), policy, route: Vec::new(), survey, turn_limit: 0 }
            .with_turn_limit(TURN_LIMIT)
    }

    /// The same simulation, giving a game up after this many commands in place of 5,000,000.
    #[must_use]
    pub fn with_turn_limit(self, turn_limit: u64) -> Self {
        let plan = &self.dungeon.0;
        let route = match self.policy {
            DungeonPolicy::Rush => rush::route(plan, &State::new(plan), turn_limit),
            DungeonPolicy::Careful => Vec::new(),
        };
        Self { turn_limit, route, ..self }
    }

    /// Plays the games with these numbers, each on [its own stream](SeededDice::with_stream) of the seed.
    pub fn run(&self, seed: u64, games: Range<u64>) -> Tally {
        let plan = &*self.dungeon.0;
        let mut careful = Careful::with_survey(self.survey.clone());
        let mut stalemates =
            Stalemates::new(if self.policy == DungeonPolicy::Rush { &[] } else { plan.hero.skills() });
        tally_dungeon(plan, seed, games, |state, dice| {
            let turns = match self.policy {
                DungeonPolicy::Careful => careful.play(plan, state, self.turn_limit, &mut stalemates, dice),
                DungeonPolicy::Rush => {
                    rush::play(plan, state, &self.route, self.turn_limit, &mut stalemates, dice)
                }
            };
            Played { ending: Ending::of(state.status(plan)), turns }
        })
    }
}

/// Starts each game for `play`, and counts where the lost ones end.
pub(super) fn tally_dungeon(
    plan: &Plan,
    seed: u64,
    games: Range<u64>,
    mut play: impl FnMut(&mut State, &mut SeededDice) -> Played,
) -> Tally {
    let mut deaths = BTreeMap::<RoomId, u64>::new();
    let Ok(mut tally) = Tally::of(seed, games, |dice| {
        let mut state = State::start(plan, dice);
        let played = play(&mut state, dice);
        if played.ending == Some(Ending::Lost) {
            *deaths.entry(state.room).or_default() += 1;
        }
        Ok::<_, Infallible>(played)
    });
    tally.deaths = deaths.into_iter().map(|(room, count)| (plan.rooms[room].id().into(), count)).collect();
    tally
}
