//! Finding the best action again in a state that has been forgotten.

use core::hash::Hash;

use super::exact::ExactSolver;
use super::table::{Table, Verdict};
use super::transitions::Transitions;
use super::value::Value;
use super::{ExhaustiveDice, Rules, SolveError};

/// The turns that were lately solved again, from the values that a table has kept.
///
/// It is for a table that has forgotten no cycle. The verdicts are then the same whatever it happens to hold.
pub(super) struct Recall<S, V: Value>(Option<(Table<S, V>, ExhaustiveDice)>);

impl<S: Clone + Eq + Hash, V: Value> Recall<S, V> {
    pub(super) const EMPTY: Self = Self(None);
    const MOST_STATES: usize = 1 << 16;

    /// The verdict on a state. `None` if the table neither has it, nor can have forgotten it.
    #[inline]
    pub(super) fn verdict<R: Rules<State = S>>(
        &mut self,
        (game, table): (Transitions<'_, R>, &Table<S, V>),
        state: &S,
        new_dice: impl FnOnce() -> ExhaustiveDice,
    ) -> Result<Option<Verdict>, SolveError> {
        let kept = table.verdict(game.rules, state);
        if kept.is_some() || !table.turns.is_used || !game.rules.is_forgettable(state) {
            return Ok(kept);
        }
        if let Some(verdict) = self.0.as_ref().and_then(|(recent, _)| recent.verdict(game.rules, state)) {
            return Ok(Some(verdict));
        }
        let (mut recent, mut dice) = match self.0.take() {
            Some(held) if held.0.len() < Self::MOST_STATES => held,
            _ => {
                let mut dice = new_dice();
                (Table::small(game.rules, &mut dice.meter)?, dice)
            }
        };
        let held = dice.meter.used().memory();
        let known = |state: &S| table.value_of(game.rules, state).zip(table.verdict(game.rules, state));
        ExactSolver::new(game, &mut recent, &mut dice).knowing(&known).solve(state)?;
        // The search's own stacks are gone.
        dice.meter.release(dice.meter.used().memory().saturating_sub(held.max(recent.bytes())));
        let verdict = recent.verdict(game.rules, state);
        self.0 = Some((recent, dice));
        Ok(verdict)
    }
}
