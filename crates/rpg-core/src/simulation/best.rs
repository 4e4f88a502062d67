//! Simulating best play in a dungeon.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use core::ops::Range;

use super::{TURN_LIMIT, Tally};
use crate::Status;
use crate::dice::SeededDice;
use crate::dungeon::{Dungeon, State};
use crate::game::Log;
use crate::odds::{Bearings, BestPlayer, DungeonSolver};
use crate::solve::{Ending, SolveError};

/// Plays a dungeon many times with best play. Threads can share one.
#[derive(Clone, Debug)]
pub struct BestPlaySimulation {
    dungeon: Dungeon,
    player: Arc<BestPlayer>,
}

impl BestPlaySimulation {
    /// Prepares to play as a solver would.
    ///
    /// # Errors
    /// Where [`DungeonSolver::report`] fails.
    pub fn new(solver: DungeonSolver) -> Result<Self, SolveError> {
        solver.into_player().map(|(dungeon, player)| Self { dungeon, player: Arc::new(player) })
    }

    /// Plays the games with these numbers, each on [its own stream](SeededDice::with_stream) of the seed. A game ends
    /// once no win is left, and is then counted among the room's deaths.
    pub fn run(&self, seed: u64, games: Range<u64>) -> Tally {
        let (plan, mut tally, mut deaths) =
            (&*self.dungeon.0, Tally::default(), BTreeMap::<usize, u64>::new());
        for game in games {
            let (mut dice, mut bearings) = (SeededDice::with_stream(seed, game), Bearings::default());
            let (mut state, mut turns) = (State::start(plan, &mut dice), 0);
            let mut status = state.status(plan);
            while status == Status::Playing && turns < TURN_LIMIT {
                status = self.player.choose(plan, &state, &mut bearings).map_or(Status::Lost, |command| {
                    state.execute(plan, command, &mut dice, &mut Log::discarded());
                    turns += 1;
                    state.status(plan)
                });
            }
            tally.count(Ending::of(status), turns);
            if status == Status::Lost {
                *deaths.entry(state.room).or_default() += 1;
            }
        }
        tally.deaths =
            deaths.into_iter().map(|(room, count)| (plan.rooms[room].id().into(), count)).collect();
        tally
    }
}
