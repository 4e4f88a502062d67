//! Simulating a fight or an arena.

use alloc::string::ToString;
use core::ops::Range;

use super::tally::Played;
use super::{TURN_LIMIT, Tally};
use crate::Status;
use crate::dice::{Dice, Roll, SeededDice};
use crate::odds::policy::Kind;
use crate::odds::{OddsError, Policy, Solvable, Solver};
use crate::solve::{Budget, Ending};

/// Plays a [`Fight`](crate::combat::Fight), or an arena from a [`Position`](crate::arena::Position), many times.
/// Threads can share one.
#[derive(Clone, Debug)]
pub struct Simulation<S: Solvable> {
    start: S,
    policy: Policy<S>,
    /// Has solved the game if the policy is best play, and is idle otherwise.
    solver: Solver<S>,
    turn_limit: u64,
}

impl<S: Solvable> Simulation<S> {
    /// Prepares to play from `start`.
    ///
    /// # Errors
    /// Best play has to be solved first, so it fails where [`Solver::odds`] does. No other policy can.
    pub fn new(start: &S, policy: Policy<S>) -> Result<Self, OddsError> {
        Self::within(&Budget::default(), start, policy)
    }

    /// Like [`new`](Self::new), solving best play within another budget.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn within(budget: &Budget, start: &S, policy: Policy<S>) -> Result<Self, OddsError> {
        let mut solver = Solver::best().with_budget(budget.clone());
        if matches!(policy.0, Kind::Best) {
            solver.odds(start)?;
        }
        Ok(Self { start: start.clone(), policy, solver, turn_limit: TURN_LIMIT })
    }

    /// The same simulation, giving a game up after this many rounds in place of 5,000,000.
    #[must_use]
    pub fn with_turn_limit(self, turn_limit: u64) -> Self {
        Self { turn_limit, ..self }
    }

    /// Plays the games with these numbers, each on [its own stream](SeededDice::with_stream) of the seed.
    ///
    /// # Errors
    /// If the policy chooses an illegal action, or a monster leads best play where the solver never went.
    pub fn run(&self, seed: u64, games: Range<u64>) -> Result<Tally, OddsError> {
        let mut played = self.start.new_game();
        Tally::of(seed, games, |dice| {
            let (mut status, mut turns) = (self.start.restart(&mut played, dice), 0);
            while status == Status::Playing && turns < self.turn_limit {
                let action = self.choose(S::at(&played), dice)?;
                status = S::play(&mut played, action, dice)
                    .ok_or_else(|| OddsError::IllegalAction(action.to_string()))?;
                turns += 1;
            }
            Ok(Played { ending: Ending::of(status), turns })
        })
    }

    #[inline]
    fn choose(&self, game: &S, dice: &mut SeededDice) -> Result<S::Action, OddsError> {
        match &self.policy.0 {
            Kind::Best => self.solver.best_action(game).ok_or(OddsError::Inconsistent),
            Kind::Custom(choose) => Ok(choose(game)),
            Kind::Random => loop {
                let place = dice.roll(Roll::below(game.action_count() as u32));
                if let Some(action) = game.legal_action(place as usize) {
                    return Ok(action);
                }
            },
        }
    }
}
