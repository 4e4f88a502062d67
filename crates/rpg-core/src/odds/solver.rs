//! The questions that can be asked.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;

use super::Solvable;
use crate::dice::Dice;
use crate::solve::{ActionValue, Budget, Distribution, Odds, Policy, Progress, SolveError};

/// Answers questions about a fight, an arena or a dungeon, for one policy and by the quickest method that each has.
///
/// It remembers what it has solved, so keep one for a whole game: only the first answer takes any time. Asked about
/// a game with other stats or monsters, it starts afresh. `S` and `A` are those of its [`Policy`].
///
/// Every question can fail with a [`SolveError`]: past the [`Budget`], for a monster whose rolls cannot be counted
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

    /// The chance of winning from here: the fight, the whole arena or the whole dungeon.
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

    /// The expected number of rounds from here to the end. In a dungeon every command counts as one, and best play
    /// stops where no win is left.
    pub fn rounds(&mut self, game: &impl Solvable<State = S, Action = A>) -> Result<f64, SolveError> {
        game.rounds(self)
    }

    /// The hero's health at the end of the fight or the dungeon, with 0 for a fall.
    ///
    /// In an arena that is the fight in hand, or else the next, and it also ends when the hero runs.
    pub fn health_left(
        &mut self,
        game: &impl Solvable<State = S, Action = A>,
    ) -> Result<Distribution, SolveError> {
        game.health_left(self)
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
