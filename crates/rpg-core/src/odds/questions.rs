//! The questions that can be asked.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Solvable, Solver};
use crate::dice::Dice;
use crate::playout::{Run, TURN_LIMIT, Tally};
use crate::solve::{ActionValue, Distribution, Odds, SolveError};

impl<S, A> Solver<S, A> {
    /// The chance of winning from here: the fight, the encounter, the whole arena or the whole dungeon.
    ///
    /// With best play in a dungeon, a game with no win left counts as lost, though it may never end.
    pub fn odds(&mut self, game: &impl Solvable<State = S, Action = A>) -> Result<Odds, SolveError> {
        game.odds(self)
    }

    /// The odds of taking each action once and following the policy after it, best first. Empty if the game is over,
    /// or has yet to roll its opening.
    pub fn actions(
        &mut self,
        game: &impl Solvable<State = S, Action = A>,
    ) -> Result<Vec<ActionValue<A>>, SolveError> {
        game.actions(self)
    }

    /// The action that the policy takes; the dice are for one that rolls. `None` where there are no
    /// [`actions`](Self::actions), and where the policy gives up, as best play in a dungeon does with no win left.
    pub fn chosen_action(
        &mut self,
        game: &impl Solvable<State = S, Action = A>,
        dice: &mut dyn Dice,
    ) -> Result<Option<A>, SolveError> {
        game.chosen_action(self, dice)
    }

    /// Plays the games with these numbers from here, as a [`Simulation`](crate::simulation::Simulation) does.
    ///
    /// Careful play keeps its preparation from one call to the next, and shares it with
    /// [`chosen_action`](Self::chosen_action). So this can follow a game that is too large to solve, move by move.
    pub fn simulate(
        &mut self,
        game: &impl Solvable<State = S, Action = A>,
        seed: u64,
        games: Range<u64>,
    ) -> Result<Tally, SolveError> {
        let run = || Run { seed, games: games.clone(), turn_limit: TURN_LIMIT };
        match game.careful_games(self, run())? {
            Some(tally) => Ok(tally),
            None => game
                .player(Self::new(self.policy.clone()).with_budget(self.budget.clone()))?
                .play(run(), None),
        }
    }

    /// The expected number of rounds from here to the end. In a dungeon every command counts as one, and best play
    /// stops where no win is left.
    pub fn rounds(&mut self, game: &impl Solvable<State = S, Action = A>) -> Result<f64, SolveError> {
        game.rounds(self)
    }

    /// The hero's health at the end of the fight or the dungeon, with 0 for a fall. A party's is added up.
    ///
    /// In an arena that is the fight in hand, or else the next, and it also ends when the hero runs.
    pub fn health_left(
        &mut self,
        game: &impl Solvable<State = S, Action = A>,
    ) -> Result<Distribution, SolveError> {
        game.health_left(self)
    }
}
