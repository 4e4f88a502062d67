//! The solver's method for a fight or an arena: an analysis of its rules.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::method::{Method, Standing, solvable};
use super::solver::{HasTables, Solver};
use crate::arena::{self, Position};
use crate::combat::{self, Fight, Rounds, RoundsPlayer};
use crate::dice::Dice;
use crate::game::Step;
use crate::solve::{
    ActionValue, Agent, Analysis, Decide, Decision, Distribution, Kind, Limit, Odds, Policy, Prepared,
    SolveError, Stream, TreeSearch,
};
use crate::{Game, Status};

/// For each move of the search that stands in for best play.
const SEARCH_STEPS: u64 = 1000;

solvable!(Fight => Fight, combat::Action);
solvable!(Position => Position, arena::Action);

impl<G: Rounds> HasTables for G {
    type Tables = Analysis<'static, G::Rules>;
}

trait Staged: Rounds {
    /// `None` until a monster has been rolled.
    fn status(&self) -> Option<Status>;
}

impl Staged for Fight {
    fn status(&self) -> Option<Status> {
        Some(Game::status(self))
    }
}

impl Staged for Position {
    fn status(&self) -> Option<Status> {
        Some(self.state.status()).filter(|&status| status != Status::Playing || self.foe().is_some())
    }
}

fn ask<G: Staged, T>(
    game: &G,
    solver: &mut Solver<G, G::Action>,
    question: impl FnOnce(&mut Analysis<'static, G::Rules>, &G::State) -> Result<T, SolveError>,
) -> Result<T, SolveError> {
    game.adopt(solver, false);
    let too_many = SolveError::PastBudget(Limit::Memory(solver.budget.memory()));
    let analysis = solver.tables.take().ok_or(too_many)?.with_budget(solver.budget.clone());
    let analysis = solver.tables.insert(analysis);
    let state = game.state(analysis.rules());
    let answer = question(analysis, &state);
    solver.cost = analysis.last_cost();
    answer
}

/// A search of a game's rules, as an agent for the game.
struct Searching<G: Rounds> {
    rules: G::Rules,
    search: Policy<'static, G::State, Step<G::Action>>,
}

impl<G: Rounds> Agent<G, G::Action> for Searching<G> {
    fn begin(&self, stream: Stream) -> Decide<'_, G, G::Action> {
        let (mut chooser, mut dice) = (self.search.chooser(stream), stream.dice(0));
        Box::new(move |game| match chooser.meant(&game.state(&self.rules), &mut dice)? {
            Decision::Take(Step::Choose(action)) => Ok(action),
            _ => Err(SolveError::Inconsistent),
        })
    }

    fn work(&self) -> Option<u64> {
        self.search.work()
    }
}

impl<G: Staged> Method<G, G::Action> for G {
    const MAY_BE_ROUGH: bool = true;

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

    fn standing(&self) -> Standing<'_, G> {
        match self.status() {
            Some(Status::Playing) => Standing::Playing(self),
            Some(_) => Standing::Over,
            None => Standing::Unopened,
        }
    }

    fn adopt(&self, solver: &mut Solver<G, G::Action>, afresh: bool) {
        solver.keep_if(|kept| self.follows(kept.rules()));
        if afresh || solver.tables.is_none() {
            solver.tables = self.analysis(&solver.policy).map(Analysis::trusting_indices);
        }
    }

    /// A game whose states cannot even be counted is played by its first legal action.
    fn stand_in(&self) -> Policy<'static, G, G::Action> {
        let Some((rules, searched)) = self.rules().zip(self.rules()) else {
            let first = |game: &G| (0..game.action_count()).find_map(|place| game.legal_action(place));
            return first(self).map_or_else(Policy::random, Policy::always);
        };
        let search = Policy::search(TreeSearch::new(searched).with_steps(SEARCH_STEPS));
        Policy::of(Kind::Agent(Arc::new(Searching::<G> { rules, search })))
    }

    fn any_state(&self, _: &mut Solver<G, G::Action>) -> Result<G, SolveError> {
        Ok(self.clone())
    }

    fn player(
        &self,
        solver: &mut Solver<G, G::Action>,
        policy: Policy<'static, G, G::Action>,
    ) -> Prepared<G, G::Action> {
        let mut solved = None;
        if policy.is_best() {
            ask(self, solver, |analysis, state| analysis.prepare(state))?;
            solved = solver.tables.take();
        }
        Ok(Box::new(RoundsPlayer { start: self.clone(), solved, policy }))
    }
}
