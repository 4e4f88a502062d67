//! The solver's method for a dungeon: its own tables for best play, and otherwise the real game, state by state.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::exact::DungeonTables;
use super::following::Following;
use super::player::DungeonPlayer;
use super::random::RandomPlayer;
use super::slip::slip;
use crate::combat::{HasCarefulPlay, Method, PolicyOf, Start, Tables};
use crate::dice::{Dice, SeededDice};
use crate::dungeon::parse::Command;
use crate::dungeon::play::DungeonGame;
use crate::solve::{
    ActionValue, Analysis, Budget, Distribution, Odds, Policy, Prepared, Progress, SolveError,
};
use crate::{Game, Setup, Status};

impl Method for DungeonGame {
    type Action = Command;
    type Tables = DungeonOdds;

    fn is_over(&self) -> bool {
        self.status() != Status::Playing
    }

    fn legal_actions(&self) -> Vec<Command> {
        self.legal()
    }

    fn allows(&self, command: &Command) -> bool {
        self.check(command.clone()).is_ok()
    }

    fn stand_in(&self) -> PolicyOf<Self> {
        Policy::careful()
    }

    fn mistake(&self, policy: &PolicyOf<Self>, dice: &mut dyn Dice) -> Option<Command> {
        self.command_for(slip(&self.dungeon.0, &self.state, policy.mistakes, dice)?)
    }
}

impl HasCarefulPlay for DungeonGame {
    fn careful(&self, mistakes: f64, budget: &Budget) -> Prepared<Self, Command> {
        Ok(Box::new(DungeonPlayer::careful(&self.dungeon, mistakes, budget)?))
    }
}

pub(crate) struct DungeonOdds {
    pub best: DungeonTables,
    policy: PolicyOf<DungeonGame>,
}

impl DungeonOdds {
    fn by_state<T>(
        &mut self,
        question: impl FnOnce(&mut Analysis<'_, Following<'_>>) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let budget = self.best.budget.clone();
        let mut analysis =
            Analysis::new(Following::new(&self.policy, &mut self.best)).for_players().with_budget(budget);
        let (answer, cost) = (question(&mut analysis), analysis.last_cost());
        drop(analysis);
        self.best.cost = cost;
        answer
    }
}

impl Start<DungeonGame> {
    /// The game as [`Following`] has it.
    fn roll(&self, dice: &mut dyn Dice) -> Option<DungeonGame> {
        Some(self.game().cloned().unwrap_or_else(|| self.state.dungeon.start(dice)))
    }
}

impl Tables<DungeonGame> for DungeonOdds {
    fn new(game: &DungeonGame, policy: &PolicyOf<DungeonGame>) -> Self {
        Self {
            best: DungeonTables::new(&game.dungeon).with_mistakes(policy.mistakes),
            policy: policy.clone(),
        }
    }

    fn are_for(&self, game: &DungeonGame) -> bool {
        self.best.dungeon().plays_like(&game.dungeon)
    }

    fn begin(&mut self, _: &Start<DungeonGame>, budget: &Budget) -> Result<(), SolveError> {
        self.best.budget = budget.clone();
        match self.best.avoids_any() && !self.policy.seeks_best() {
            true => Err(SolveError::Unsupported("only best and careful play can avoid rooms")),
            false => Ok(()),
        }
    }

    fn last_cost(&self) -> Progress {
        self.best.cost
    }

    fn odds(&mut self, start: &Start<DungeonGame>) -> Result<Odds, SolveError> {
        if self.policy.is_best() {
            return Ok(Odds::of_win(self.best.win_from(start.game())?));
        }
        self.by_state(|analysis| analysis.average(|dice| start.roll(dice)))
    }

    fn rounds(&mut self, start: &Start<DungeonGame>) -> Result<f64, SolveError> {
        if self.policy.is_best() && !start.state.dungeon.0.is_tabletop() && !start.state.dungeon.is_story() {
            return Ok(self.best.value(start.game())?.turns);
        }
        self.by_state(|analysis| {
            crate::solve::outcomes(|dice| start.roll(dice))?.iter().try_fold(0.0, |sum, (state, chance)| {
                Ok(sum + chance * analysis.expected(state, |_, _, after| after.is_some().into())?)
            })
        })
    }

    fn health_left(&mut self, start: &Start<DungeonGame>) -> Result<Distribution, SolveError> {
        let health = |game: &Option<DungeonGame>| game.as_ref().map_or(0, |game| game.hero().health());
        self.by_state(|analysis| {
            let mut healths = Vec::new();
            for (state, chance) in crate::solve::outcomes(|dice| start.roll(dice))?.iter() {
                healths.extend(
                    analysis.endings(state)?.iter().map(|(game, share)| (health(game), chance * share)),
                );
            }
            Ok(Distribution::of(healths))
        })
    }

    fn actions(&mut self, game: &DungeonGame) -> Result<Vec<ActionValue<Command>>, SolveError> {
        if self.policy.is_best() {
            return self.best.commands(game);
        }
        self.by_state(|analysis| {
            let mut actions = Vec::new();
            for action in game.legal() {
                let value = analysis.average(|dice| {
                    let mut next = game.clone();
                    next.apply(action.clone(), dice).ok().map(|_| next)
                })?;
                actions.push(ActionValue { action, value, turns: None });
            }
            ActionValue::rank(&mut actions, None);
            Ok(actions)
        })
    }

    fn best_action(&mut self, game: &DungeonGame) -> Result<Option<Command>, SolveError> {
        self.best.best_command(game)
    }

    fn into_player(
        self,
        start: &Start<DungeonGame>,
        policy: PolicyOf<DungeonGame>,
    ) -> Prepared<DungeonGame, Command> {
        if policy.is_random() {
            let (dungeon, start) = (self.best.dungeon().clone(), start.game().map(|game| game.state.clone()));
            return Ok(Box::new(RandomPlayer { dungeon, start }));
        }
        Ok(Box::new(DungeonPlayer::new(self.best, start.game().cloned(), policy)?))
    }

    fn afresh(&self, _: &DungeonGame, policy: &PolicyOf<DungeonGame>) -> Self {
        Self { best: self.best.afresh(), policy: policy.clone() }
    }

    fn permitted(&self, _: &DungeonGame) -> DungeonGame {
        self.best.walled().start(&mut SeededDice::new(0))
    }
}
