//! Digests of what some rules do, to tell them from others. `Hash` has no part in them, since that differs between
//! platforms.

use alloc::format;
use alloc::vec::Vec;

use serde::Serialize;

use super::key;
use crate::solve::budget::Meter;
use crate::solve::interner::Interner;
use crate::solve::{Budget, ExhaustiveDice, Rules, SolveError};

/// So many states are checked around the start, and as many again around all the other samples.
const CHECKED: usize = 2048;
/// And at most so many outcomes for each, on average, so that a check is quick in any game.
const OUTCOMES_A_STATE: usize = 64;
const STATES_A_SAMPLE: usize = 256;
const MOST_SAMPLES: usize = 256;

/// FNV-1a.
pub(super) struct Digest(u32);

impl Digest {
    const EMPTY: Self = Self(0x811c_9dc5);

    pub(super) fn of(bytes: &[u8]) -> u32 {
        let mut digest = Self::EMPTY;
        digest.add(bytes);
        digest.0
    }

    fn add(&mut self, bytes: &[u8]) {
        self.0 =
            bytes.iter().fold(self.0, |digest, &byte| (digest ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    }

    /// Adds who moves in a state, its actions, and their outcomes. `name` adds what tells an outcome from others.
    fn add_steps<R: Rules>(
        &mut self,
        (rules, state): (&R, &R::State),
        dice: &mut ExhaustiveDice,
        mut name: impl FnMut(&mut Self, R::State, &mut Meter) -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        if rules.ending(state).is_some() {
            return Err(SolveError::OtherRules);
        }
        self.add(&[rules.mover(state) as u8]);
        rules.actions(state).into_iter().try_for_each(|action| {
            self.add(format!("{action:?}").as_bytes());
            dice.each_outcome(rules, state, &action, |chance, next, meter| {
                self.add(&chance.to_le_bytes());
                self.add(&[rules.ending(&next).map_or(0, |ending| 1 + ending as u8)]);
                name(self, next, meter)
            })
        })
    }
}

pub(super) fn dice() -> ExhaustiveDice {
    ExhaustiveDice::new(Meter::new(&Budget::default().with_memory(usize::MAX)))
}

/// The first of some states, and a few spread evenly from there to the last.
pub(super) fn samples<S: Clone>(states: &[S]) -> Vec<S> {
    let Some(last) = states.len().checked_sub(1) else { return Vec::new() };
    let gaps = last.div_ceil(STATES_A_SAMPLE).min(MOST_SAMPLES) as u64;
    (0..=gaps).map(|gap| states[(last as u64 * gap / gaps.max(1)) as usize].clone()).collect()
}

/// Of the samples themselves, whatever the rules.
pub(super) fn of_samples(samples: &[impl Serialize]) -> Result<u32, SolveError> {
    let mut keys = Vec::new();
    samples.iter().try_for_each(|sample| key::write(sample, &mut keys))?;
    Ok(Digest::of(&keys))
}

/// What the rules do around each sample, in order, so that other rules are mostly caught before they are shown a state
/// that they cannot reach.
pub(super) fn digests<R: Rules<State: Serialize>>(
    rules: &R,
    samples: &[R::State],
) -> impl Iterator<Item = Result<u32, SolveError>> {
    let mut dice = dice();
    samples.iter().enumerate().map(move |(at, sample)| {
        around(rules, sample, if at == 0 { CHECKED } else { CHECKED.div_ceil(samples.len()) }, &mut dice)
    })
}

/// The digest of so many states, the nearest to this one first.
fn around<R: Rules<State: Serialize>>(
    rules: &R,
    first: &R::State,
    count: usize,
    dice: &mut ExhaustiveDice,
) -> Result<u32, SolveError> {
    let (mut digest, mut met, mut key) = (Digest::EMPTY, Interner::default(), Vec::new());
    let mut outcomes = 0..count * OUTCOMES_A_STATE;
    met.add(first.clone(), 0, &mut dice.meter)?;
    for at in 0..count {
        let Some(state) = met.values().get(at).cloned() else { break };
        let added = digest.add_steps((rules, &state), dice, |digest, next, meter| {
            if rules.ending(&next).is_none() {
                key.clear();
                key::write(&next, &mut key)?;
                digest.add(&key);
                if met.values().len() < count {
                    met.intern(next, 0, meter)?;
                }
            }
            outcomes.next().map(drop).ok_or(SolveError::Cancelled)
        });
        if added == Err(SolveError::Cancelled) {
            break;
        }
        added?;
    }
    Ok(digest.0)
}

/// The digests of a strategy that lists every state, as those of 0.2.0 do.
pub(super) fn listed_digests<R: Rules>(
    rules: &R,
    states: &Interner<R::State>,
) -> impl Iterator<Item = Result<u32, SolveError>> {
    let (mut dice, (first, rest)) = (dice(), states.values().split_at(states.values().len().min(CHECKED)));
    first.iter().chain(rest.iter().step_by(1 + rest.len() / CHECKED)).map(move |state| {
        let mut digest = Digest::EMPTY;
        digest.add_steps((rules, state), &mut dice, |digest, next, _| {
            digest.add(&states.find(&next).unwrap_or(u32::MAX).to_le_bytes());
            Ok(())
        })?;
        Ok(digest.0)
    })
}
