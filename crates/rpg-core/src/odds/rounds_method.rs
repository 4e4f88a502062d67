//! The solver's method for a fight or an arena: an analysis of its rules.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::solvable::Method;
use super::solver::Solver;
use crate::combat::{Rounds, RoundsPlayer};
use crate::dice::Dice;
use crate::game::Step;
use crate::playout::Player;
use crate::solve::{ActionValue, Analysis, Distribution, Limit, Odds, SolveError};

fn ask<G: Rounds, T>(
    game: &G,
    solver: &mut Solver<G, G::Action>,
    question: impl FnOnce(&mut Analysis<'static, G::Rules>, &G::State) -> Result<T, SolveError>,
) -> Result<T, SolveError> {
    let kept = solver.take_solved::<Analysis<'static, G::Rules>>().filter(|kept| game.follows(kept.rules()));
    let too_many = SolveError::PastBudget(Limit::Memory(solver.budget.memory()));
    let mut analysis =
        kept.or_else(|| game.analysis(&solver.policy)).ok_or(too_many)?.with_budget(solver.budget.clone());
    let state = game.state(analysis.rules());
    let answer = question(&mut analysis, &state);
    solver.cost = analysis.last_cost();
    solver.keep_solved(analysis);
    answer
}

impl<G: Rounds> Method<G, G::Action> for G {
    fn odds(&self, solver: &mut Solver<G, G::Action>) -> Result<Odds, SolveError> {
        ask(self, solver, |analysis, state| analysis.odds(state))
    }

    fn actions(&self, solver: &mut Solver<G, G::Action>) -> Result<Vec<ActionValue<G::Action>>, SolveError> {
        let chosen = |ActionValue { action, value, turns }| match action {
            Step::Choose(action) => Some(ActionValue { action, value, turns }),
            Step::Proceed => None,
        };
        Ok(ask(self, solver, |analysis, state| analysis.actions(state))?
            .into_iter()
            .filter_map(chosen)
            .collect())
    }

    fn chosen_action(
        &self,
        solver: &mut Solver<G, G::Action>,
        dice: &mut dyn Dice,
    ) -> Result<Option<G::Action>, SolveError> {
        let step = ask(self, solver, |analysis, state| analysis.chosen_action(state, dice))?;
        Ok(if let Some(Step::Choose(action)) = step { Some(action) } else { None })
    }

    fn rounds(&self, solver: &mut Solver<G, G::Action>) -> Result<f64, SolveError> {
        ask(self, solver, |analysis, state| {
            analysis.expected(state, |_, &step, _| f64::from(step != Step::Proceed))
        })
    }

    fn health_left(&self, solver: &mut Solver<G, G::Action>) -> Result<Distribution, SolveError> {
        let endings =
            ask(self, solver, |analysis, state| analysis.first_reached(state, G::is_between_fights))?;
        Ok(Distribution::of(endings.iter().map(|(state, chance)| (G::hero_health(state), chance))))
    }

    fn player(&self, mut solver: Solver<G, G::Action>) -> Result<Arc<dyn Player<G, G::Action>>, SolveError> {
        if solver.policy.is_best() {
            ask(self, &mut solver, |analysis, state| analysis.prepare(state))?;
        }
        Ok(Arc::new(RoundsPlayer {
            start: self.clone(),
            solved: solver.take_solved(),
            policy: solver.policy,
        }))
    }
}
