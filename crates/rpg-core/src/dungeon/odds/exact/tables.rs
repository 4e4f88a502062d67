//! The questions that can be asked about a whole dungeon.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::general::General;
use super::player::BestPlayer;
use super::report::DungeonReport;
use super::solution::Solution;
use crate::combat::{Ability, HERO};
use crate::dungeon::model::{Dungeon, UnknownRoom};
use crate::dungeon::parse::Command;
use crate::dungeon::play::{DungeonGame, State};
use crate::solve::{ActionValue, Budget, Limit, Meter, Odds, Overrun, Progress, SolveError, WinValue};
use crate::{Game, Status};

/// A dungeon's best play, as far as it has been solved.
pub(crate) struct DungeonTables {
    dungeon: Dungeon,
    avoided: Vec<bool>,
    mistakes: f64,
    /// For each question.
    pub budget: Budget,
    solution: Option<Solution>,
    /// In its place, for a dungeon that uses the tabletop's rules.
    general: Option<Box<General>>,
    /// What the last question took, answered or not.
    pub cost: Progress,
}

impl DungeonTables {
    /// A solver for a dungeon, with the default budget for each question.
    pub(crate) fn new(dungeon: &Dungeon) -> Self {
        let (avoided, (budget, cost)) = (dungeon.0.doors.walled.clone(), Default::default());
        Self { dungeon: dungeon.clone(), avoided, mistakes: 0.0, budget, solution: None, general: None, cost }
    }

    /// The same solver with another budget for each question.
    pub(crate) fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Goes on as if no exit led to the room with this [id](crate::dungeon::Room::id).
    pub(crate) fn avoid(&mut self, room: &str) -> Result<(), UnknownRoom> {
        self.avoided[self.dungeon.0.room_id(room)?] = true;
        (self.solution, self.general) = (None, None);
        Ok(())
    }

    /// For a hero whose choices in a battle slip with this chance.
    pub(crate) fn with_mistakes(self, mistakes: f64) -> Self {
        Self { solution: None, general: None, mistakes, ..self }
    }

    pub(crate) fn avoids_any(&self) -> bool {
        self.avoided.contains(&true)
    }

    pub(crate) fn dungeon(&self) -> &Dungeon {
        &self.dungeon
    }

    /// A copy with nothing solved.
    pub(crate) fn afresh(&self) -> Self {
        let (dungeon, avoided, budget) = (self.dungeon.clone(), self.avoided.clone(), self.budget.clone());
        Self { dungeon, avoided, budget, solution: None, general: None, ..*self }
    }

    /// The dungeon with no doors to the avoided rooms, so that any play avoids them.
    pub(crate) fn walled(&self) -> Dungeon {
        let mut dungeon = self.dungeon.clone();
        if self.avoids_any() {
            Arc::make_mut(&mut dungeon.0).doors.wall_off(&self.avoided);
        }
        dungeon
    }

    /// The best chance of a win from the start.
    pub(crate) fn win(&mut self) -> Result<f64, SolveError> {
        Ok(self.win_from(None)?.min(1.0))
    }

    /// Of a game as it stands, or else from the start.
    pub(crate) fn win_from(&mut self, game: Option<&DungeonGame>) -> Result<f64, SolveError> {
        let state = game.map(|game| &game.state);
        match self.dungeon.0.is_tabletop() {
            true => self.ask_general(state, |general| general.win(state)),
            false => Ok(self.value(game)?.win),
        }
    }

    /// The same with the turns, which a dungeon that uses the tabletop's rules does not count.
    pub(crate) fn value(&mut self, game: Option<&DungeonGame>) -> Result<WinValue, SolveError> {
        let mut sum = WinValue::LOST;
        match game {
            Some(game) if game.status() == Status::Playing => {
                for (_, value) in self.ask(|solution| solution.commands(&game.state))? {
                    sum.offer(value);
                }
            }
            Some(game) => sum.win = f64::from(game.status() == Status::Won),
            None => sum = self.ask(Solution::start_value)?,
        }
        Ok(sum)
    }

    /// The commands that are worth weighing in a game, with the one to play first. Empty once the game is over.
    ///
    /// While there is anything to take that no story watches, that is all. Of several like monsters only the first is aimed at,
    /// and `search` stands for the best secret exit that has not been found.
    pub(crate) fn commands(&mut self, game: &DungeonGame) -> Result<Vec<ActionValue<Command>>, SolveError> {
        let mut commands: Vec<ActionValue<Command>> = Vec::new();
        let (state, is_tabletop) = (&game.state, self.dungeon.0.is_tabletop());
        let valued = match is_tabletop {
            true => self.ask_general(Some(state), |general| general.commands(state))?,
            false => self.ask(|solution| solution.commands(state))?,
        };
        for (resolved, win_value) in valued {
            let command = game.command_for(resolved);
            let is_new = |command: &Command| {
                *command != Command::Search || commands.iter().all(|listed| listed.action != *command)
            };
            if let Some(command) = command.filter(is_new) {
                commands.push(ActionValue {
                    action: command,
                    value: Odds::of_win(win_value.win),
                    turns: Some(win_value.turns).filter(|_| !is_tabletop),
                });
            }
        }
        Ok(commands)
    }

    /// For a game that goes on. `None` once no win is left.
    pub(crate) fn best_command(&mut self, game: &DungeonGame) -> Result<Option<Command>, SolveError> {
        let best = self.commands(game)?.into_iter().next();
        Ok(best.filter(|best| best.value.win() > 0.0).map(|best| best.action))
    }

    /// Where best play goes from the start, and where it loses.
    pub(crate) fn report(&mut self) -> Result<DungeonReport, SolveError> {
        self.win()?;
        if self.dungeon.0.is_tabletop() {
            self.ask_general(None, General::report)
        } else {
            self.ask(Solution::report)
        }
    }

    /// How often best play uses each in a game. `None` if there are mistakes, which are a part of each step here.
    pub(crate) fn mean_uses(&mut self, abilities: &[Ability]) -> Result<Option<Vec<f64>>, SolveError> {
        if self.mistakes > 0.0 {
            return Ok(None);
        } else if self.dungeon.0.is_tabletop() {
            let uses = abilities.iter().map(|ability| match ability.can_be_used() {
                true => self.ask_general(None, |general| general.mean_uses(ability)),
                false => Ok(0.0),
            });
            return uses.collect::<Result<_, _>>().map(Some);
        }
        self.win()?;
        let actions = self.ask(Solution::actions)?;
        let uses = |ability: &Ability| {
            let own = actions.iter().filter(|&&(action, _)| ability.is_used_by(HERO, action));
            own.fold(0.0, |sum, (_, times)| sum + times)
        };
        Ok(Some(abilities.iter().map(uses).collect()))
    }

    pub(crate) fn into_player(mut self) -> Result<BestPlayer, SolveError> {
        self.win()?;
        match self.general {
            Some(general) => BestPlayer::general(general),
            None => BestPlayer::new(self.take_solution()?),
        }
    }

    fn ask_general<T>(
        &mut self,
        state: Option<&State>,
        question: impl FnOnce(&mut General) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let new = || General::new(&self.dungeon, self.avoided.clone(), self.mistakes).into();
        let general = self.general.get_or_insert_with(new);
        general.set_budget(&self.budget, state);
        let answer = question(general);
        self.cost = general.last_cost();
        self.general.take_if(|_| {
            matches!(answer, Err(SolveError::PastBudget(Overrun { limit: Limit::Memory(_), .. })))
        });
        answer
    }

    /// Ready for a new question.
    fn take_solution(&mut self) -> Result<Solution, SolveError> {
        let mut meter = Meter::new(&self.budget);
        let Some(mut solution) = self.solution.take() else {
            return Ok(Solution::new(&self.dungeon, self.avoided.clone(), self.mistakes, meter));
        };
        meter.hold(solution.dice.meter.used().memory())?;
        solution.dice.meter = meter;
        Ok(solution)
    }

    /// A question that is cancelled or out of work keeps what it has solved. One that is out of memory frees it.
    fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut Solution) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let mut solution = self.take_solution()?;
        let answer = question(&mut solution);
        self.cost = solution.dice.meter.used();
        let can_go_on = matches!(
            answer,
            Ok(_)
                | Err(SolveError::Cancelled | SolveError::PastBudget(Overrun { limit: Limit::Work(_), .. }))
        );
        self.solution = can_go_on.then_some(solution);
        answer
    }
}
