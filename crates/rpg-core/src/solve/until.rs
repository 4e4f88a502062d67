//! A part of a game.

use super::{Ending, Rules, Side, SolveError};
use crate::dice::Dice;

/// The same rules, ending also in any state that `stops` them. They forget no state.
pub(super) struct Until<'a, R, F> {
    pub rules: &'a R,
    pub stops: F,
}

impl<R: Rules, F: Fn(&R::State) -> bool> Rules for Until<'_, R, F> {
    type State = R::State;
    type Action = R::Action;

    #[inline]
    fn ending(&self, state: &R::State) -> Option<Ending> {
        self.rules.ending(state).or_else(|| (self.stops)(state).then_some(Ending::Drawn))
    }

    fn actions(&self, state: &R::State) -> impl IntoIterator<Item = R::Action> {
        self.rules.actions(state)
    }

    fn step(&self, state: &mut R::State, action: &R::Action, dice: &mut impl Dice) {
        self.rules.step(state, action, dice);
    }

    fn mover(&self, state: &R::State) -> Side {
        self.rules.mover(state)
    }

    fn index_count(&self) -> usize {
        self.rules.index_count()
    }

    #[inline]
    fn index(&self, state: &R::State) -> Option<usize> {
        self.rules.index(state)
    }

    fn heap_size(&self, state: &R::State) -> usize {
        self.rules.heap_size(state)
    }

    #[inline]
    fn try_step(
        &self,
        state: &mut R::State,
        action: &R::Action,
        dice: &mut impl Dice,
    ) -> Result<(), SolveError> {
        self.rules.try_step(state, action, dice)
    }
}
