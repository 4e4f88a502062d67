//! Simulating any [`Rules`].

use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use super::tally::Played;
use super::{TURN_LIMIT, Tally};
use crate::dice::SeededDice;
use crate::solve::{Internal, Rules, SolveError};

type Watch<'a, S, A> = dyn FnMut(&S, &A, &S) + 'a;

/// Plays any [`Rules`] many times from one state, with a closure as its policy. Threads can share one.
///
/// For a rolled opening, start from a state whose only action is the deal. That step counts as a turn.
#[derive(Clone, Debug)]
pub struct RulesSimulation<R: Rules> {
    rules: R,
    start: R::State,
    turn_limit: u64,
}

impl<R: Rules> RulesSimulation<R> {
    /// Prepares to play from `start`.
    pub fn new(rules: R, start: R::State) -> Self {
        Self { rules, start, turn_limit: TURN_LIMIT }
    }

    /// The same simulation, giving a game up after this many steps in place of 5,000,000.
    #[must_use]
    pub fn with_turn_limit(self, turn_limit: u64) -> Self {
        Self { turn_limit, ..self }
    }

    /// Plays the games with these numbers, each on [its own stream](SeededDice::with_stream) of the seed.
    ///
    /// The policy chooses for both sides, and is asked only where there are two actions or more. It is given the
    /// game's dice, in case it wants to roll.
    ///
    /// # Errors
    /// If the policy chooses an action that the state does not have, a state has not ended and has none, or a
    /// [`Game`](crate::Game) refuses a command that it lists.
    pub fn run(
        &self,
        seed: u64,
        games: Range<u64>,
        mut policy: impl FnMut(&R::State, &mut SeededDice) -> R::Action,
    ) -> Result<Tally, SolveError> {
        self.play(seed, games, |state, dice| Ok(Some(policy(state, dice))), None)
    }

    /// Like [`run`](Self::run), with a policy that can fail, and a look at every step.
    ///
    /// The policy can be an analysis's [`chosen_action`](crate::solve::Analysis::chosen_action). If it gives `None`,
    /// that game is left unfinished. `watch` is given what a reward is: the state before a step, the action and the
    /// state after. So it can add up a score.
    ///
    /// # Errors
    /// The policy's, and those of [`run`](Self::run).
    pub fn run_with(
        &self,
        seed: u64,
        games: Range<u64>,
        policy: impl FnMut(&R::State, &mut SeededDice) -> Result<Option<R::Action>, SolveError>,
        mut watch: impl FnMut(&R::State, &R::Action, &R::State),
    ) -> Result<Tally, SolveError> {
        self.play(seed, games, policy, Some(&mut watch))
    }

    fn play(
        &self,
        seed: u64,
        games: Range<u64>,
        mut policy: impl FnMut(&R::State, &mut SeededDice) -> Result<Option<R::Action>, SolveError>,
        mut watch: Option<&mut Watch<'_, R::State, R::Action>>,
    ) -> Result<Tally, SolveError> {
        let mut actions = Vec::new();
        Tally::of(seed, games, |dice| {
            let (mut state, mut last, mut turns) = (self.start.clone(), None::<R::Action>, 0);
            while self.rules.ending(&state).is_none() && turns < self.turn_limit {
                actions.clear();
                actions.extend(self.rules.actions(&state));
                let action = match &actions[..] {
                    [] => {
                        return Err(SolveError::NoAction { after: last.map(|action| format!("{action:?}")) });
                    }
                    [only] => only.clone(),
                    _ => match policy(&state, dice)? {
                        Some(action) => action,
                        None => break,
                    },
                };
                if !actions.contains(&action) {
                    return Err(SolveError::illegal(&action, &actions));
                }
                // The state is copied only for a watcher.
                let watched = watch.as_mut().map(|watch| (watch, state.clone()));
                self.rules.checked_step(&mut state, &action, dice, Internal)?;
                if let Some((watch, before)) = watched {
                    watch(&before, &action, &state);
                }
                (last, turns) = (Some(action), turns + 1);
            }
            Ok(Played { ending: self.rules.ending(&state), turns })
        })
    }
}
