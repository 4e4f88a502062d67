//! Choosing among actions that are as good as each other.
//!
//! Each further aim is a total to keep low, in the game that is left when only the tied actions may be taken. The
//! other side is taken to work against it, or a stall could pass for the quick way.

use alloc::vec::Vec;
use core::cell::RefCell;

use super::exact::ExactSolver;
use super::table::Table;
use super::total::Total;
use super::transitions::{Choice, Reward, Transitions};
use super::value::{Margin, Range, Value};
use super::{ExhaustiveDice, Rules, Side, SolveError};

/// One side's further aims, as far as they have been solved: a table for each.
#[derive(Clone)]
pub(super) struct Ties<S>(Vec<Table<S, Total>>);

impl<S: Clone + Eq + core::hash::Hash> Ties<S> {
    pub(super) const NONE: Self = Self(Vec::new());

    pub(super) fn bytes(&self) -> usize {
        self.0.iter().map(Table::bytes).sum()
    }

    /// The place of the action to take. `None` if it has not been solved, and `Some(None)` if no aim tells.
    #[inline]
    pub(super) fn action(&self, rules: &impl Rules<State = S>, state: &S) -> Option<Option<usize>> {
        self.0.last()?.verdict(rules, state)?;
        let is_finite = |table: &&Table<S, Total>| {
            table.value_of(rules, state).is_some_and(|total| total.range() == Range::Finite)
        };
        Some(
            self.0
                .iter()
                .rfind(is_finite)
                .and_then(|table| Some(table.verdict(rules, state)?.action as usize)),
        )
    }

    /// Solves a side's aims from a state that `first` has solved.
    pub(super) fn solve<R: Rules<State = S>, V: Value>(
        &mut self,
        (game, first): (Transitions<'_, R>, &Table<S, V>),
        seeker: Side,
        aims: &[&Reward<'_, S, R::Action>],
        state: &S,
        dice: &mut ExhaustiveDice,
    ) -> Result<(), SolveError> {
        let own_dice = RefCell::new(ExhaustiveDice::new(dice.meter.unlimited()));
        if self.0.is_empty() {
            // All or none, since the last table says what has been solved.
            self.0 =
                aims.iter().map(|_| Table::new(game.rules, &mut dice.meter)).collect::<Result<_, _>>()?;
            self.0.iter_mut().for_each(|table| table.forgets = false);
        }
        for (level, &aim) in aims.iter().enumerate() {
            let (earlier, later) = self.0.split_at_mut(level);
            let narrow = |state: &S, actions: &[R::Action]| {
                let verdict = first.verdict(game.rules, state).ok_or(SolveError::Inconsistent)?;
                if !verdict.is_tied {
                    return Ok(Choice::Only(verdict.action as usize));
                }
                let (mover, dice) = (game.rules.mover(state), &mut *own_dice.borrow_mut());
                let mut places = Vec::from_iter(0..actions.len());
                keep_best((game, first), mover, (state, actions), &mut places, dice)?;
                if mover != seeker {
                    return Ok(Choice::BestOf(Side::Opponent, places));
                }
                for (table, &aim) in earlier.iter().zip(aims) {
                    let game = Transitions { reward: Some(aim), tie: Margin::AS_GOOD, ..game };
                    keep_best((game, table), Side::Player, (state, actions), &mut places, dice)?;
                }
                Ok(Choice::BestOf(Side::Player, places))
            };
            let narrowed =
                Transitions { solution: Some(&narrow), reward: Some(aim), tie: Margin::AS_GOOD, ..game };
            ExactSolver::new(narrowed, &mut later[0], dice).solve(state)?;
        }
        Ok(())
    }
}

/// Keeps the places of those actions that are as good as the one that the table takes.
fn keep_best<R: Rules, V: Value>(
    (game, table): (Transitions<'_, R>, &Table<R::State, V>),
    side: Side,
    (state, actions): (&R::State, &[R::Action]),
    places: &mut Vec<usize>,
    dice: &mut ExhaustiveDice,
) -> Result<(), SolveError> {
    let value_of = |state: &R::State| table.value_of(game.rules, state).ok_or(SolveError::Inconsistent);
    let (best, taken) =
        (value_of(state)?, table.verdict(game.rules, state).map(|verdict| verdict.action as usize));
    if best.range() != Range::Finite {
        return Ok(());
    }
    let mut worth = |place: usize| {
        let (action, mut sum) = (&actions[place], V::ZERO);
        dice.each_outcome(game.rules, state, action, |chance, next, _| {
            sum.add(chance, value_of(&next)?);
            game.add_reward(&mut sum, chance, (state, action, &next))
        })?;
        Ok::<_, SolveError>(sum.normal())
    };
    // A state's own value counts the mistakes made in it.
    let slips = game.policies[game.rules.mover(state) as usize].mistakes > 0.0;
    let best = taken.filter(|_| slips).map_or(Ok(best), &mut worth)?;
    for place in core::mem::take(places) {
        if Some(place) == taken || !best.is_preferred(worth(place)?, side, game.tie) {
            places.push(place);
        }
    }
    Ok(())
}
