//! The solver's method for an encounter.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::player::{EncounterPlayer, Play};
use super::tables::{EncounterPolicy, EncounterTables};
use crate::Game;
use crate::combat::{Choice, HasCarefulPlay, Method, Start, Tables};
use crate::encounter::{Command, EncounterGame};
use crate::solve::{ActionValue, Budget, Distribution, Odds, Policy, Prepared, Progress, SolveError};

impl Method for EncounterGame {
    type Action = Command;
    type Tables = EncounterTables;

    fn is_over(&self) -> bool {
        self.turn().is_none()
    }

    fn legal_actions(&self) -> Vec<Command> {
        self.legal()
    }

    fn allows(&self, command: &Command) -> bool {
        self.check(command).is_ok()
    }

    fn stand_in(&self) -> EncounterPolicy {
        Policy::careful()
    }

    /// The fighters who stand.
    fn size(&self) -> usize {
        self.party().chain(self.foes()).filter(|fighter| fighter.health() > 0).count()
    }
}

impl HasCarefulPlay for EncounterGame {
    fn careful(&self, mistakes: f64, budget: &Budget) -> Prepared<Self, Command> {
        Ok(Box::new(EncounterPlayer::careful(self.encounter(), mistakes, budget)?))
    }
}

impl Tables<EncounterGame> for EncounterTables {
    fn new(game: &EncounterGame, policy: &EncounterPolicy) -> Self {
        Self::seeking(game.encounter(), policy, false)
    }

    fn are_for(&self, game: &EncounterGame) -> bool {
        self.analysis.rules().encounter.plays_like(game.encounter())
    }

    fn begin(&mut self, start: &Start<EncounterGame>, budget: &Budget) -> Result<(), SolveError> {
        self.set_budget(budget, start.game());
        Ok(())
    }

    fn last_cost(&self) -> Progress {
        self.analysis.last_cost()
    }

    fn odds(&mut self, start: &Start<EncounterGame>) -> Result<Odds, SolveError> {
        self.analysis.odds(&self.state(start.game()))
    }

    fn rounds(&mut self, start: &Start<EncounterGame>) -> Result<f64, SolveError> {
        self.mean_rounds(start.game())
    }

    /// The party's, added up.
    fn health_left(&mut self, start: &Start<EncounterGame>) -> Result<Distribution, SolveError> {
        let endings = self.analysis.endings(&self.state(start.game()))?;
        let health = |state| self.analysis.rules().game(state).party().map(|member| member.health()).sum();
        Ok(Distribution::of(endings.iter().map(|(state, chance)| (health(state), chance))))
    }

    /// Every legal command, with the one that is played first, and then from the best.
    fn actions(&mut self, game: &EncounterGame) -> Result<Vec<ActionValue<Command>>, SolveError> {
        let (rules, state) = (self.analysis.rules().clone(), self.state(Some(game)));
        let first = if self.is_best { Some(self.best_choice(game)?) } else { None };
        let (wording, mut valued) = (game.wording(), Vec::new());
        for choice in game.choices() {
            let target = rules.twins.same(choice.target, &game.battle, &state);
            let value = self.analysis.average(|dice| {
                let mut next = state.clone();
                rules.advance(&mut next, Some(Choice { target, ..choice }), dice);
                next
            })?;
            valued.push(ActionValue { action: wording(choice), value, turns: None });
        }
        ActionValue::rank(&mut valued, first.map(wording).as_ref());
        Ok(valued)
    }

    fn best_action(&mut self, game: &EncounterGame) -> Result<Option<Command>, SolveError> {
        self.best_choice(game).map(game.wording()).map(Some)
    }

    fn into_player(
        self,
        start: &Start<EncounterGame>,
        policy: EncounterPolicy,
    ) -> Prepared<EncounterGame, Command> {
        let play = if policy.is_best() { Play::Best(self.into()) } else { Play::Own };
        Ok(Box::new(EncounterPlayer::new(start.state.encounter(), start.game(), policy, play)?))
    }
}
