//! The solver's method for a fight or an arena: an analysis of its rules.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::method::{Method, PolicyOf, Start, Tables};
use super::player::RoundsPlayer;
use super::rounds::Rounds;
use crate::Status;
use crate::dice::Dice;
use crate::game::Step;
use crate::solve::{
    ActionValue, Agent, Analysis, Budget, Custom, Decide, Distribution, Kind, Limit, Odds, Policy, Prepared,
    Progress, Side, SolveError, Stream, TreeSearch,
};

/// For each move of the search that stands in for best play.
const SEARCH_STEPS: u64 = 1000;

impl<G: Rounds> Method for G {
    type Action = G::Action;
    type Tables = RoundsTables<G>;

    const MAY_BE_ROUGH: bool = true;

    fn is_over(&self) -> bool {
        self.standing().is_some_and(|status| status != Status::Playing)
    }

    fn is_opened(&self) -> bool {
        self.standing().is_some()
    }

    fn legal_actions(&self) -> Vec<G::Action> {
        self.legal_choices()
    }

    fn allows(&self, action: &G::Action) -> bool {
        self.legal_choices().contains(action)
    }

    /// A game whose states cannot even be counted is played by its first legal action.
    fn stand_in(&self) -> PolicyOf<G> {
        let Some(rules) = self.rules() else {
            return self.legal_choices().first().copied().map_or_else(Policy::random, Policy::always);
        };
        let agent = TreeSearch::new(rules.clone()).with_steps(SEARCH_STEPS).into_agent();
        let state = Box::new(move |game: &G| Some(game.state(&rules)));
        Policy::of(Kind::Agent(Arc::new(Translated { agent, state, action: Step::chosen })))
    }
}

/// An agent for a game as one for its rules, or the other way round.
struct Translated<S, A, T, B> {
    agent: Arc<dyn Agent<S, A>>,
    state: Translation<T, S>,
    action: fn(A) -> Option<B>,
}

type Translation<T, S> = Box<dyn Fn(&T) -> Option<S> + Send + Sync>;

impl<S, A, T, B> Agent<T, B> for Translated<S, A, T, B> {
    fn begin(&self, stream: Stream) -> Decide<'_, T, B> {
        let mut decide = self.agent.begin(stream);
        Box::new(move |state| {
            let action = (self.state)(state).map(|state| decide(&state)).transpose()?;
            action.and_then(self.action).ok_or(SolveError::Inconsistent)
        })
    }

    fn work(&self) -> u64 {
        self.agent.work()
    }
}

/// A policy for a game, as one for the steps of its rules.
fn for_steps<G: Rounds>(
    policy: &PolicyOf<G>,
    rules: &G::Rules,
) -> Policy<'static, G::State, Step<G::Action>> {
    let rules = rules.clone();
    let game = move |state: &G::State| G::in_state(&rules, state);
    let kind = match policy.kind.clone() {
        Kind::Best => Kind::Best,
        Kind::Random => Kind::Random,
        Kind::Unprepared => Kind::Unprepared,
        Kind::Agent(agent) => {
            let action = |action| Some(Step::Choose(action));
            Kind::Agent(Arc::new(Translated { agent, state: Box::new(game), action }))
        }
        Kind::Custom(Custom { choose, .. }) => {
            let choose = move |state: &G::State, dice: &mut dyn Dice| {
                game(state).map_or(Step::Proceed, |game| Step::Choose(choose(&game, dice)))
            };
            Kind::Custom(Custom { choose: Arc::new(choose), always_asked: true })
        }
    };
    Policy::of(kind).slipping(policy.mistakes)
}

pub(crate) struct RoundsTables<G: Rounds> {
    /// `None` if the game has more states than can be counted.
    analysis: Option<Analysis<'static, G::Rules>>,
    memory: usize,
}

impl<G: Rounds> RoundsTables<G> {
    pub(crate) fn ask<T>(
        &mut self,
        game: &G,
        question: impl FnOnce(&mut Analysis<'static, G::Rules>, &G::State) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let analysis =
            self.analysis.as_mut().ok_or(SolveError::PastBudget(Limit::Memory(self.memory).into()))?;
        let state = game.state(analysis.rules());
        question(analysis, &state)
    }
}

impl<G: Rounds> Tables<G> for RoundsTables<G> {
    fn new(game: &G, policy: &PolicyOf<G>) -> Self {
        let analysis = game.rules().map(|rules| {
            let policy = for_steps::<G>(policy, &rules);
            let analysis = Analysis::new(rules).for_players().counting_turns(|&step| step != Step::Proceed);
            analysis.trusting_indices().with_policy(Side::Player, policy)
        });
        Self { analysis, memory: 0 }
    }

    fn are_for(&self, game: &G) -> bool {
        self.analysis.as_ref().map_or_else(|| game.rules().is_none(), |kept| game.follows(kept.rules()))
    }

    fn begin(&mut self, start: &Start<G>, budget: &Budget) -> Result<(), SolveError> {
        let budget = budget.clone().with_work(budget.work() / start.state.step_work());
        self.analysis.iter_mut().for_each(|analysis| analysis.set_budget(budget.clone()));
        self.memory = budget.memory();
        Ok(())
    }

    fn last_cost(&self) -> Progress {
        self.analysis.as_ref().map(Analysis::last_cost).unwrap_or_default()
    }

    fn odds(&mut self, start: &Start<G>) -> Result<Odds, SolveError> {
        self.ask(&start.state, |analysis, state| analysis.odds(state))
    }

    fn rounds(&mut self, start: &Start<G>) -> Result<f64, SolveError> {
        self.ask(&start.state, |analysis, state| {
            analysis.expected(state, |_, &step, _| f64::from(step != Step::Proceed))
        })
    }

    fn health_left(&mut self, start: &Start<G>) -> Result<Distribution, SolveError> {
        let endings =
            self.ask(&start.state, |analysis, state| analysis.first_reached(state, G::is_between_fights))?;
        Ok(Distribution::of(endings.iter().map(|(state, chance)| (G::hero_health(state), chance))))
    }

    fn actions(&mut self, game: &G) -> Result<Vec<ActionValue<G::Action>>, SolveError> {
        let steps = self.ask(game, Analysis::actions)?.into_iter();
        let chosen = |ActionValue { action, value, turns }| {
            Some(ActionValue { action: Step::chosen(action)?, value, turns })
        };
        Ok(steps.filter_map(chosen).collect())
    }

    fn best_action(&mut self, game: &G) -> Result<Option<G::Action>, SolveError> {
        Ok(self.ask(game, Analysis::best_action)?.and_then(Step::chosen))
    }

    fn into_player(mut self, start: &Start<G>, policy: PolicyOf<G>) -> Prepared<G, G::Action> {
        if policy.is_best() {
            self.ask(&start.state, Analysis::prepare)?;
        }
        Ok(Box::new(RoundsPlayer { start: start.state.clone(), solved: self.analysis, policy }))
    }
}
