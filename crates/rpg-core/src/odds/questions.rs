//! The exact questions that can be asked of any of our games.

use alloc::vec::Vec;

use super::method::Solvable;
use super::solver::{HasTables, Solver};
use crate::solve::{ActionValue, Distribution, Odds, SolveError};

#[allow(private_bounds, reason = "as for the type")]
impl<S: HasTables, A> Solver<S, A> {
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
