//! What a search is given, and what it plays for.

use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::solve::{Ending, Policy, Rules, Side, SolveError};

type Reward<'a, S, A> = Arc<dyn Fn(&S, &A, &S) -> f64 + Send + Sync + 'a>;
type Guess<'a, S> = Arc<dyn Fn(&S) -> f64 + Send + Sync + 'a>;

/// Beside 1 for a win. It is only to break ties, as in best play.
pub(super) const DRAW: f64 = 1e-12;

#[derive(Clone)]
pub(super) struct Problem<'a, R: Rules> {
    pub rules: R,
    /// `None` to play for a win.
    pub reward: Option<Reward<'a, R::State, R::Action>>,
    /// What rewards and guesses are multiplied by, so that the player always seeks the highest.
    pub sign: f64,
    pub guess: Option<Guess<'a, R::State>>,
    /// For playouts. Best play stands for the search's own way.
    pub policy: Policy<'a, R::State, R::Action>,
    /// Whether it plays in place of best play, for a question. The rules may then forbid what the policy chooses.
    pub stands_in: bool,
    pub seed: u64,
    /// For each move.
    pub steps: u64,
    pub capacity: usize,
}

/// What the player's values mean to one side.
#[derive(Clone, Copy)]
pub(super) struct Stakes {
    /// 1 if it wants them high, and -1 if low.
    pub sign: f64,
    is_for_a_win: bool,
    /// What a draw counts as while better may be had. Between two sides it is half a win, or the opponent would force
    /// a draw rather than press a win that it cannot yet prove.
    pub unproven_draw: f64,
}

impl Stakes {
    #[inline]
    pub(super) fn is_win(self, value: f64) -> bool {
        self.is_for_a_win && value == f64::from(self.sign > 0.0)
    }

    #[inline]
    pub(super) fn is_loss(self, value: f64) -> bool {
        self.is_for_a_win && value == f64::from(self.sign < 0.0)
    }
}

impl<R: Rules> Problem<'_, R> {
    pub(super) fn new(rules: R) -> Self {
        Self {
            rules,
            reward: None,
            sign: 1.0,
            guess: None,
            policy: Policy::best(),
            stands_in: false,
            seed: 0,
            steps: 50_000,
            capacity: 1_000_000,
        }
    }

    #[inline]
    pub(super) fn stakes(&self, side: Side, is_opposed: bool) -> Stakes {
        Stakes {
            sign: if side == Side::Player { 1.0 } else { -1.0 },
            is_for_a_win: self.reward.is_none(),
            unproven_draw: if is_opposed && !self.stands_in && self.reward.is_none() { 0.5 } else { DRAW },
        }
    }

    /// Whether playouts look for a win in one move.
    #[inline]
    pub(super) fn is_tactical(&self) -> bool {
        self.reward.is_none() && self.policy.is_best()
    }

    /// Lists the actions of a state that has not ended.
    #[inline]
    pub(super) fn list(&self, state: &R::State, actions: &mut Vec<R::Action>) -> Result<(), SolveError> {
        actions.clear();
        self.rules.actions(state).into_iter().for_each(|action| actions.push(action));
        if actions.is_empty() { Err(SolveError::NoAction { after: None }) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn reward(
        &self,
        before: &R::State,
        action: &R::Action,
        after: &R::State,
    ) -> Result<f64, SolveError> {
        match self.reward.as_ref().map_or(0.0, |reward| reward(before, action, after)) {
            reward if reward.is_finite() => Ok(self.sign * reward),
            _ => Err(SolveError::RewardNotFinite { action: format!("{action:?}") }),
        }
    }

    /// `None` if none was given.
    pub(super) fn guess(&self, state: &R::State) -> Result<Option<f64>, SolveError> {
        match self.guess.as_ref().map(|guess| self.sign * guess(state)) {
            Some(value) if !value.is_finite() => Err(SolveError::GuessNotFinite),
            guess => Ok(guess),
        }
    }

    /// `None` while the game goes on.
    #[inline]
    pub(super) fn final_value(&self, state: &R::State) -> Option<f64> {
        self.rules.ending(state).map(|ending| match ending {
            Ending::Won if self.reward.is_none() => 1.0,
            Ending::Drawn if self.reward.is_none() => DRAW,
            _ => 0.0,
        })
    }
}
