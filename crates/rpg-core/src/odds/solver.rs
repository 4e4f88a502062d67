//! The questions that can be asked.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use super::policy::Kind;
use super::solvable::Model;
use super::{Distribution, Odds, OddsError, Policy, Solvable};
use crate::game::Step;
use crate::solve::{self, ActionValue, Analysis, Budget, Limit, Progress, Rules, Side, SolveError};

type RulesOf<S> = <S as Model<<S as Solvable>::Action>>::Rules;
type StateOf<S> = <RulesOf<S> as Rules>::State;

/// Answers questions about a [`Fight`](crate::combat::Fight) or an arena [`Position`](crate::arena::Position),
/// for one policy.
///
/// It remembers what it has solved, so keep one for a whole game: only the first answer takes any time. Asked about
/// a game with other stats or monsters, it starts afresh.
#[derive(Clone)]
pub struct Solver<S: Solvable> {
    policy: Policy<S>,
    budget: Budget,
    /// Of the rules that it was last asked about.
    analysis: Option<Analysis<'static, RulesOf<S>>>,
    limit_reached: Option<Limit>,
}

/// The odds of taking an action once, and following the policy after it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActionOdds<A> {
    /// The action.
    pub action: A,
    /// The chance of a win.
    pub odds: Odds,
}

impl<S: Solvable> Solver<S> {
    /// A solver for a hero who follows a policy.
    pub fn new(policy: Policy<S>) -> Self {
        Self { policy, budget: Budget::default(), analysis: None, limit_reached: None }
    }

    /// A solver for best play.
    pub fn best() -> Self {
        Self::new(Policy::best())
    }

    /// The same solver with another budget for each question.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { analysis: self.analysis.map(|analysis| analysis.with_budget(budget.clone())), budget, ..self }
    }

    /// The part of the budget that ran out, if the last question failed with [`OddsError::TooLarge`].
    pub fn limit_reached(&self) -> Option<Limit> {
        self.limit_reached
    }

    /// The chance of winning from here: the fight, or the whole arena.
    ///
    /// # Errors
    /// If the game is past the budget, a monster's rolls cannot be counted through, or the policy is refused.
    pub fn odds(&mut self, game: &S) -> Result<Odds, OddsError> {
        self.ask(game, |analysis, state| analysis.odds(state))
    }

    /// The odds of each legal action, best first. Empty if the game is over, or before an encounter.
    ///
    /// # Errors
    /// As for [`odds`](Self::odds).
    pub fn actions(&mut self, game: &S) -> Result<Vec<ActionOdds<S::Action>>, OddsError> {
        let chosen = |ActionValue { action, value }| match action {
            Step::Choose(action) => Some(ActionOdds { action, odds: value }),
            Step::Proceed => None,
        };
        Ok(self
            .ask(game, |analysis, state| analysis.actions(state))?
            .into_iter()
            .filter_map(chosen)
            .collect())
    }

    /// The expected number of rounds from here to the end: of the fight, or of the whole arena.
    ///
    /// # Errors
    /// As for [`odds`](Self::odds), and [`OddsError::Endless`] if there is a chance that it never ends.
    pub fn rounds(&mut self, game: &S) -> Result<f64, OddsError> {
        self.ask(game, |analysis, state| {
            analysis.expected(state, |_, &step, _| f64::from(step != Step::Proceed))
        })
    }

    /// The hero's health when the fight ends, with 0 for a fall.
    ///
    /// In an arena that is the fight in hand, or else the next, and it also ends when the hero runs.
    ///
    /// # Errors
    /// As for [`odds`](Self::odds).
    pub fn health_left(&mut self, game: &S) -> Result<Distribution, OddsError> {
        let endings =
            self.ask(game, |analysis, state| analysis.first_reached(state, S::is_between_fights))?;
        Ok(Distribution::new(&endings.map(S::hero_health)))
    }

    /// For a solver of best play, in a state that it has solved.
    #[inline]
    pub(crate) fn best_action(&self, game: &S) -> Option<S::Action> {
        let analysis = self.analysis.as_ref()?;
        match analysis.solved_action(&game.state(analysis.rules())?)? {
            Step::Choose(action) => Some(action),
            Step::Proceed => None,
        }
    }

    pub(crate) fn last_cost(&self) -> Progress {
        self.analysis.as_ref().map(Analysis::last_cost).unwrap_or_default()
    }

    fn ask<T>(
        &mut self,
        game: &S,
        question: impl FnOnce(&mut Analysis<'static, RulesOf<S>>, &StateOf<S>) -> Result<T, SolveError>,
    ) -> Result<T, OddsError> {
        let kept = self.analysis.take().filter(|analysis| game.follows(analysis.rules()));
        let analysis = kept.or_else(|| self.analyse(game));
        let answer = match analysis.and_then(|analysis| Some((game.state(analysis.rules())?, analysis))) {
            Some((state, analysis)) => question(self.analysis.insert(analysis), &state),
            None => Err(SolveError::PastBudget(Limit::Memory(self.budget.memory()))),
        };
        self.limit_reached = if let Err(SolveError::PastBudget(limit)) = answer { Some(limit) } else { None };
        answer.map_err(OddsError::new)
    }

    fn analyse(&self, game: &S) -> Option<Analysis<'static, RulesOf<S>>> {
        let policy = match self.policy.0.clone() {
            Kind::Best => solve::Policy::Best,
            Kind::Random => solve::Policy::Random,
            Kind::Custom(custom) => {
                let rules = game.rules()?;
                let choose = move |state: &StateOf<S>| {
                    S::in_state(&rules, state).map_or(Step::Proceed, |game| Step::Choose(custom(&game)))
                };
                solve::Policy::Custom { choose: Arc::new(choose), always_asked: true }
            }
        };
        Some(Analysis::new(game.rules()?).with_budget(self.budget.clone()).playing(Side::Player, policy))
    }
}

impl<S: Solvable> fmt::Debug for Solver<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("policy", &self.policy)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
