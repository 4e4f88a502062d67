//! Running the rules for a search, and counting its work.

use alloc::vec::Vec;

use super::problem::Problem;
use crate::dice::{Chance, Dice, Roll, SeededDice};
use crate::solve::budget::Meter;
use crate::solve::{Budget, ExhaustiveDice, Rules, Side, SolveError};

/// The work that listing an action's outcomes may take, which a very large roll would use up on its own.
const LISTING_WORK: u64 = 10_000;

#[derive(Clone)]
pub(super) struct Stepper {
    pub dice: SeededDice,
    /// The steps taken that no call has yet asked for.
    pub work: u64,
}

/// What came of an action.
pub(super) struct Stepped<S> {
    pub state: S,
    /// Whether it rolled no dice.
    pub is_sure: bool,
}

pub(super) struct Listed<S> {
    pub state: S,
    pub chance: f64,
}

struct Watched<'a> {
    dice: &'a mut SeededDice,
    has_rolled: bool,
}

impl Dice for Watched<'_> {
    #[inline(always)]
    fn roll(&mut self, roll: Roll) -> u32 {
        self.has_rolled = true;
        self.dice.roll(roll)
    }

    #[inline]
    fn chance(&mut self, chance: Chance) -> bool {
        self.has_rolled = true;
        self.dice.chance(chance)
    }
}

impl Stepper {
    #[inline]
    pub(super) fn step<R: Rules>(
        &mut self,
        rules: &R,
        state: &R::State,
        action: &R::Action,
    ) -> Result<Stepped<R::State>, SolveError> {
        let (mut state, mut dice) = (state.clone(), Watched { dice: &mut self.dice, has_rolled: false });
        rules.try_step(&mut state, action, &mut dice)?;
        self.work += 1;
        Ok(Stepped { state, is_sure: !dice.has_rolled })
    }

    /// Whether an action wins at once, with no luck.
    #[inline]
    pub(super) fn wins<R: Rules>(
        &mut self,
        problem: &Problem<'_, R>,
        state: &R::State,
        mover: Side,
        action: &R::Action,
    ) -> Result<bool, SolveError> {
        let next = self.step(&problem.rules, state, action)?;
        Ok(next.is_sure
            && problem.final_value(&next.state).is_some_and(|it| problem.stakes(mover, false).is_win(it)))
    }

    /// Every outcome of an action, or `None` if there are too many. One may come more than once.
    pub(super) fn list<R: Rules>(
        &mut self,
        rules: &R,
        state: &R::State,
        action: &R::Action,
        most: usize,
    ) -> Result<Option<Vec<Listed<R::State>>>, SolveError> {
        let mut listed = Vec::new();
        let mut lister = ExhaustiveDice::new(Meter::new(&Budget::default().with_work(LISTING_WORK)));
        let step = |dice: &mut ExhaustiveDice| {
            let mut next = state.clone();
            rules.try_step(&mut next, action, dice).map(|()| next)
        };
        let result = lister.each(step, |chance, next, _| {
            listed.push(Listed { state: next?, chance });
            if listed.len() > most { Err(SolveError::Cancelled) } else { Ok(()) }
        });
        self.work += 1 + listed.len() as u64;
        match result {
            Ok(()) => Ok(Some(listed)),
            Err(SolveError::Cancelled | SolveError::PastBudget(_) | SolveError::UnboundedRolls) => Ok(None),
            Err(error) => Err(error),
        }
    }
}
