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
pub(super) use self::key::Likeness;
use self::stored::Stored;
use super::budget::Meter;
use super::interner::Interner;
use super::policy::{Agent, Decide, Kind, Stream};
use super::{Policy, Rules, SolveError};

const CHANGED: SolveError = SolveError::Unsupported(
    "the strategy's states did not load as they were stored: it is damaged, their type has changed, or they hold a `HashMap` \
     or a `HashSet`, which has no fixed order",
);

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
        let choices = states.iter().zip(places).filter_map(|(state, &place)| Some((state, place?)));
        let (choices, states) = (Some(Choices::new(choices, meter)?), checks::samples(states));
        let checks = [checks::of_samples(&states)].into_iter().chain(checks::digests(rules, &states));
        let checks = checks.collect::<Result<_, _>>()?;
        Ok(Self(Stored { states, actions: Vec::new(), checks, choices }))
    }

    /// What plays it, for either side.
    ///
    /// # Errors
    /// [`SolveError::OtherRules`] if the rules differ in their actions, their chances or where those lead. In a game
    /// of over 2,048 states or 131,072 outcomes this is a spot check. Rewards are not compared.
    /// [`SolveError::Unsupported`] if its states did not load as they were stored.
    pub fn into_player<R: Rules<State = S>>(self, rules: R) -> Result<StrategyPlayer<R>, SolveError> {
        let Stored { states, actions, checks, choices } = self.0;
        let mut checks = checks.into_iter().map(Ok);
        let table = match choices {
            // First, since rules may panic at a state that they cannot reach.
            Some(_) if checks.next() != Some(checks::of_samples(&states)) => return Err(CHANGED),
            Some(choices) => checks::digests(&rules, &states).eq(checks).then_some(Table::Compact(choices)),
            None => {
                let (mut listed, meter) = (Interner::default(), &mut checks::dice().meter);
                states.into_iter().try_for_each(|state| listed.add(state, 0, meter).map(drop))?;
                let is_same = actions.len() == listed.values().len()
                    && checks::listed_digests(&rules, &listed).eq(checks);
                is_same.then_some(Table::Listed(listed, actions))
            }
        };
        Ok(StrategyPlayer { rules, table: table.ok_or(SolveError::OtherRules)? })
    }

    /// The same as a policy, to analyse or simulate.
    ///
    /// # Errors
    /// As for [`into_player`](Self::into_player).
    pub fn into_policy<'a, R>(self, rules: R) -> Result<Policy<'a, S, R::Action>, SolveError>
    where
        R: Rules<State = S> + Send + Sync + 'a,
        S: Send + Sync + 'a,
    {
        Ok(Policy::of(Kind::Agent(Arc::new(self.into_player(rules)?))))
    }
}

/// A [`Strategy`] with the rules that it was solved for, from [`Strategy::into_player`].
#[derive(Clone)]
pub struct StrategyPlayer<R: Rules> {
    rules: R,
    table: Table<R::State>,
}

#[derive(Clone)]
enum Table<S> {
    Compact(Choices),
    /// From 0.2.0, which knew a state by `Eq` alone.
    Listed(Interner<S>, Vec<Option<u32>>),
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
            _ => self.place(state)?.ok_or(SolveError::MissingState)?,
        };
        actions().nth(place as usize).ok_or(SolveError::OtherRules)
    }

    fn place(&self, state: &R::State) -> Result<Option<u32>, SolveError> {
        match &self.table {
            Table::Compact(choices) => choices.place(state),
            Table::Listed(states, places) => Ok(states.find(state).and_then(|at| places[at as usize])),
        }
    }
}

impl<R: Rules> fmt::Debug for StrategyPlayer<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StrategyPlayer").finish_non_exhaustive()
    }
}

impl<R: Rules<State: Serialize + Send + Sync> + Send + Sync> Agent<R::State, R::Action>
    for StrategyPlayer<R>
{
    fn begin(&self, _: Stream) -> Decide<'_, R::State, R::Action> {
        Box::new(|state| self.choose(state))
    }
}
