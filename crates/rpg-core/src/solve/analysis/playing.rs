//! Playing as an analysis does, without changing it, so that threads can share one.

use super::Analysis;
use crate::dice::{Dice, SeededDice, pick};
use crate::solve::policy::{Chooser, Decision, Stream};
use crate::solve::recall::Recall;
use crate::solve::{Measure, Rules, Side, SolveError};

/// What one thread keeps while it plays.
pub(crate) struct Playing<'s, 'a, R: Rules, M: Measure> {
    analysis: &'s Analysis<'a, R, M>,
    recall: Recall<R::State, M::Sum>,
    /// One for each side.
    choosers: [Chooser<'s, R::State, R::Action>; 2],
    /// For best play in the states that were not solved beforehand.
    own: Option<Analysis<'a, &'s R, M>>,
}

impl<'s, 'a, R: Rules, M: Measure> Playing<'s, 'a, R, M> {
    pub(crate) fn new(analysis: &'s Analysis<'a, R, M>) -> Self {
        let choosers = analysis.policies.each_ref().map(|policy| policy.chooser(Stream::default()));
        Self { analysis, recall: Recall::EMPTY, choosers, own: None }
    }

    pub(crate) fn begin_game(&mut self, dice: &SeededDice) {
        let chooser = |side: Side| self.analysis.policies[side as usize].chooser(Stream::of(dice, side));
        self.choosers = [Side::Player, Side::Opponent].map(chooser);
    }

    /// What the mover takes among a state's actions.
    #[inline]
    pub(crate) fn action(
        &mut self,
        state: &R::State,
        actions: &[R::Action],
        dice: &mut dyn Dice,
    ) -> Result<R::Action, SolveError> {
        if let Some(action) = self.policy_action(state, actions, dice)? {
            return Ok(action);
        }
        let action = match self.best_place(state)? {
            Some(place) => actions.get(place).cloned(),
            None => self.own.get_or_insert_with(|| self.analysis.afresh()).best_action(state)?,
        };
        action.ok_or(SolveError::Inconsistent)
    }

    /// The place of the best action, in a state that has been solved.
    #[inline]
    pub(super) fn best_place(&mut self, state: &R::State) -> Result<Option<usize>, SolveError> {
        match self.analysis.solved_place(state) {
            None => {
                Ok(self.analysis.recalled(&mut self.recall, state)?.map(|verdict| verdict.action as usize))
            }
            place => Ok(place),
        }
    }

    /// What the mover's policy takes. `None` if that is whichever is best.
    pub(super) fn policy_action(
        &mut self,
        state: &R::State,
        actions: &[R::Action],
        dice: &mut dyn Dice,
    ) -> Result<Option<R::Action>, SolveError> {
        if let [only] = actions {
            return Ok(Some(only.clone()));
        }
        let chosen = match self.choosers[self.analysis.rules.mover(state) as usize].choose(state, dice)? {
            Decision::Best => return Ok(None),
            Decision::Any => pick(dice, actions).cloned().ok_or(SolveError::NoAction { after: None })?,
            Decision::Take(action) => action,
        };
        if actions.contains(&chosen) { Ok(Some(chosen)) } else { Err(SolveError::illegal(&chosen, actions)) }
    }
}
