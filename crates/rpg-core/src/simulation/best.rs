//! Simulating best play in a dungeon.

use alloc::sync::Arc;
use core::ops::Range;

use super::dungeon::tally_dungeon;
use super::tally::Played;
use super::{TURN_LIMIT, Tally};
use crate::Status;
use crate::dungeon::Dungeon;
use crate::game::Log;
use crate::odds::{BestPlayer, DungeonSolver, KnownSituation};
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

    /// Plays the games with these numbers, each on [its own stream](crate::dice::SeededDice::with_stream)
    /// of the seed. A game ends once no win is left, and is then counted among the room's deaths.
    pub fn run(&self, seed: u64, games: Range<u64>) -> Tally {
        let plan = &*self.dungeon.0;
        tally_dungeon(plan, seed, games, |state, dice| {
            let (mut status, mut known, mut turns) = (state.status(plan), KnownSituation::default(), 0);
            while status == Status::Playing && turns < TURN_LIMIT {
                status = self.player.choose(plan, state, &mut known).map_or(Status::Lost, |command| {
                    state.execute(plan, command, dice, &mut Log::discarded());
                    turns += 1;
                    state.status(plan)
                });
            }
            Played { ending: Ending::of(status), turns }
        })
    }
}
