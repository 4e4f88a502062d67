//! What a search is given, and the first value that it puts on a state.

use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::dice::{SeededDice, pick};
use crate::solve::{Ending, Rules, SolveError};

type Reward<'a, S, A> = Arc<dyn Fn(&S, &A, &S) -> f64 + Send + Sync + 'a>;
type Guess<'a, S> = Arc<dyn Fn(&S) -> f64 + Send + Sync + 'a>;

/// A playout that is this long is given up: as lost, or with its total so far.
const LONGEST_PLAYOUT: u64 = 2000;
/// Beside 1 for a win. It is only to break ties, as in best play.
const DRAW: f64 = 0.01;

pub(super) struct Problem<'a, R: Rules> {
    pub rules: R,
    /// `None` to play for a win.
    pub reward: Option<Reward<'a, R::State, R::Action>>,
    /// What rewards and guesses are multiplied by, so that the player always seeks the highest.
    pub sign: f64,
    pub guess: Option<Guess<'a, R::State>>,
    pub seed: u64,
    /// For each move.
    pub steps: u64,
    pub capacity: usize,
}

impl<R: Rules> Problem<'_, R> {
    pub(super) fn new(rules: R) -> Self {
        Self { rules, reward: None, sign: 1.0, guess: None, seed: 0, steps: 10_000, capacity: 1_000_000 }
    }

    /// Lists the actions of a state that has not ended.
    #[inline]
    pub(super) fn list(&self, state: &R::State, actions: &mut Vec<R::Action>) -> Result<(), SolveError> {
        actions.clear();
        actions.extend(self.rules.actions(state));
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

    /// `None` while the game goes on.
    #[inline]
    pub(super) fn final_value(&self, state: &R::State) -> Option<f64> {
        self.rules.ending(state).map(|ending| match ending {
            Ending::Won if self.reward.is_none() => 1.0,
            Ending::Drawn if self.reward.is_none() => DRAW,
            _ => 0.0,
        })
    }

    /// The guess, or else what comes of playing on at random. It adds its steps to `work`.
    pub(super) fn first_value(
        &self,
        state: &R::State,
        actions: &mut Vec<R::Action>,
        dice: &mut SeededDice,
        work: &mut u64,
    ) -> Result<f64, SolveError> {
        if let Some(guess) = self.guess.as_ref().filter(|_| self.rules.ending(state).is_none()) {
            return Some(self.sign * guess(state))
                .filter(|value| value.is_finite())
                .ok_or(SolveError::GuessNotFinite);
        }
        let (mut state, mut total) = (state.clone(), 0.0);
        for _ in 0..LONGEST_PLAYOUT {
            if let Some(value) = self.final_value(&state) {
                return Ok(total + value);
            }
            self.list(&state, actions)?;
            let action =
                if let [only] = &actions[..] { only } else { pick(dice, actions).unwrap_or(&actions[0]) };
            let before = self.reward.as_ref().map(|_| state.clone());
            self.rules.try_step(&mut state, action, dice)?;
            total += before.map_or(Ok(0.0), |before| self.reward(&before, action, &state))?;
            *work += 1;
        }
        Ok(total)
    }
}
