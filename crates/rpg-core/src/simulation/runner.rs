//! One way to play many games of anything.

use alloc::sync::Arc;
use core::fmt;
use core::ops::Range;

use super::record::Record;
use crate::odds::{Solvable, Solver};
use crate::playout::{Run, TURN_LIMIT, Tally, Watch};
use crate::solve::{Player, Policy, SolveError};

/// Plays many games by a [`Policy`], whose `S` and `A` these are. Threads can share one.
pub struct Simulation<'a, S, A> {
    player: Arc<dyn Player<S, A> + 'a>,
    why_not_best: Option<SolveError>,
    turn_limit: u64,
}

/// What can play games from a start of type `T`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot simulate games that start from `{T}`",
    note = "give one of our games with a `Policy` or a `Solver`, a state with an `Analysis`, or `AnyGame(&setup)` with a `Policy`"
)]
pub(crate) trait Plays<'a, T, S, A> {
    fn simulation(self, start: &T) -> Result<Simulation<'a, S, A>, SolveError>;
}

impl<G: Solvable> Plays<'static, G, G::State, G::Action> for Solver<G::State, G::Action> {
    fn simulation(mut self, start: &G) -> Result<Simulation<'static, G::State, G::Action>, SolveError> {
        let ready = self.ready(&start.to_start())?;
        Ok(Simulation {
            player: ready.player.into(),
            why_not_best: ready.why_not_best,
            turn_limit: TURN_LIMIT,
        })
    }
}

impl<G: Solvable> Plays<'static, G, G::State, G::Action> for Policy<'static, G::State, G::Action> {
    fn simulation(self, start: &G) -> Result<Simulation<'static, G::State, G::Action>, SolveError> {
        Solver::new(self).simulation(start)
    }
}

impl<'a, S, A> Simulation<'a, S, A> {
    /// A simulation from a start, with whatever plays it.
    ///
    /// | `start` | `by` |
    /// |---|---|
    /// | A fight, an arena, an encounter or a dungeon | A [`Policy`]. Or a [`Solver`], for its budget and what it has solved |
    /// | A state of your own [`Rules`](crate::solve::Rules) | An [`Analysis`](crate::solve::Analysis), for its policies and aims |
    /// | [`AnyGame`](super::AnyGame), of any [`Setup`](crate::Setup) | A [`Policy`] other than best or careful play |
    ///
    /// Only best play needs the game to be solved. If one of our games is past the budget, careful play stands in for
    /// it: see [`why_not_best`](Self::why_not_best).
    ///
    /// # Errors
    /// If the side of an analysis that moves first plays best, and the game cannot be solved. Or for a fault in the
    /// rules, or if the budget cancels.
    #[allow(private_bounds, reason = "this is what seals it")]
    pub fn new<T>(start: &T, by: impl Plays<'a, T, S, A>) -> Result<Self, SolveError> {
        by.simulation(start)
    }

    pub(super) fn of(player: impl Player<S, A> + 'a) -> Self {
        Self { player: Arc::new(player), why_not_best: None, turn_limit: TURN_LIMIT }
    }

    /// Why the game is too large for best play, if careful play stands in for it.
    pub fn why_not_best(&self) -> Option<&SolveError> {
        self.why_not_best.as_ref()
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
        self.play(Run::new(seed, games), None)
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
        self.play(Run::new(seed, games), Some(&mut watch))
    }

    /// Like [`run`](Self::run), showing the whole of each game to a closure as that game ends.
    ///
    /// ```
    /// use rpg_core::{arena::Arena, odds::Policy, simulation::Simulation};
    ///
    /// let mut longest = 0;
    /// let simulation = Simulation::new(&Arena::classic().opening(), Policy::random())?;
    /// let tally = simulation.run_each(7, 0..100, |game| longest = longest.max(game.steps().len()))?;
    /// assert!(longest as f64 > tally.mean_turns());
    /// # Ok::<(), rpg_core::solve::SolveError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_each(
        &self,
        seed: u64,
        games: Range<u64>,
        mut ended: impl FnMut(&Record<S, A>),
    ) -> Result<Tally, SolveError>
    where
        S: Clone,
        A: Clone,
    {
        Record::each(Run::new(seed, games), |run, watch| self.play(run, Some(watch)), &mut ended)
    }

    fn play(&self, run: Run, watch: Option<&mut Watch<'_, S, A>>) -> Result<Tally, SolveError> {
        let mut tally = self.player.play(Run { turn_limit: self.turn_limit, ..run }, watch)?;
        tally.is_stand_in = self.why_not_best.is_some();
        Ok(tally)
    }
}

impl<S, A> Clone for Simulation<'_, S, A> {
    fn clone(&self) -> Self {
        Self { player: Arc::clone(&self.player), why_not_best: self.why_not_best.clone(), ..*self }
    }
}

impl<S, A> fmt::Debug for Simulation<'_, S, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation").field("turn_limit", &self.turn_limit).finish_non_exhaustive()
    }
}
