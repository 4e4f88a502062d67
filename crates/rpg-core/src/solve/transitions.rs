//! Which actions are weighed in a state, and where each can lead.

use alloc::vec::Vec;
use alloc::{format, vec};

use super::budget::Meter;
use super::policy::{Agent, Kind, Policy, Stream, UNPREPARED};
use super::table::Mark;
use super::value::{Margin, Value};
use super::{ExhaustiveDice, Rules, Side, SolveError};

pub(super) type Reward<'a, S, A> = dyn Fn(&S, &A, &S) -> f64 + 'a;
/// What is left of a choice, once best play has been solved.
pub(super) type Solution<'a, S, A> = dyn Fn(&S, &[A]) -> Result<Choice, SolveError> + 'a;

/// A game, and how it is played and scored.
pub(super) struct Transitions<'a, R: Rules> {
    pub rules: &'a R,
    /// One for each side.
    pub policies: &'a [Policy<'a, R::State, R::Action>; 2],
    /// If there is one, best play follows it.
    pub solution: Option<&'a Solution<'a, R::State, R::Action>>,
    pub reward: Option<&'a Reward<'a, R::State, R::Action>>,
    /// Within this, actions are tied.
    pub tie: Margin,
}

impl<R: Rules> Clone for Transitions<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Rules> Copy for Transitions<'_, R> {}

/// What a policy makes of a state's actions.
pub(super) enum Choice {
    /// This side takes the one that suits it.
    Best(Side),
    /// The same, among those at these places.
    BestOf(Side, Vec<usize>),
    /// The one at this place.
    Only(usize),
    /// The chance of each.
    Mixed(Vec<f64>),
    /// Like `BestOf`, but by mistake any action at all may be taken.
    Slipping(Side, Vec<usize>),
}

impl Choice {
    /// The places of the actions that can be taken, and the chance of each if that is not a choice.
    #[inline]
    pub(super) fn among(&self, count: usize) -> impl Iterator<Item = (usize, f64)> {
        let places = if let Self::Only(place) = *self { place..place + 1 } else { 0..count };
        places.filter_map(move |place| match self {
            Self::Best(_) | Self::Only(_) => Some((place, 1.0)),
            Self::BestOf(_, places) | Self::Slipping(_, places) => {
                places.binary_search(&place).is_ok().then_some((place, 1.0))
            }
            Self::Mixed(shares) => (shares[place] > 0.0).then(|| (place, shares[place])),
        })
    }

    /// The same choice by someone who makes mistakes.
    #[cold]
    fn with_mistakes(self, chance: f64, count: usize) -> Self {
        match self {
            Self::Best(side) => Self::Slipping(side, (0..count).collect()),
            Self::BestOf(side, places) => Self::Slipping(side, places),
            meant => {
                let mut shares = vec![chance / count as f64; count];
                meant.among(count).for_each(|(place, share)| shares[place] += (1.0 - chance) * share);
                Self::Mixed(shares)
            }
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
    pub(super) fn choice(
        &self,
        state: &R::State,
        actions: &[R::Action],
        dice: &mut ExhaustiveDice,
    ) -> Result<Choice, SolveError> {
        let side = self.rules.mover(state);
        let policy = &self.policies[side as usize];
        let meant = match (&policy.kind, self.solution) {
            (Kind::Custom(custom), _) if custom.always_asked || actions.len() > 1 => {
                Self::mix(|dice| (custom.choose)(state, dice), actions, dice)?
            }
            _ if actions.len() == 1 => return Ok(Choice::Only(0)),
            (Kind::Agent(agent), _) => Self::consult(&**agent, state, actions, &mut dice.meter)?,
            (Kind::Unprepared, _) => return Err(UNPREPARED),
            (Kind::Best, None) => Choice::Best(side),
            (Kind::Best, Some(solution)) => solution(state, actions)?,
            _ => Choice::Mixed(vec![1.0 / actions.len() as f64; actions.len()]),
        };
        Ok(if policy.mistakes > 0.0 && actions.len() > 1 {
            meant.with_mistakes(policy.mistakes, actions.len())
        } else {
            meant
        })
    }

    #[inline(never)]
    fn consult(
        agent: &dyn Agent<R::State, R::Action>,
        state: &R::State,
        actions: &[R::Action],
        meter: &mut Meter,
    ) -> Result<Choice, SolveError> {
        meter.spend(agent.work().try_into().unwrap_or(usize::MAX))?;
        let chosen = agent.begin(Stream::default())(state)?;
        let place = actions.iter().position(|action| *action == chosen);
        place.map(Choice::Only).ok_or_else(|| SolveError::illegal(&chosen, actions))
    }

    /// Goes through every outcome of whatever a policy rolls.
    #[inline(never)]
    fn mix(
        choose: impl Fn(&mut ExhaustiveDice) -> R::Action,
        actions: &[R::Action],
        dice: &mut ExhaustiveDice,
    ) -> Result<Choice, SolveError> {
        let (mut shares, mut last) = (Vec::new(), 0);
        dice.each(choose, |chance, chosen, _| {
            let place = actions.iter().position(|action| *action == chosen);
            last = place.ok_or_else(|| SolveError::illegal(&chosen, actions))?;
            if chance < 1.0 {
                shares.resize(actions.len(), 0.0);
                shares[last] += chance;
            }
            Ok(())
        })?;
        Ok(if shares.is_empty() { Choice::Only(last) } else { Choice::Mixed(shares) })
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
            // Most steps score nothing.
            if reward == 0.0 {
                return Ok(());
            }
            if !reward.is_finite() {
                return Err(SolveError::RewardNotFinite { action: format!("{action:?}") });
            }
            sum.add(chance, V::of_reward(reward));
        }
        Ok(())
    }
}
