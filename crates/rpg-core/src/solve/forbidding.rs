//! A game with some actions taken out.

use alloc::vec::Vec;

use super::{Ending, Rules, Side, SolveError};
use crate::dice::Dice;

/// Rules less the actions that pass a test. Where that would leave none, they all stay: there was no choice to take away.
pub(crate) struct Forbidding<'a, R: Rules> {
    pub rules: &'a R,
    pub is_forbidden: &'a (dyn Fn(&R::State, &R::Action) -> bool + Sync),
}

impl<R: Rules> Rules for Forbidding<'_, R> {
    type State = R::State;
    type Action = R::Action;

    fn actions(&self, state: &R::State) -> impl IntoIterator<Item = R::Action> {
        let mut actions = Vec::from_iter(self.rules.actions(state));
        if actions.iter().any(|action| !(self.is_forbidden)(state, action)) {
            actions.retain(|action| !(self.is_forbidden)(state, action));
        }
        actions
    }

    fn ending(&self, state: &R::State) -> Option<Ending> {
        self.rules.ending(state)
    }

    fn step(&self, state: &mut R::State, action: &R::Action, dice: &mut impl Dice) {
        self.rules.step(state, action, dice);
    }

    fn try_step(
        &self,
        state: &mut R::State,
        action: &R::Action,
        dice: &mut impl Dice,
    ) -> Result<(), SolveError> {
        self.rules.try_step(state, action, dice)
    }

    fn mover(&self, state: &R::State) -> Side {
        self.rules.mover(state)
    }

    fn index_count(&self) -> usize {
        self.rules.index_count()
    }

    fn index(&self, state: &R::State) -> Option<usize> {
        self.rules.index(state)
    }

    fn is_forgettable(&self, state: &R::State) -> bool {
        self.rules.is_forgettable(state)
    }

    fn turn_index_count(&self) -> usize {
        self.rules.turn_index_count()
    }

    fn turn_index(&self, state: &R::State) -> Option<usize> {
        self.rules.turn_index(state)
    }

    fn heap_size(&self, state: &R::State) -> usize {
        self.rules.heap_size(state)
    }
}
