//! Best play as plain data, to be saved and played without solving.

mod checks;
mod choices;
mod coder;
mod key;
mod key_set;
mod stored;

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;

use serde::{Deserialize, Serialize};

use self::choices::Choices;
use self::stored::Stored;
use super::budget::Meter;
use super::interner::Interner;
use super::policy::{Agent, Decide, Kind, Stream};
use super::{Policy, Rules, SolveError};

/// The best action in every state that a game can reach, from [`Analysis::strategy`](super::Analysis::strategy).
///
/// It is stored compactly in any `serde` format, and is the same on every platform. It knows a state by what that
/// serializes, so equal states must serialize alike, and different ones differently.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent, bound(deserialize = "S: Deserialize<'de>"))]
pub struct Strategy<S>(#[serde(deserialize_with = "Stored::of_any_release")] Stored<S>);

impl<S: Clone + Eq + Hash + Serialize> Strategy<S> {
    /// `states` have not ended, and the start is first. Each has the place of its action, if that is to be kept.
    pub(super) fn new(
        rules: &impl Rules<State = S>,
        (states, places): (&[S], &[Option<u32>]),
        meter: &mut Meter,
    ) -> Result<Self, SolveError> {
        let (choices, states) = (Some(choices_of(states, places, meter)?), checks::samples(states));
        let checks = checks::digests(rules, &states).collect::<Result<_, _>>()?;
        Ok(Self(Stored { states, actions: Vec::new(), checks, choices }))
    }

    /// What plays it, for either side.
    ///
    /// # Errors
    /// [`SolveError::OtherRules`] if the rules differ in their actions, their chances or where those lead. In a game
    /// of over 2,048 states or 131,072 outcomes this is a spot check. Rewards are not compared.
    pub fn into_player<R: Rules<State = S>>(self, rules: R) -> Result<StrategyPlayer<R>, SolveError> {
        let Stored { states, actions, checks, choices } = self.0;
        let checks = checks.into_iter().map(Ok);
        let choices = match choices {
            Some(choices) => checks::digests(&rules, &states).eq(checks).then_some(choices),
            None => {
                let (mut listed, meter) = (Interner::default(), &mut checks::dice().meter);
                states.into_iter().try_for_each(|state| listed.add(state, 0, meter).map(drop))?;
                let is_same = actions.len() == listed.values().len()
                    && checks::listed_digests(&rules, &listed).eq(checks);
                is_same.then(|| choices_of(listed.values(), &actions, meter)).transpose()?
            }
        };
        Ok(StrategyPlayer { rules, choices: choices.ok_or(SolveError::OtherRules)? })
    }

    /// The same as a policy, to analyse or simulate.
    ///
    /// # Errors
    /// As for [`into_player`](Self::into_player).
    pub fn into_policy<'a, R>(self, rules: R) -> Result<Policy<'a, S, R::Action>, SolveError>
    where
        R: Rules<State = S> + Send + Sync + 'a,
    {
        Ok(Policy::of(Kind::Agent(Arc::new(self.into_player(rules)?))))
    }
}

fn choices_of<S: Serialize>(
    states: &[S],
    places: &[Option<u32>],
    meter: &mut Meter,
) -> Result<Choices, SolveError> {
    Choices::new(states.iter().zip(places).filter_map(|(state, &place)| Some((state, place?))), meter)
}

/// A [`Strategy`] with the rules that it was solved for, from [`Strategy::into_player`].
#[derive(Clone)]
pub struct StrategyPlayer<R> {
    rules: R,
    choices: Choices,
}

impl<R: Rules<State: Serialize>> StrategyPlayer<R> {
    /// The action for whoever is to move. `None` once the game is over.
    ///
    /// # Errors
    /// [`SolveError::MissingState`] if there is a choice, and the strategy lacks the state.
    pub fn action(&self, state: &R::State) -> Result<Option<R::Action>, SolveError> {
        self.rules.ending(state).is_none().then(|| self.choose(state)).transpose()
    }

    fn choose(&self, state: &R::State) -> Result<R::Action, SolveError> {
        let actions = || self.rules.actions(state).into_iter();
        let place = match actions().take(2).count() {
            0 => return Err(SolveError::NoAction { after: None }),
            1 => 0,
            _ => self.choices.place(state)?,
        };
        actions().nth(place).ok_or(SolveError::OtherRules)
    }
}

impl<R> fmt::Debug for StrategyPlayer<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("StrategyPlayer").field(&self.choices).finish_non_exhaustive()
    }
}

impl<R: Rules<State: Serialize> + Send + Sync> Agent<R::State, R::Action> for StrategyPlayer<R> {
    fn begin(&self, _: Stream) -> Decide<'_, R::State, R::Action> {
        Box::new(|state| self.choose(state))
    }
}
