//! Best play as plain data, to be saved and played without solving.

use alloc::boxed::Box;
use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::Hash;

use super::budget::Meter;
use super::interner::Interner;
use super::policy::{Agent, Decide, Kind, Stream};
use super::{Budget, ExhaustiveDice, Policy, Rules, SolveError};

/// So many of the first states are checked against the rules, and about as many spread over the rest.
const CHECKED: usize = 2048;

/// The best action in every state that a game can reach, from [`Analysis::strategy`](super::Analysis::strategy).
///
/// With the `serde` feature it is `Serialize` and `Deserialize`, if the state is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Strategy<S> {
    /// Those that have not ended, the nearest to the start first.
    states: Vec<S>,
    /// For each, the place of the action. `None` where the mover had a policy.
    actions: Vec<Option<u32>>,
    /// The [`digests`] of some of them.
    checks: Vec<u32>,
}

impl<S: Clone + Eq + Hash> Strategy<S> {
    pub(super) fn new(
        rules: &impl Rules<State = S>,
        states: &Interner<S>,
        actions: Vec<Option<u32>>,
        dice: &mut ExhaustiveDice,
    ) -> Result<Self, SolveError> {
        let checks = digests(rules, states, dice).collect::<Result<_, _>>()?;
        Ok(Self { states: states.values().to_vec(), actions, checks })
    }

    /// The policy that plays it, for either side. In a state that it lacks, that fails with
    /// [`SolveError::MissingState`].
    ///
    /// # Errors
    /// [`SolveError::OtherRules`] if the rules differ in their actions, their chances or where those lead. In a game
    /// of over 2,048 states this is a spot check. Rewards are not compared.
    pub fn into_policy<'a, R>(self, rules: R) -> Result<Policy<'a, S, R::Action>, SolveError>
    where
        R: Rules<State = S> + Send + Sync + 'a,
        S: Send + Sync + 'a,
    {
        let mut dice = ExhaustiveDice::new(Meter::new(&Budget::default().with_memory(usize::MAX)));
        let mut states = Interner::default();
        self.states.into_iter().try_for_each(|state| states.add(state, 0, &mut dice.meter).map(drop))?;
        let is_same = digests(&rules, &states, &mut dice).eq(self.checks.into_iter().map(Ok));
        if !is_same || self.actions.len() != states.values().len() {
            return Err(SolveError::OtherRules);
        }
        Ok(Policy::of(Kind::Agent(Arc::new(Loaded { rules, states, actions: self.actions }))))
    }
}

/// What the rules do in some of the states, in order, so that other rules are caught before they are shown a state
/// that they cannot reach. `Hash` has no part in it, since that differs between platforms.
fn digests<R: Rules>(
    rules: &R,
    states: &Interner<R::State>,
    dice: &mut ExhaustiveDice,
) -> impl Iterator<Item = Result<u32, SolveError>> {
    let (first, rest) = states.values().split_at(states.values().len().min(CHECKED));
    first.iter().chain(rest.iter().step_by(1 + rest.len() / CHECKED)).map(move |state| {
        if rules.ending(state).is_some() {
            return Err(SolveError::OtherRules);
        }
        let mut digest = mixed(0x811c_9dc5, &[rules.mover(state) as u8]);
        for action in rules.actions(state) {
            digest = mixed(digest, format!("{action:?}").as_bytes());
            dice.each_outcome(rules, state, &action, |chance, next, _| {
                let ending = rules.ending(&next).map_or(0, |ending| 1 + ending as u8);
                digest = mixed(mixed(digest, &chance.to_le_bytes()), &[ending]);
                digest = mixed(digest, &states.find(&next).unwrap_or(u32::MAX).to_le_bytes());
                Ok(())
            })?;
        }
        Ok(digest)
    })
}

/// FNV-1a.
fn mixed(digest: u32, bytes: &[u8]) -> u32 {
    bytes.iter().fold(digest, |digest, &byte| (digest ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

struct Loaded<R: Rules> {
    rules: R,
    states: Interner<R::State>,
    actions: Vec<Option<u32>>,
}

impl<R: Rules<State: Send + Sync> + Send + Sync> Agent<R::State, R::Action> for Loaded<R> {
    fn begin(&self, _: Stream) -> Decide<'_, R::State, R::Action> {
        Box::new(|state| {
            let place = self.states.find(state).and_then(|number| self.actions[number as usize]);
            let place = place.ok_or(SolveError::MissingState)?;
            self.rules.actions(state).into_iter().nth(place as usize).ok_or(SolveError::OtherRules)
        })
    }
}
