//! One way to play many games of anything.

use alloc::sync::Arc;
use core::fmt;
use core::ops::Range;

use super::TURN_LIMIT;
use crate::odds::{Solvable, Solver};
use crate::playout::{Player, Run, Tally};
use crate::solve::SolveError;

/// Plays many games by a [`Policy`](crate::solve::Policy), whose `S` and `A` these are. Threads can share one.
///
/// | To play | Start with |
/// |---|---|
/// | A fight, an arena, an encounter or a dungeon | [`new`](Self::new) |
/// | Your own [`Rules`](crate::solve::Rules) | [`of_rules`](Self::of_rules) |
/// | Any [`Game`](crate::Game) | [`of_game`](Self::of_game) |
pub struct Simulation<'a, S, A> {
    player: Arc<dyn Player<S, A> + 'a>,
    turn_limit: u64,
}

impl<S, A> Simulation<'static, S, A> {
    /// A simulation of one of our games, by a policy. Give a [`Solver`] in its place to set the budget for best play,
    /// or to reuse what that has solved.
    ///
    /// # Errors
    /// For best play, if the game cannot be solved.
    pub fn new(
        start: &impl Solvable<State = S, Action = A>,
        policy: impl Into<Solver<S, A>>,
    ) -> Result<Self, SolveError> {
        Ok(Self { player: start.player(policy.into())?, turn_limit: TURN_LIMIT })
    }
}

impl<'a, S, A> Simulation<'a, S, A> {
    pub(crate) fn of(player: impl Player<S, A> + 'a) -> Self {
        Self { player: Arc::new(player), turn_limit: TURN_LIMIT }
    }

    /// The same simulation with another limit than [`TURN_LIMIT`] on the turns of one game.
    #[must_use]
    pub fn with_turn_limit(self, turn_limit: u64) -> Self {
        Self { turn_limit, ..self }
    }

    /// Plays the games with these numbers.
    ///
    /// # Errors
    /// If the policy chooses what is not legal, or the rules are at fault.
    pub fn run(&self, seed: u64, games: Range<u64>) -> Result<Tally, SolveError> {
        self.player.play(Run { seed, games, turn_limit: self.turn_limit }, None)
    }

    /// Like [`run`](Self::run), showing each turn to a closure: the state before, the action and the state after.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_with(
        &self,
        seed: u64,
        games: Range<u64>,
        mut watch: impl FnMut(&S, &A, &S),
    ) -> Result<Tally, SolveError> {
        self.player.play(Run { seed, games, turn_limit: self.turn_limit }, Some(&mut watch))
    }
}

impl<S, A> Clone for Simulation<'_, S, A> {
    fn clone(&self) -> Self {
        Self { player: Arc::clone(&self.player), turn_limit: self.turn_limit }
    }
}

impl<S, A> fmt::Debug for Simulation<'_, S, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation").field("turn_limit", &self.turn_limit).finish_non_exhaustive()
    }
}
