//! The questions that can be asked.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use super::budget::Meter;
use super::measure::{Measure, Summed};
use super::policy::{Policies, Policy};
use super::search::Search;
use super::table::Table;
use super::total::Total;
use super::transitions::{Choice, Reward, Transitions};
use super::value::{Margin, Value};
use super::{Budget, ExhaustiveDice, Limit, Odds, Outcomes, Progress, Rules, Side, SolveError, flow};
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
/// The arithmetic is `f64`. In a cycle that is left only once in *n* steps, best play may miss a gain of less than
/// about *n* × 10⁻¹³.
pub struct Analysis<'a, R: Rules, M: Measure = Odds> {
    rules: R,
    policies: Policies<'a, R::State, R::Action>,
    /// For a total. The solver always seeks the highest, so for the lowest this is negated.
    reward: Option<SharedReward<'a, R::State, R::Action>>,
    negated: bool,
    budget: Budget,
    table: Option<Table<R::State, <M as Summed>::Sum>>,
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
        let (budget, cost) = (Budget::default(), Progress::default());
        Self { rules, policies: Policies::BEST, reward, negated, budget, table: None, cost }
    }

    /// The same analysis with a side playing your way. The policy must follow from its argument alone, and is asked
    /// only where there are two actions or more.
    ///
    /// One for the [`Side::Opponent`] does nothing unless [`Rules::mover`] gives that side a move.
    #[must_use]
    pub fn with_policy(self, side: Side, policy: impl Fn(&R::State) -> R::Action + Send + Sync + 'a) -> Self {
        self.playing(side, Policy::Custom { choose: Arc::new(policy), always_asked: false })
    }

    /// The same analysis with a side taking any legal action, each as likely as the next.
    #[must_use]
    pub fn with_random_policy(self, side: Side) -> Self {
        self.playing(side, Policy::Random)
    }

    /// The same analysis with another budget for each question.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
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
        let starts = Outcomes::within(&self.budget, start)?;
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
        let plays_best = || matches!(self.policies.of(self.rules.mover(state)), Policy::Best);
        if self.rules.ending(state).is_some() || !plays_best() {
            return Ok(self.actions(state)?.into_iter().next().map(|best| best.action));
        }
        let sum = self.ask(|search| search.solve(state))?;
        M::finite(sum, self.negated)?;
        self.solved_action(state).ok_or(SolveError::Inconsistent).map(Some)
    }

    /// The action that this analysis plays: the policy's if whoever is to move has one, or else the best. `None` once
    /// the game is over. Only a random policy rolls the dice.
    pub fn chosen_action(
        &mut self,
        state: &R::State,
        dice: &mut (impl Dice + ?Sized),
    ) -> Result<Option<R::Action>, SolveError> {
        if self.rules.ending(state).is_some()
            || matches!(self.policies.of(self.rules.mover(state)), Policy::Best)
        {
            return self.best_action(state);
        }
        let game = Transitions { rules: &self.rules, policies: &self.policies, solution: None, reward: None };
        let mut actions = Vec::new();
        game.list(state, &mut actions, &mut Meter::new(&self.budget))?;
        Ok(match game.choice(state, &actions)? {
            Choice::Only(place) => Some(actions.swap_remove(place)),
            _ => pick(dice, &actions).cloned(),
        })
    }

    /// Every legal action with its value, the best for whoever is to move first. Empty once the game is over.
    ///
    /// Stalling is worth as much as the win that it puts off. Of such equals, the first is one that does not stall.
    pub fn actions(&mut self, state: &R::State) -> Result<Vec<ActionValue<R::Action, M>>, SolveError> {
        if self.rules.ending(state).is_some() {
            return Ok(Vec::new());
        }
        let (own, mut valued, choice) = self.ask(|search| {
            let (own, mut actions) = (search.solve(state)?, Vec::new());
            search.game.list(state, &mut actions, &mut search.dice.meter)?;
            let choice = search.game.choice(state, &actions)?;
            let value = |action| Ok((search.solve_action(state, &action)?, action));
            Ok((own, actions.into_iter().map(value).collect::<Result<Vec<_>, SolveError>>()?, choice))
        })?;
        M::finite(own, self.negated)?;

        let side = self.rules.mover(state);
        let solved = self.table.as_ref().and_then(|table| table.action(&self.rules, state));
        let best = solved.filter(|&place| matches!(choice, Choice::Best(_)) && place < valued.len());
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
        let finish = |(sum, action)| Ok(ActionValue { action, value: M::defined(sum, self.negated)? });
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
    pub fn endings(&mut self, state: &R::State) -> Result<Outcomes<R::State>, SolveError> {
        self.first_reached(state, |_| false)
    }

    /// Like [`endings`](Self::endings), stopping early at the first later state that passes a test.
    pub(crate) fn first_reached(
        &mut self,
        state: &R::State,
        stops: impl Fn(&R::State) -> bool,
    ) -> Result<Outcomes<R::State>, SolveError> {
        self.follow(state, |game, dice| flow::endings(game, state, stops, dice))
    }

    pub(crate) fn playing(mut self, side: Side, policy: Policy<'a, R::State, R::Action>) -> Self {
        self.policies.set(side, policy);
        Self { table: None, ..self }
    }

    /// The action taken in a state that has been solved.
    #[inline]
    pub(crate) fn solved_action(&self, state: &R::State) -> Option<R::Action> {
        self.rules.actions(state).into_iter().nth(self.table.as_ref()?.action(&self.rules, state)?)
    }

    fn ask<T>(
        &mut self,
        question: impl Fn(&mut Search<'_, R, M::Sum>) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        // Taken out until the question succeeds, so that an error or a panic leaves nothing half solved.
        let kept = self.table.take();
        let is_fresh = kept.is_none();
        let mut dice = ExhaustiveDice::new(Meter::new(&self.budget));
        let table = match kept {
            Some(table) => dice.meter.hold(table.bytes()).map(|()| table),
            None => Table::new(&self.rules, &mut dice.meter),
        };
        let answer = table.and_then(|mut table| {
            let reward = self.reward.as_deref().map(|reward| reward as &Reward<'_, _, _>);
            let game = Transitions { rules: &self.rules, policies: &self.policies, solution: None, reward };
            Ok((question(&mut Search::new(game, &mut table, &mut dice))?, table))
        });
        self.cost = dice.meter.used();
        match answer {
            Ok((answer, table)) => {
                self.table = Some(table);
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
        let mut dice = ExhaustiveDice::new(Meter::new(&self.budget));
        dice.meter.resume(self.cost, self.table.as_ref().map_or(0, Table::bytes))?;
        let solution = |state: &R::State| self.table.as_ref()?.action(&self.rules, state);
        let (rules, policies) = (&self.rules, &self.policies);
        let answer =
            question(Transitions { rules, policies, solution: Some(&solution), reward: None }, &mut dice);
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
            table: self.table.clone(),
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
