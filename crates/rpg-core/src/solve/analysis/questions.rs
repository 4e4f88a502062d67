//! The questions that can be asked, whatever the aim.

use alloc::vec::Vec;

use super::{ActionValue, Analysis, Playing};
use crate::dice::Dice;
use crate::solve::budget::Meter;
use crate::solve::exact::ExactSolver;
use crate::solve::measure::{Measure, Summed};
use crate::solve::table::Table;
use crate::solve::total::Total;
use crate::solve::transitions::{Reward, Transitions};
use crate::solve::value::{Margin, Value};
use crate::solve::{Distribution, ExhaustiveDice, Rules, Side, SolveError, endings};
use crate::sorting::sort_by;

impl<R: Rules, M: Measure> Analysis<'_, R, M> {
    /// The odds or the total of a game whose opening is rolled: `|dice| setup.start(dice)`.
    pub fn average(&mut self, start: impl Fn(&mut ExhaustiveDice) -> R::State) -> Result<M, SolveError> {
        let starts = Distribution::within(&self.budget, start)?;
        let sum = self.ask(|solver| {
            starts.iter().try_fold(M::Sum::ZERO, |mut sum, (state, chance)| {
                sum.add(chance, solver.solve(state)?);
                Ok(sum)
            })
        })?;
        M::finite(sum.normal(), self.negated)
    }

    /// The best action for whoever is to move: the first of [`actions`](Self::actions). `None` once the game is over.
    ///
    /// For a side with a policy, this is the best single departure from it: the policy still makes every later move.
    /// That need be neither best play nor the policy's own move, which is [`chosen_action`](Self::chosen_action).
    pub fn best_action(&mut self, state: &R::State) -> Result<Option<R::Action>, SolveError> {
        if self.rules.ending(state).is_some() || !self.policy(state).is_best() {
            return Ok(self.actions(state)?.into_iter().next().map(|best| best.action));
        }
        self.solve_for_play(state)?;
        self.try_to_break_tie(state)?;
        self.solved_action(state).ok_or(SolveError::Inconsistent).map(Some)
    }

    /// The action that this analysis plays: the policy's if whoever is to move has one, or else the best. `None` once
    /// the game is over. The dice are for a policy that rolls, or makes mistakes.
    pub fn chosen_action(
        &mut self,
        state: &R::State,
        dice: &mut (impl Dice + ?Sized),
    ) -> Result<Option<R::Action>, SolveError> {
        if self.rules.ending(state).is_some() {
            return Ok(None);
        }
        let mut actions = Vec::new();
        self.transitions().list(state, &mut actions, &mut Meter::new(&self.budget))?;
        let chosen = Playing::new(self).policy_action(state, &actions, &mut &mut *dice)?;
        match chosen {
            None => self.best_action(state),
            chosen => Ok(chosen),
        }
    }

    /// Every legal action with its value, the best for whoever is to move first. Empty once the game is over.
    ///
    /// Stalling is worth as much as the win that it puts off. Of such equals, the first is one that does not stall.
    pub fn actions(&mut self, state: &R::State) -> Result<Vec<ActionValue<R::Action, M>>, SolveError> {
        if self.rules.ending(state).is_some() {
            return Ok(Vec::new());
        }
        let (own, mut valued) = self.ask_for_play(|solver| {
            let (own, mut actions) = (solver.solve(state)?, Vec::new());
            solver.game.list(state, &mut actions, &mut solver.dice.meter)?;
            let value = |action| Ok((solver.solve_action(state, &action)?, action));
            Ok((own, actions.into_iter().map(value).collect::<Result<Vec<_>, SolveError>>()?))
        })?;
        M::finite(own, self.negated)?;

        let side = self.rules.mover(state);
        self.try_to_break_tie(state)?;
        let best =
            self.solved_place(state).filter(|&place| self.policy(state).is_best() && place < valued.len());
        let best = best.map(|place| valued.remove(place));
        sort_by(
            &mut valued,
            |(a, _), (b, _)| if side == Side::Player { M::order(*b, *a) } else { M::order(*a, *b) },
        );
        // A difference in wins that is only rounding must not outrank a draw. Such a test is no order to sort by.
        for mut at in 1..valued.len() {
            while at > 0 && valued[at].0.is_preferred(valued[at - 1].0, side, Margin::ROUNDING) {
                valued.swap(at - 1, at);
                at -= 1;
            }
        }
        let finish =
            |(sum, action)| Ok(ActionValue { action, value: M::defined(sum, self.negated)?, turns: None });
        best.into_iter().chain(valued).map(finish).collect()
    }

    /// The expected total of any reward, when the game is played as this analysis plays it.
    ///
    /// The reward is given the state before a step, the action and the state after it: `|_, _, _| 1.0` counts steps.
    pub fn expected(
        &mut self,
        state: &R::State,
        reward: impl Fn(&R::State, &R::Action, &R::State) -> f64,
    ) -> Result<f64, SolveError> {
        f64::finite(self.follow(state, |game, dice, _| expected(game, state, &reward, dice))?, false)
    }

    /// The chance of each state that the game can end in, when it is played as this analysis plays it.
    pub fn endings(&mut self, state: &R::State) -> Result<Distribution<R::State>, SolveError> {
        self.first_reached(state, |_| false)
    }

    /// Like [`endings`](Self::endings), stopping early at the first later state that passes a test.
    pub(crate) fn first_reached(
        &mut self,
        state: &R::State,
        stops: impl Fn(&R::State) -> bool,
    ) -> Result<Distribution<R::State>, SolveError> {
        self.follow(state, |game, dice, _| endings::endings(game, state, stops, dice))
    }

    /// The same, stopping too where no win is left.
    pub(crate) fn first_reached_or_hopeless(
        &mut self,
        state: &R::State,
        stops: &dyn Fn(&R::State) -> bool,
    ) -> Result<Distribution<R::State>, SolveError> {
        self.follow(state, |game, dice, solved| {
            endings::endings(game, state, |next| stops(next) || solved.is_hopeless(next), dice)
        })
    }
}

/// The total of a reward, in a game that leaves no choice open.
pub(super) fn expected<R: Rules>(
    game: Transitions<'_, R>,
    state: &R::State,
    reward: &Reward<'_, R::State, R::Action>,
    dice: &mut ExhaustiveDice,
) -> Result<Total, SolveError> {
    let mut table = Table::new(game.rules, &mut dice.meter)?;
    ExactSolver::new(Transitions { reward: Some(reward), ..game }, &mut table, dice).solve(state)
}
