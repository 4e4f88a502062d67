//! A policy, a budget, and what has been solved with them.

use alloc::boxed::Box;
use core::fmt;

use crate::solve::{Budget, Player, Policy, Progress, SolveError};

/// The state of one of our games.
pub(crate) trait HasTables {
    /// What is kept of its exact odds.
    type Tables: Send + Sync;
}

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
pub struct Solver<S: HasTables, A> {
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
impl<S: HasTables, A> Solver<S, A> {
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

    /// Forgets everything, unless its tables are for the game in hand.
    pub(super) fn keep_if(&mut self, are_for_game: impl FnOnce(&S::Tables) -> bool) {
        if !self.tables.as_ref().is_some_and(are_for_game) {
            (self.tables, self.player, self.too_large) = (None, None, None);
        }
    }
}

impl<S: HasTables, A> fmt::Debug for Solver<S, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("policy", &self.policy)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
