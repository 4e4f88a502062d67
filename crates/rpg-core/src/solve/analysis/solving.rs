//! Running a question on the tables, and breaking the ties that it leaves.

use alloc::vec::Vec;
use core::cell::RefCell;

use super::Analysis;
use crate::solve::budget::Meter;
use crate::solve::exact::ExactSolver;
use crate::solve::recall::Recall;
use crate::solve::table::{Table, Verdict};
use crate::solve::ties::Ties;
use crate::solve::transitions::{Choice, Reward, Transitions};
use crate::solve::value::Value;
use crate::solve::{ExhaustiveDice, Limit, Measure, Overrun, Rules, Side, SolveError};

impl<R: Rules, M: Measure> Analysis<'_, R, M> {
    pub(super) fn ask<T>(
        &mut self,
        question: impl Fn(&mut ExactSolver<'_, R, M::Sum>) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        // Taken out, so that a fault in the rules or a panic leaves nothing that it may have spoilt.
        let (bytes, kept, mut ties) =
            (self.bytes(), self.table.take(), core::mem::replace(&mut self.ties, [Ties::NONE; 2]));
        let is_fresh = kept.is_none();
        let mut dice = ExhaustiveDice::new(Meter::new(&self.budget));
        let mut table = match kept {
            Some(table) => dice.meter.hold(bytes).map(|()| table),
            None => Table::new(&self.rules, &mut dice.meter),
        };
        let mut answer = table.as_mut().map_err(|error| error.clone()).and_then(|table| {
            (table.forgets, table.guarantees) = (self.forgets, self.guarantees);
            question(&mut ExactSolver::new(self.transitions(), table, &mut dice))
        });
        self.account(&dice, &mut answer);
        // A game that is one step from its end says nothing about who moves in the rest.
        let lacks_opponent = self.cost.states() > 1 && table.as_ref().is_ok_and(|table| !table.has_opponent);
        match answer {
            Ok(_) if lacks_opponent && !self.policies[Side::Opponent as usize].is_best() => {
                Err(SolveError::NoOpponent)
            }
            // The states of earlier questions may be all that is in the way.
            Err(SolveError::PastBudget(Overrun { limit: Limit::Memory(_), .. })) if !is_fresh => {
                drop((table, ties));
                self.ask(question)
            }
            Ok(_) | Err(SolveError::PastBudget(_) | SolveError::Cancelled) => {
                if table.as_ref().is_ok_and(|table| table.turns.is_used) {
                    ties = [Ties::NONE; 2];
                }
                (self.table, self.ties) = (table.ok(), ties);
                answer
            }
            Err(_) => answer,
        }
    }

    /// Like [`ask`](Self::ask), where the actions matter too. A forgotten cycle's cannot be found again from its
    /// values, since a stall is worth as much as what it puts off. A second aim needs every value as well.
    pub(super) fn ask_for_play<T>(
        &mut self,
        question: impl Fn(&mut ExactSolver<'_, R, M::Sum>) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        self.forgets &= self.second_aim.is_none();
        let answer = self.ask(&question)?;
        let lacks = |table: &Table<_, _>| table.has_forgotten_cycle || (table.turns.is_used && !self.forgets);
        if !self.table.as_ref().is_some_and(lacks) {
            return Ok(answer);
        }
        (self.forgets, self.table, self.ties) = (false, None, [Ties::NONE; 2]);
        self.ask(question)
    }

    pub(super) fn solve_for_play(&mut self, state: &R::State) -> Result<M, SolveError> {
        let sum = self.ask_for_play(|solver| solver.solve(state))?;
        M::finite(sum, self.negated)
    }

    /// Solves all that play from a state can need, so that a [`Playing`](super::Playing) has it.
    pub(crate) fn prepare(&mut self, state: &R::State) -> Result<(), SolveError> {
        self.solve_for_play(state)?;
        [Side::Player, Side::Opponent].into_iter().try_for_each(|side| self.try_to_break_ties(side, state))
    }

    /// Solves a state, and then asks about the game with every choice made as in that solution.
    pub(super) fn follow<T>(
        &mut self,
        state: &R::State,
        question: impl FnOnce(Transitions<'_, R>, &mut ExhaustiveDice, &Self) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        self.solve_for_play(state)?;
        let (mut dice, tie_dice) = (self.resumed_dice()?, RefCell::new(self.resumed_dice()?));
        let ties = RefCell::new(core::mem::replace(&mut self.ties, [Ties::NONE; 2]));
        let recall = RefCell::new(Recall::EMPTY);
        // A tie is broken only when play comes to it, since most never matter.
        let solution = |state: &R::State, actions: &[R::Action]| {
            let verdict = self.recalled(&mut recall.borrow_mut(), state)?.ok_or(SolveError::Inconsistent)?;
            let (mut place, side) = (verdict.action as usize, self.rules.mover(state));
            if verdict.is_tied && self.breaks_ties(side) {
                let ties = &mut ties.borrow_mut()[side as usize];
                if ties.action(&self.rules, state).is_none() {
                    self.solve_ties(ties, side, state, &mut tie_dice.borrow_mut())?;
                }
                place = ties.action(&self.rules, state).flatten().unwrap_or(place);
            }
            if place < actions.len() { Ok(Choice::Only(place)) } else { Err(SolveError::Inconsistent) }
        };
        let mut answer = question(
            Transitions { solution: Some(&solution), reward: None, ..self.transitions() },
            &mut dice,
            self,
        );
        self.ties = ties.into_inner();
        self.account(&dice, &mut answer);
        answer
    }

    /// The verdict on a state that has been solved, even if it has since been forgotten.
    pub(super) fn recalled(
        &self,
        recall: &mut Recall<R::State, M::Sum>,
        state: &R::State,
    ) -> Result<Option<Verdict>, SolveError> {
        let Some(table) = &self.table else { return Ok(None) };
        recall.verdict((self.transitions(), table), state, || ExhaustiveDice::new(Meter::new(&self.budget)))
    }

    /// Whether a state has been solved and kept, and is worth nothing.
    pub(crate) fn is_hopeless(&self, state: &R::State) -> bool {
        let value = self.table.as_ref().and_then(|table| table.value_of(&self.rules, state));
        value.is_some_and(|value| value.score() == 0.0)
    }

    /// The action taken in a state that has been solved and kept.
    #[inline]
    pub(crate) fn solved_action(&self, state: &R::State) -> Option<R::Action> {
        self.rules.actions(state).into_iter().nth(self.solved_place(state)?)
    }

    #[inline]
    pub(super) fn solved_place(&self, state: &R::State) -> Option<usize> {
        let verdict = self.table.as_ref()?.verdict(&self.rules, state)?;
        let ties = Some(&self.ties[self.rules.mover(state) as usize]).filter(|_| verdict.is_tied);
        Some(ties.and_then(|ties| ties.action(&self.rules, state)?).unwrap_or(verdict.action as usize))
    }

    /// Breaking ties needs the value of every state, so it is not done once any is forgotten.
    fn breaks_ties(&self, side: Side) -> bool {
        self.table.as_ref().is_some_and(|table| table.has_ties[side as usize] && !table.turns.is_used)
    }

    /// For the choice in one state that has been solved.
    pub(super) fn try_to_break_tie(&mut self, state: &R::State) -> Result<(), SolveError> {
        let side = self.rules.mover(state);
        let verdict = self.table.as_ref().and_then(|table| table.verdict(&self.rules, state));
        let is_open = verdict.is_some_and(|verdict| verdict.is_tied)
            && self.ties[side as usize].action(&self.rules, state).is_none();
        if is_open { self.try_to_break_ties(side, state) } else { Ok(()) }
    }

    /// For every choice of a side's from a state that has been solved.
    fn try_to_break_ties(&mut self, side: Side, state: &R::State) -> Result<(), SolveError> {
        if self.has_given_up_ties || !self.breaks_ties(side) {
            return Ok(());
        }
        let solved = self.resumed_dice().and_then(|mut dice| {
            let mut ties = core::mem::replace(&mut self.ties[side as usize], Ties::NONE);
            let mut solved = self.solve_ties(&mut ties, side, state, &mut dice);
            self.ties[side as usize] = ties;
            self.account(&dice, &mut solved);
            solved
        });
        // Any of the tied actions is best play, so only a second aim of the user's is worth failing for.
        self.has_given_up_ties =
            matches!(solved, Err(SolveError::PastBudget(_))) && self.second_aim.is_none();
        if self.has_given_up_ties { Ok(()) } else { solved }
    }

    fn solve_ties(
        &self,
        ties: &mut Ties<R::State>,
        side: Side,
        state: &R::State,
        dice: &mut ExhaustiveDice,
    ) -> Result<(), SolveError> {
        let turns = |_: &R::State, action: &R::Action, _: &R::State| -f64::from((self.is_turn)(action));
        let second_aim = self.second_aim.as_deref().filter(|_| side == Side::Player);
        let aims: Vec<&Reward<'_, _, _>> =
            second_aim.map(|aim| aim as &Reward<'_, _, _>).into_iter().chain([&turns as _]).collect();
        ties.solve(
            (self.transitions(), self.table.as_ref().ok_or(SolveError::Inconsistent)?),
            side,
            &aims,
            state,
            dice,
        )
    }
}
