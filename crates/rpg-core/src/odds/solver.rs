//! A policy, a budget, and what has been solved with them.

use alloc::boxed::Box;
use core::fmt;

use crate::combat::{Method, Start, Tables};
use crate::solve::{Budget, Limit, Overrun, Player, Policy, Progress, SolveError};

/// Answers questions about a fight, an arena, an encounter or a dungeon, for one policy and by the quickest method
/// that each has.
///
/// It remembers what it has solved, so keep one for a whole game: only the first answer takes any time. Asked about
/// a game with other stats or monsters, it starts afresh. `S` and `A` are those of its [`Policy`].
///
/// [`odds_or_estimate`](Self::odds_or_estimate), [`advice`](Self::advice), [`simulate`](Self::simulate) and
/// [`tune`](Self::tune) answer at any size. The other questions are exact, and fail past the [`Budget`]. Any can fail
/// for a monster whose rolls cannot be counted through, or for a policy that chooses what is not legal.
#[allow(private_bounds, reason = "every `Solvable::State` has it")]
pub struct Solver<S: Method, A> {
    pub(super) policy: Policy<'static, S, A>,
    pub(super) budget: Budget,
    pub(super) tables: Option<S::Tables>,
    /// Kept only if it can follow a game.
    pub(super) player: Option<KeptPlayer<S, A>>,
    pub(super) too_large: Option<TooLarge>,
    pub(super) cost: Progress,
}

pub(super) struct KeptPlayer<S, A> {
    pub player: Box<dyn Player<S, A>>,
    /// Whether it has left the game's start.
    pub has_followed: bool,
}

/// An exact solve that proved too large.
#[derive(Clone)]
pub(super) struct TooLarge {
    pub why: SolveError,
    /// It is not tried again until the game is smaller.
    pub size: usize,
}

#[allow(private_bounds, reason = "as for the type")]
impl<S: Method<Action = A>, A> Solver<S, A> {
    /// A solver for a hero who follows a policy.
    pub fn new(policy: Policy<'static, S, A>) -> Self {
        let (budget, cost) = Default::default();
        Self { policy, budget, tables: None, player: None, too_large: None, cost }
    }

    /// A solver for best play.
    pub fn best() -> Self {
        Self::new(Policy::best())
    }

    /// The same solver with another budget for each question.
    #[must_use]
    pub fn with_budget(mut self, budget: Budget) -> Self {
        if (budget.work(), budget.memory()) != (self.budget.work(), self.budget.memory()) {
            (self.player, self.too_large) = (None, None);
        }
        Self { budget, ..self }
    }

    /// What the last exact question took, answered or not.
    pub fn last_cost(&self) -> Progress {
        self.cost
    }

    /// Why this game has proved too large to solve, if it has.
    pub fn why_not_exact(&self) -> Option<&SolveError> {
        self.too_large.as_ref().map(|too_large| &too_large.why)
    }

    /// The tables for a game. Everything is forgotten if it has another game's.
    pub(super) fn tables(&mut self, game: &S) -> &mut S::Tables {
        if !self.tables.as_ref().is_some_and(|tables| tables.are_for(game)) {
            (self.tables, self.player, self.too_large) = (None, None, None);
        }
        self.tables.get_or_insert_with(|| Tables::new(game, &self.policy))
    }

    pub(super) fn fresh_tables(&mut self, game: &S) -> S::Tables {
        let policy = self.policy.clone();
        self.tables(game).afresh(game, &policy)
    }

    /// Takes what has been solved of a game, and goes on with nothing.
    pub(super) fn take_tables(&mut self, game: &S) -> S::Tables {
        let fresh = self.fresh_tables(game);
        core::mem::replace(self.tables(game), fresh)
    }

    pub(super) fn ask<T>(
        &mut self,
        start: &Start<S>,
        question: impl FnOnce(&mut S::Tables) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let budget = self.budget.clone();
        let tables = self.tables(&start.state);
        let answer = tables.begin(start, &budget).and_then(|()| question(tables));
        self.cost = tables.last_cost();
        answer.map_err(|error| self.blaming_budget(error))
    }

    /// A huge battle is given up on a share of the work, since the whole would not do either.
    pub(super) fn blaming_budget(&self, error: SolveError) -> SolveError {
        match error {
            SolveError::PastBudget(Overrun { limit: Limit::Work(_), .. }) => {
                SolveError::PastBudget(Limit::Work(self.budget.work()).into())
            }
            other => other,
        }
    }
}

impl<S: Method, A> fmt::Debug for Solver<S, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("policy", &self.policy)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
