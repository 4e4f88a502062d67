//! A game with its policies and aims, and what has been solved of it.

mod playing;
mod questions;
mod solving;
#[cfg(feature = "serde")]
mod strategy;
mod studying;

use alloc::sync::Arc;
use core::fmt;

pub(crate) use self::playing::Playing;
use super::budget::Meter;
use super::exact::ExactSolver;
use super::measure::{Measure, Summed};
use super::policy::Policy;
use super::table::{Guarantees, Table};
use super::ties::Ties;
use super::transitions::{Reward, Transitions};
use super::value::Margin;
use super::{Budget, ExhaustiveDice, Odds, Progress, Rules, Side, SolveError};
use crate::sorting::sort_by;

type SharedReward<'a, S, A> = Arc<dyn Fn(&S, &A, &S) -> f64 + Send + Sync + 'a>;

/// Answers questions about a game, played for a win ([`new`](Self::new)) or for a total
/// ([`highest`](Self::highest), [`lowest`](Self::lowest)).
///
/// Both sides play best, unless they are given [a policy](Self::with_policy). It remembers what it has solved, so keep
/// one for a whole game: only the first answer takes any time. `'a` is for closures that borrow.
///
/// Every question can fail with any [`SolveError`]: past the [`Budget`], or for a fault in the rules. A question
/// that is cancelled or past the budget keeps the states that it has solved, and the next goes on from them.
///
/// Of actions that are as good as each other, best play takes the one that serves [a second aim](Self::then_lowest),
/// if there is one, and then the one that ends the game in the fewest steps.
#[derive(Clone)]
pub struct Analysis<'a, R: Rules, M: Measure = Odds> {
    rules: R,
    /// One for each side.
    policies: [Policy<'a, R::State, R::Action>; 2],
    /// For a total. The solver always seeks the highest, so for the lowest this is negated.
    reward: Option<SharedReward<'a, R::State, R::Action>>,
    negated: bool,
    /// Negated, like `reward`.
    second_aim: Option<SharedReward<'a, R::State, R::Action>>,
    /// Within this, the second aim decides.
    tie: Margin,
    /// Whether an action counts towards how soon the game ends.
    is_turn: fn(&R::Action) -> bool,
    budget: Budget,
    table: Option<Table<R::State, M::Sum>>,
    /// One for each side.
    ties: [Ties<R::State>; 2],
    /// Whether breaking ties has proved to be past the budget.
    has_given_up_ties: bool,
    /// False once a question has needed the states that the rules call forgettable.
    forgets: bool,
    guarantees: Guarantees,
    /// Whether an error may say how to change the rules.
    advises: bool,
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

impl<A: PartialEq> ActionValue<A> {
    /// Puts the one that is played first, and the rest from the likeliest win down.
    pub(crate) fn rank(actions: &mut [Self], played: Option<&A>) {
        let is_played = |each: &Self| Some(&each.action) == played;
        sort_by(actions, |a, b| {
            is_played(b).cmp(&is_played(a)).then(b.value.win().total_cmp(&a.value.win()))
        });
    }
}

impl<'a, R: Rules> Analysis<'a, R> {
    /// An analysis in which best play seeks the greatest chance of a win and, where that is equal, of a draw.
    pub fn new(rules: R) -> Self {
        Self::seeking(rules, None, false)
    }

    /// The player's chances from a state.
    pub fn odds(&mut self, state: &R::State) -> Result<Odds, SolveError> {
        self.ask(|solver| solver.solve(state))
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
        let sum = self.ask(|solver| solver.solve(state))?;
        f64::finite(sum, self.negated)
    }

    /// The player's chances from a state, when the game is played for this total and not for a win.
    pub fn odds(&mut self, state: &R::State) -> Result<Odds, SolveError> {
        self.follow(state, |game, dice, _| {
            let mut table = Table::new(game.rules, &mut dice.meter)?;
            ExactSolver::new(game, &mut table, dice).solve(state)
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
            tie: Margin::AS_GOOD,
            is_turn: |_| true,
            budget: Budget::default(),
            table: None,
            ties: [Ties::NONE; 2],
            has_given_up_ties: false,
            forgets: true,
            guarantees: Guarantees::default(),
            advises: true,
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
    /// expected total of a cost, such as the health lost. The cost is given what a reward is, and may be negative.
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

    /// The same analysis with another budget for each question.
    #[must_use]
    pub fn with_budget(mut self, budget: Budget) -> Self {
        self.set_budget(budget);
        self
    }

    pub(crate) fn set_budget(&mut self, budget: Budget) {
        (self.budget, self.has_given_up_ties) = (budget, false);
    }

    /// The rules that it was given.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// For a change that bears on nothing that has been solved.
    pub(crate) fn rules_mut(&mut self) -> &mut R {
        &mut self.rules
    }

    /// What the last question took, answered or not. States that were solved before it are not counted.
    pub fn last_cost(&self) -> Progress {
        self.cost
    }

    /// How many states it has solved and kept, in all its questions. With [`last_cost`](Self::last_cost), this says how
    /// far a question got.
    pub fn solved_states(&self) -> usize {
        self.table.as_ref().map_or(0, Table::solved_count)
    }

    /// Before anything is solved: actions whose values differ by no more than this are tied.
    pub(crate) fn tied_within(self, floor: f64) -> Self {
        Self { tie: Margin { floor, ..Margin::AS_GOOD }, ..self }
    }

    /// For our own rules, whose indices are tested.
    pub(crate) fn trusting_indices(self) -> Self {
        Self { guarantees: Guarantees { indices_differ: true, ..self.guarantees }, ..self }
    }

    /// For our own rules, whose errors are read by someone who cannot change them.
    pub(crate) fn for_players(self) -> Self {
        Self { advises: false, ..self }
    }

    pub(super) fn with_alike_turns(self) -> Self {
        Self { guarantees: Guarantees { turns_are_alike: true, ..self.guarantees }, ..self }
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

    /// A copy with nothing solved.
    fn afresh(&self) -> Analysis<'a, &R, M> {
        self.for_rules(&self.rules)
    }

    fn for_rules<Q: Rules<State = R::State, Action = R::Action>>(&self, rules: Q) -> Analysis<'a, Q, M> {
        Analysis {
            policies: self.policies.clone(),
            second_aim: self.second_aim.clone(),
            tie: self.tie,
            is_turn: self.is_turn,
            guarantees: self.guarantees,
            advises: self.advises,
            budget: self.budget.clone(),
            ..Analysis::seeking(rules, self.reward.clone(), self.negated)
        }
    }

    /// A copy in which another policy stands in for best play, and makes its mistakes.
    pub(crate) fn standing_in(&self, policy: &Policy<'a, R::State, R::Action>) -> Analysis<'a, &R, M> {
        let replace =
            |own: &Policy<'a, _, _>| if own.is_best() { policy } else { own }.clone().slipping(own.mistakes);
        Analysis { policies: self.policies.each_ref().map(replace), ..self.afresh() }
    }

    pub(crate) fn plays_best(&self, side: Side) -> bool {
        self.policies[side as usize].is_best()
    }

    fn transitions(&self) -> Transitions<'_, R> {
        let reward = self.reward.as_deref().map(|reward| reward as &Reward<'_, _, _>);
        Transitions { rules: &self.rules, policies: &self.policies, solution: None, reward, tie: self.tie }
    }

    /// For a later stage of the same question.
    fn resumed_dice(&self) -> Result<ExhaustiveDice, SolveError> {
        let mut dice = ExhaustiveDice::new(Meter::new(&self.budget));
        dice.meter.resume(self.cost, self.bytes())?;
        Ok(dice)
    }

    /// Notes what a stage of a question took. If that was past the budget, its error is told why.
    fn account<T>(&mut self, dice: &ExhaustiveDice, answer: &mut Result<T, SolveError>) {
        self.cost = dice.meter.used();
        if let Err(SolveError::PastBudget(overrun)) = answer
            && self.advises
        {
            overrun.advice = dice.growth.advice(overrun.limit, self.cost.states());
        }
    }

    fn bytes(&self) -> usize {
        self.table.as_ref().map_or(0, Table::bytes) + self.ties.iter().map(Ties::bytes).sum::<usize>()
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
