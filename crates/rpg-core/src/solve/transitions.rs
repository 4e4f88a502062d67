//! Which actions are weighed in a state, and where each can lead.

use alloc::format;
use alloc::vec::Vec;

use super::budget::Meter;
use super::odometer::Rerun;
use super::policy::{Policies, Policy};
use super::rules::Internal;
use super::table::Mark;
use super::value::Value;
use super::{ExhaustiveDice, Rules, Side, SolveError};

pub(super) type Reward<'a, S, A> = dyn Fn(&S, &A, &S) -> f64 + 'a;
/// The place of the action that best play has been found to take.
pub(super) type Solution<'a, S> = dyn Fn(&S) -> Option<usize> + 'a;

/// A game, and how it is played and scored.
pub(super) struct Transitions<'a, R: Rules> {
    pub rules: &'a R,
    pub policies: &'a Policies<'a, R::State, R::Action>,
    /// If there is one, best play follows it, and weighs nothing.
    pub solution: Option<&'a Solution<'a, R::State>>,
    pub reward: Option<&'a Reward<'a, R::State, R::Action>>,
}

/// What a policy makes of a state's actions.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    /// This side takes the one that suits it.
    Best(Side),
    /// The one at this place.
    Only(usize),
    /// Each is as likely as the next.
    Random,
}

impl Choice {
    /// The places of the actions that can be taken, and the chance of each if that is not a choice.
    #[inline]
    pub(super) fn among(self, count: usize) -> (core::ops::Range<usize>, f64) {
        match self {
            Self::Best(_) => (0..count, 1.0),
            Self::Only(place) => (place..place + 1, 1.0),
            Self::Random => (0..count, 1.0 / count as f64),
        }
    }
}

impl<R: Rules> Transitions<'_, R> {
    /// Lists the actions of a state that has not ended.
    #[inline]
    pub(super) fn list(
        &self,
        state: &R::State,
        actions: &mut Vec<R::Action>,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        actions.clear();
        for action in self.rules.actions(state) {
            if actions.len() == Mark::MOST_ACTIONS {
                return Err(meter.out_of_memory());
            }
            meter.push(actions, action)?;
        }
        if actions.is_empty() { Err(SolveError::NoAction { after: None }) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn choice(&self, state: &R::State, actions: &[R::Action]) -> Result<Choice, SolveError> {
        let side = self.rules.mover(state);
        match (self.policies.of(side), self.solution) {
            (Policy::Custom { choose, always_asked }, _) if *always_asked || actions.len() > 1 => {
                let chosen = choose(state);
                let place = actions.iter().position(|action| *action == chosen);
                place.map(Choice::Only).ok_or_else(|| SolveError::illegal(&chosen, actions))
            }
            _ if actions.len() == 1 => Ok(Choice::Only(0)),
            (Policy::Best, None) => Ok(Choice::Best(side)),
            (Policy::Best, Some(solution)) => {
                let place = solution(state).filter(|&place| place < actions.len());
                place.map(Choice::Only).ok_or(SolveError::Inconsistent)
            }
            _ => Ok(Choice::Random),
        }
    }

    /// Calls `visit` with each state that an action can lead to, and its chance.
    #[inline(always)]
    pub(super) fn each(
        &self,
        state: &R::State,
        action: &R::Action,
        dice: &mut ExhaustiveDice,
        visit: impl FnMut(f64, R::State, &mut Meter) -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        dice.each_with_rerun(
            #[inline(always)]
            |dice| {
                let mut next = state.clone();
                if let Err(error) = self.rules.checked_step(&mut next, action, dice, Internal) {
                    dice.fail(error);
                }
                next
            },
            Some(
                #[inline(always)]
                |dice: &mut Rerun<'_>| {
                    let mut next = state.clone();
                    if self.rules.checked_step(&mut next, action, dice, Internal).is_err() {
                        dice.stray();
                    }
                    next
                },
            ),
            visit,
        )
    }

    /// Adds the reward for a step to a sum, if this kind of value has rewards.
    #[inline(always)]
    pub(super) fn add_reward<V: Value>(
        &self,
        sum: &mut V,
        chance: f64,
        (before, action, after): (&R::State, &R::Action, &R::State),
    ) -> Result<(), SolveError> {
        if let Some(reward) = self.reward.filter(|_| V::IS_TOTAL) {
            let reward = reward(before, action, after);
            if !reward.is_finite() {
                return Err(SolveError::RewardNotFinite { action: format!("{action:?}") });
            }
            sum.add(chance, V::of_reward(reward));
        }
        Ok(())
    }
}
