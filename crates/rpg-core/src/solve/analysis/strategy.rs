//! Gathering best play into a [`Strategy`].

use alloc::vec::Vec;

use serde::Serialize;

use super::{Analysis, Playing};
use crate::solve::budget::Meter;
use crate::solve::interner::Interner;
use crate::solve::strategy::Likeness;
use crate::solve::{ExhaustiveDice, Measure, Rules, SolveError, Strategy};

const PAST_THE_SOLVE: &str = ". The game is solved, but making its strategy holds and visits every state again. Raise the `Budget` to twice as much";

impl<R: Rules<State: Serialize>, M: Measure> Analysis<'_, R, M> {
    /// Best play in every state that can follow from this one, whatever a side that plays best may do instead.
    ///
    /// It holds the states that the rules call forgettable too, so they must all fit the budget.
    ///
    /// # Errors
    /// [`SolveError::Unsupported`] if two equal states serialize differently, or two different ones alike.
    pub fn strategy(&mut self, start: &R::State) -> Result<Strategy<R::State>, SolveError> {
        self.prepare(start)?;
        let mut dice = self.resumed_dice()?;
        let mut strategy = self.gather(start, &mut dice);
        self.account(&dice, &mut strategy);
        if let Err(SolveError::PastBudget(overrun)) = &mut strategy {
            overrun.advice = PAST_THE_SOLVE.into();
        }
        strategy
    }

    fn gather(&self, start: &R::State, dice: &mut ExhaustiveDice) -> Result<Strategy<R::State>, SolveError> {
        let (game, mut playing) = (self.transitions(), Playing::new(self));
        let (mut states, mut places, mut actions) = (Interner::default(), Vec::new(), Vec::new());
        let mut likeness = Likeness::default();
        let mut meet = |states: &mut Interner<R::State>, state: R::State, meter: &mut Meter| {
            if self.rules.ending(&state).is_some() {
                return Ok(());
            }
            if let Some(at) = states.find(&state) {
                return likeness.check(&states.values()[at as usize], &state);
            }
            let heap_bytes = self.rules.heap_size(&state);
            states.add(state, heap_bytes, meter).map(drop)
        };
        meet(&mut states, start.clone(), &mut dice.meter)?;
        while let Some(state) = states.values().get(places.len()).cloned() {
            game.list(&state, &mut actions, &mut dice.meter)?;
            let is_kept = actions.len() > 1 && self.policy(&state).is_best();
            let best = if is_kept { playing.best_place(&state)? } else { None };
            dice.meter.push(&mut places, best.map(|place| place as u32))?;
            for (place, _) in game.choice(&state, &actions, dice)?.among(actions.len()) {
                dice.each_outcome(&self.rules, &state, &actions[place], |_, next, meter| {
                    meet(&mut states, next, meter)
                })?;
            }
        }
        Strategy::new(&self.rules, (states.values(), &places), &mut dice.meter)
    }
}
