//! A policy, a budget, and what has been solved with them.

use alloc::boxed::Box;
use core::any::Any;
use core::fmt;

use crate::solve::{Budget, Policy, Progress};

/// Answers questions about a fight, an arena, an encounter or a dungeon, for one policy and by the quickest method that each has.
///
/// It remembers what it has solved, so keep one for a whole game: only the first answer takes any time. Asked about
/// a game with other stats or monsters, it starts afresh. `S` and `A` are those of its [`Policy`].
///
/// Every question can fail with a [`SolveError`](crate::solve::SolveError): past the [`Budget`], for a monster whose rolls cannot be counted
/// through, or for a policy that chooses what is not legal.
pub struct Solver<S, A> {
    pub(crate) policy: Policy<'static, S, A>,
    pub(crate) budget: Budget,
    /// Of whatever type the game's method keeps.
    solved: Option<Box<dyn Any + Send + Sync>>,
    pub(crate) cost: Progress,
}

impl<S, A> Solver<S, A> {
    /// A solver for a hero who follows a policy.
    pub fn new(policy: Policy<'static, S, A>) -> Self {
        Self { policy, budget: Budget::default(), solved: None, cost: Progress::default() }
    }

    /// A solver for best play.
    pub fn best() -> Self {
        Self::new(Policy::best())
    }

    /// The same solver with another budget for each question.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// What the last question took, answered or not.
    pub fn last_cost(&self) -> Progress {
        self.cost
    }

    pub(crate) fn solved<T: Any>(&self) -> Option<&T> {
        self.solved.as_ref()?.downcast_ref()
    }

    pub(crate) fn take_solved<T: Any>(&mut self) -> Option<T> {
        self.solved.take()?.downcast().ok().map(|solved| *solved)
    }

    pub(crate) fn keep_solved(&mut self, solved: impl Any + Send + Sync) {
        self.solved = Some(Box::new(solved));
    }
}

impl<S, A> From<Policy<'static, S, A>> for Solver<S, A> {
    fn from(policy: Policy<'static, S, A>) -> Self {
        Self::new(policy)
    }
}

impl<S, A> fmt::Debug for Solver<S, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("policy", &self.policy)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
