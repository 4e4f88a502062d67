//! The questions that can be asked.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt;

use super::budget::Meter;
use super::measure::{Measure, Summed};
use super::policy::{Kind, Policy};
use super::search::Search;
use super::table::Table;
use super::ties::Ties;
use super::total::Total;
use super::transitions::{Choice, Reward, Transitions};
use super::value::{Margin, Value};
use super::{Budget, Distribution, ExhaustiveDice, Limit, Odds, Progress, Rules, Side, SolveError, flow};
use crate::dice::{Dice, pick};

type SharedReward<'a, S, A> = Arc<dyn Fn(&S, &A, &S) -> f64 + Send + Sync + 'a>;

/// Answers questions about a game, played for a win ([`new`](Self::new)) or for a total
/// ([`highest`](Self::highest), [`lowest`](Self::lowest)).
///
/// Both sides play best, unless they are given [a policy](Self::with_policy). It remembers what it has solved, so keep
/// one for a whole game: only the first answer takes any time. `'a` is for closures that borrow.
///
/// Every question can fail with any [`SolveError`]: past the [`Budget`], or for a fault in the rules.
///
/// Of actions that are as good as each other, best play takes the one that serves [a second aim](Self::then_lowest),
/// if there is one, and then the one that ends the game in the fewest steps.
pub struct Analysis<'a, R: Rules, M: Measure = Odds> {
    rules: R,
    /// One for each side.
    policies: [Policy<'a, R::State, R::Action>; 2],
    /// For a total. The solver always seeks the highest, so for the lowest this is negated.
    reward: Option<SharedReward<'a, R::State, R::Action>>,
    negated: bool,
    /// Negated, like `reward`.
    second_aim: Option<SharedReward<'a, R::State, R::Action>>,
    /// Whether an action counts towards how soon the game ends.
    is_turn: fn(&R::Action) -> bool,
    budget: Budget,
    table: Option<Table<R::State, <M as Summed>::Sum>>,
    /// One for each side.
    ties: [Ties<R::State>; 2],
    /// Whether breaking ties has proved to be past the budget.
    has_given_up_ties: bool,
    cost: Progress,
}

/// The worth of taking an action once, and playing on as the analysis does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActionValue<A, M = Odds> {
    /// The action.
    pub action: A,
    /// The player's odds or expected total. A total is infinite if the game need not end after this action.
    pub value: M,
    /// The turns that the game then takes on average, if the method tells. A dungeon's tables do.
    pub turns: Option<f64>,
}

impl<'a, R: Rules> Analysis<'a, R> {
    /// An analysis in which best play seeks the greatest chance of a win and, where that is equal, of a draw.
    pub fn new(rules: R) -> Self {
        Self::seeking(rules, None, false)
    }

    /// The player's chances from a state.
    pub fn odds(&mut self, state: &R::State) -> Result<Odds, SolveError> {
        self.ask(|search| search.solve(state))
    }
}

impl<'a, R: Rules> Analysis<'a, R, f64> {
    /// An analysis in which best play seeks the highest expected total of a reward, whoever wins.
    ///
    /// The reward is given the state before a step, the action and the state after it. To score an ending, look at
    /// the state after. Best play is the best that ends the game: it does not stall to save a cost.
    pub fn highest(
        rules: R,
        reward: impl Fn(&R::State, &R::Action, &R::State) -> f64 + Send + Sync + 'a,
    ) -> Self {
        Self::seeking(rules, Some(Arc::new(reward)), false)
    }

    /// Like [`highest`](Self::highest), for the lowest total: of turns, say.
    pub fn lowest(
        rules: R,
        cost: impl Fn(&R::State, &R::Action, &R::State) -> f64 + Send + Sync + 'a,
    ) -> Self {
        Self::seeking(rules, Some(Arc::new(move |before, action, after| -cost(before, action, after))), true)
    }

    /// The expected total from a state to the end.
    pub fn total(&mut self, state: &R::State) -> Result<f64, SolveError> {
        let sum = self.ask(|search| search.solve(state))?;
        f64::finite(sum, self.negated)
    }

    /// The player's chances from a state, when the game is played for this total and not for a win.
    pub fn odds(&mut self, state: &R::State) -> Result<Odds, SolveError> {
        self.follow(state, |game, dice| {
            let mut table = Table::new(game.rules, &mut dice.meter)?;
            Search::new(game, &mut table, dice).solve(state)
        })
    }
}

impl<'a, R: Rules, M: Measure> Analysis<'a, R, M> {
    fn seeking(rules: R, reward: Option<SharedReward<'a, R::State, R::Action>>, negated: bool) -> Self {
        Self {
            rules,
            policies: [Policy::best(), Policy::best()],
            reward,
            negated,
            second_aim: None,
            is_turn: |_| true,
            budget: Budget::default(),
            table: None,
            ties: [Ties::NONE; 2],
            has_given_up_ties: false,
            cost: Progress::default(),
        }
    }

    /// The same analysis with a side playing by a policy, which is asked only where there are two actions or more.
    ///
    /// One for the [`Side::Opponent`] needs [`Rules::mover`] to give that side a move.
    #[must_use]
    pub fn with_policy(mut self, side: Side, policy: Policy<'a, R::State, R::Action>) -> Self {
        self.policies[side as usize] = if policy.mistakes < 1.0 { policy } else { Policy::random() };
        Self { table: None, ties: [Ties::NONE; 2], ..self }
    }

    /// The same analysis with a second aim for the player: of the ways that are best, the one with the lowest
    /// expected total of a cost, such as the health lost. The cost is given what a reward is.
    #[must_use]
    pub fn then_lowest(
        self,
        cost: impl Fn(&R::State, &R::Action, &R::State) -> f64 + Send + Sync + 'a,
    ) -> Self {
        let aim = Arc::new(move |before: &R::State, action: &R::Action, after: &R::State| {
            -cost(before, action, after)
        });
        Self { second_aim: Some(aim), ties: [Ties::NONE; 2], ..self }
    }

    /// Like [`then_lowest`](Self::then_lowest), for the highest total of a reward.
    #[must_use]
    pub fn then_highest(
        self,
        reward: impl Fn(&R::State, &R::Action, &R::State) -> f64 + Send + Sync + 'a,
    ) -> Self {
        self.then_lowest(move |before, action, after| -reward(before, action, after))
    }

    /// The same analysis with another budget for each question.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, has_given_up_ties: false, ..self }
    }

    /// The rules that it was given.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// What the last question took, answered or not. States that were solved before it are not counted.
    pub fn last_cost(&self) -> Progress {
        self.cost
    }

    /// The odds or the total of a game whose opening is rolled: `|dice| setup.start(dice)`.
    pub fn average(&mut self, start: impl Fn(&mut ExhaustiveDice) -> R::State) -> Result<M, SolveError> {
        let starts = Distribution::within(&self.budget, start)?;
        let sum = self.ask(|search| {
            starts.iter().try_fold(M::Sum::ZERO, |mut sum, (state, chance)| {
                sum.add(chance, search.solve(state)?);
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
        let sum = self.ask(|search| search.solve(state))?;
        M::finite(sum, self.negated)?;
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
        match self.policy_action(state, &actions, &mut &mut *dice)? {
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
        let (own, mut valued) = self.ask(|search| {
            let (own, mut actions) = (search.solve(state)?, Vec::new());
            search.game.list(state, &mut actions, &mut search.dice.meter)?;
            let value = |action| Ok((search.solve_action(state, &action)?, action));
            Ok((own, actions.into_iter().map(value).collect::<Result<Vec<_>, SolveError>>()?))
        })?;
        M::finite(own, self.negated)?;

        let side = self.rules.mover(state);
        self.try_to_break_tie(state)?;
        let best =
            self.solved_place(state).filter(|&place| self.policy(state).is_best() && place < valued.len());
        let best = best.map(|place| valued.remove(place));
        valued
            .sort_by(|(a, _), (b, _)| if side == Side::Player { M::order(*b, *a) } else { M::order(*a, *b) });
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
        let sum: Total = self.follow(state, |game, dice| {
            let mut table = Table::new(game.rules, &mut dice.meter)?;
            Search::new(Transitions { reward: Some(&reward), ..game }, &mut table, dice).solve(state)
        })?;
        f64::finite(sum, false)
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
        self.follow(state, |game, dice| flow::endings(game, state, stops, dice))
    }

    /// For rules whose rounds are several steps.
    pub(crate) fn counting_turns(self, is_turn: fn(&R::Action) -> bool) -> Self {
        Self { is_turn, ..self }
    }

    /// The policy of whoever is to move.
    #[inline]
    pub(crate) fn policy(&self, state: &R::State) -> &Policy<'a, R::State, R::Action> {
        &self.policies[self.rules.mover(state) as usize]
    }

    /// What the mover's policy takes among a state's actions. `None` if that is whichever is best.
    pub(crate) fn policy_action(
        &self,
        state: &R::State,
        actions: &[R::Action],
        dice: &mut dyn Dice,
    ) -> Result<Option<R::Action>, SolveError> {
        if let [only] = actions {
            return Ok(Some(only.clone()));
        }
        let policy = self.policy(state);
        let chosen = match if policy.slips(dice) { &Kind::Random } else { &policy.kind } {
            Kind::Best => return Ok(None),
            Kind::Custom(custom) => (custom.choose)(state, dice),
            Kind::Random => pick(dice, actions).cloned().ok_or(SolveError::NoAction { after: None })?,
        };
        if actions.contains(&chosen) { Ok(Some(chosen)) } else { Err(SolveError::illegal(&chosen, actions)) }
    }

    /// Solves all that play from a state can need, so that [`solved_action`](Self::solved_action) has it.
    pub(crate) fn prepare(&mut self, state: &R::State) -> Result<(), SolveError> {
        let sum = self.ask(|search| search.solve(state))?;
        M::finite(sum, self.negated)?;
        [Side::Player, Side::Opponent].into_iter().try_for_each(|side| self.try_to_break_ties(side, state))
    }

    /// A copy with nothing solved.
    pub(crate) fn afresh(&self) -> Analysis<'a, &R, M> {
        Analysis {
            policies: self.policies.clone(),
            second_aim: self.second_aim.clone(),
            is_turn: self.is_turn,
            budget: self.budget.clone(),
            ..Analysis::seeking(&self.rules, self.reward.clone(), self.negated)
        }
    }

    /// The action taken in a state that has been solved.
    #[inline]
    pub(crate) fn solved_action(&self, state: &R::State) -> Option<R::Action> {
        self.rules.actions(state).into_iter().nth(self.solved_place(state)?)
    }

    #[inline]
    fn solved_place(&self, state: &R::State) -> Option<usize> {
        let verdict = self.table.as_ref()?.verdict(&self.rules, state)?;
        let ties = Some(&self.ties[self.rules.mover(state) as usize]).filter(|_| verdict.is_tied);
        Some(ties.and_then(|ties| ties.action(&self.rules, state)?).unwrap_or(verdict.action as usize))
    }

    fn transitions(&self) -> Transitions<'_, R> {
        let reward = self.reward.as_deref().map(|reward| reward as &Reward<'_, _, _>);
        Transitions { rules: &self.rules, policies: &self.policies, solution: None, reward }
    }

    /// For the choice in one state that has been solved.
    fn try_to_break_tie(&mut self, state: &R::State) -> Result<(), SolveError> {
        let side = self.rules.mover(state);
        let verdict = self.table.as_ref().and_then(|table| table.verdict(&self.rules, state));
        let is_open = verdict.is_some_and(|verdict| verdict.is_tied)
            && self.ties[side as usize].action(&self.rules, state).is_none();
        if is_open { self.try_to_break_ties(side, state) } else { Ok(()) }
    }

    /// Any of the tied actions is best play, so only a second aim of the user's is worth failing for.
    fn try_to_break_ties(&mut self, side: Side, state: &R::State) -> Result<(), SolveError> {
        if self.has_given_up_ties {
            return Ok(());
        }
        match self.break_ties(side, state) {
            Err(SolveError::PastBudget(_)) if self.second_aim.is_none() => {
                self.has_given_up_ties = true;
                Ok(())
            }
            result => result,
        }
    }

    /// For every choice of a side's from a state that has been solved.
    fn break_ties(&mut self, side: Side, state: &R::State) -> Result<(), SolveError> {
        if !self.table.as_ref().is_some_and(|table| table.has_ties[side as usize]) {
            return Ok(());
        }
        let mut dice = self.resumed_dice()?;
        let mut ties = core::mem::replace(&mut self.ties[side as usize], Ties::NONE);
        let solved = self.solve_ties(&mut ties, side, state, &mut dice);
        self.cost = dice.meter.used();
        solved.map(|()| self.ties[side as usize] = ties)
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

    /// For a later stage of the same question.
    fn resumed_dice(&self) -> Result<ExhaustiveDice, SolveError> {
        let mut dice = ExhaustiveDice::new(Meter::new(&self.budget));
        dice.meter.resume(self.cost, self.bytes())?;
        Ok(dice)
    }

    fn bytes(&self) -> usize {
        self.table.as_ref().map_or(0, Table::bytes) + self.ties.iter().map(Ties::bytes).sum::<usize>()
    }

    fn ask<T>(
        &mut self,
        question: impl Fn(&mut Search<'_, R, M::Sum>) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        // Taken out until the question succeeds, so that an error or a panic leaves nothing half solved.
        let (bytes, kept, ties) =
            (self.bytes(), self.table.take(), core::mem::replace(&mut self.ties, [Ties::NONE; 2]));
        let is_fresh = kept.is_none();
        let mut dice = ExhaustiveDice::new(Meter::new(&self.budget));
        let table = match kept {
            Some(table) => dice.meter.hold(bytes).map(|()| table),
            None => Table::new(&self.rules, &mut dice.meter),
        };
        let answer = table.and_then(|mut table| {
            Ok((question(&mut Search::new(self.transitions(), &mut table, &mut dice))?, table))
        });
        self.cost = dice.meter.used();
        match answer {
            // A game that is one step from its end says nothing about who moves in the rest.
            Ok((_, table))
                if !self.policies[Side::Opponent as usize].is_best()
                    && !table.has_opponent
                    && self.cost.states() > 1 =>
            {
                Err(SolveError::NoOpponent)
            }
            Ok((answer, table)) => {
                (self.table, self.ties) = (Some(table), ties);
                Ok(answer)
            }
            // The states of earlier questions may be all that is in the way.
            Err(SolveError::PastBudget(Limit::Memory(_))) if !is_fresh => self.ask(question),
            Err(error) => Err(error),
        }
    }

    /// Solves a state, and then asks about the game with every choice made as in that solution.
    fn follow<T>(
        &mut self,
        state: &R::State,
        question: impl FnOnce(Transitions<'_, R>, &mut ExhaustiveDice) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let sum = self.ask(|search| search.solve(state))?;
        M::finite(sum, self.negated)?;
        let (mut dice, tie_dice) = (self.resumed_dice()?, RefCell::new(self.resumed_dice()?));
        let ties = RefCell::new(core::mem::replace(&mut self.ties, [Ties::NONE; 2]));
        // A tie is broken only when play comes to it, since most never matter.
        let solution = |state: &R::State, actions: &[R::Action]| {
            let verdict = self.table.as_ref().and_then(|table| table.verdict(&self.rules, state));
            let (verdict, side) = (verdict.ok_or(SolveError::Inconsistent)?, self.rules.mover(state));
            let mut place = verdict.action as usize;
            if verdict.is_tied {
                let ties = &mut ties.borrow_mut()[side as usize];
                if ties.action(&self.rules, state).is_none() {
                    self.solve_ties(ties, side, state, &mut tie_dice.borrow_mut())?;
                }
                place = ties.action(&self.rules, state).flatten().unwrap_or(place);
            }
            if place < actions.len() { Ok(Choice::Only(place)) } else { Err(SolveError::Inconsistent) }
        };
        let answer = question(
            Transitions { solution: Some(&solution), reward: None, ..self.transitions() },
            &mut dice,
        );
        if answer.is_ok() {
            self.ties = ties.into_inner();
        }
        self.cost = dice.meter.used();
        answer
    }
}

impl<R: Rules + Clone, M: Measure> Clone for Analysis<'_, R, M> {
    fn clone(&self) -> Self {
        Self {
            rules: self.rules.clone(),
            policies: self.policies.clone(),
            reward: self.reward.clone(),
            budget: self.budget.clone(),
            second_aim: self.second_aim.clone(),
            table: self.table.clone(),
            ties: self.ties.clone(),
            ..*self
        }
    }
}

impl<R: Rules, M: Measure> fmt::Debug for Analysis<'_, R, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis")
            .field("budget", &self.budget)
            .field("last_cost", &self.cost)
            .finish_non_exhaustive()
    }
}
