//! Playing as an analysis does, without changing it, so that threads can share one.

use super::Analysis;
use crate::dice::{Dice, pick};
use crate::solve::policy::{Kind, Mind};
use crate::solve::recall::Recall;
use crate::solve::{Measure, Rules, SolveError};

/// What one thread keeps while it plays.
pub(crate) struct Seat<'s, 'a, R: Rules, M: Measure> {
    analysis: &'s Analysis<'a, R, M>,
    recall: Recall<R::State, M::Sum>,
    /// What each side has learnt in this game.
    minds: [Option<Mind<'s, R::State, R::Action>>; 2],
    /// For best play in the states that were not solved beforehand.
    own: Option<Analysis<'a, &'s R, M>>,
}

impl<'s, 'a, R: Rules, M: Measure> Seat<'s, 'a, R, M> {
    pub(crate) fn new(analysis: &'s Analysis<'a, R, M>) -> Self {
        Self { analysis, recall: Recall::EMPTY, minds: [None, None], own: None }
    }

    pub(crate) fn begin_game(&mut self) {
        self.minds = [None, None];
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
        let policy = self.analysis.policy(state);
        let chosen = match if policy.slips(dice) { &Kind::Random } else { &policy.kind } {
            Kind::Best => return Ok(None),
            Kind::Custom(custom) => (custom.choose)(state, dice),
            Kind::Agent(agent) => {
                let side = self.analysis.rules.mover(state);
                self.minds[side as usize].get_or_insert_with(|| agent.begin())(state)?
            }
            Kind::Random => pick(dice, actions).cloned().ok_or(SolveError::NoAction { after: None })?,
        };
        if actions.contains(&chosen) { Ok(Some(chosen)) } else { Err(SolveError::illegal(&chosen, actions)) }
    }
}
