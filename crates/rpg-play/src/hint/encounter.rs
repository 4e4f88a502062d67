//! Hints in an encounter: exact if it can be solved from here, or else by careful play.

use rpg_core::Game;
use rpg_core::dice::SeededDice;
use rpg_core::encounter::{Command, EncounterGame};
use rpg_core::odds::{Policy, Solver};
use rpg_core::solve::{Budget, SolveError};

use super::adviser::{Advice, Advised, Adviser, Hint, no_win_left};
use super::ranking;
use crate::odds::WinChance;
use crate::text::{GOOD, Medium, Text, paint};
use crate::watch::Watch;

/// Smaller than for `odds`, since a player is waiting.
const MEMORY: usize = 512 << 20;
const WORK: u64 = 100_000_000;
const SAMPLED_TURNS: u64 = 6000;
const PRACTICE: u64 = 600_000_000;

pub struct EncounterAdviser {
    best: Option<Solver<EncounterGame, Command>>,
    /// How many fighters stood when it last proved too large. It is tried again once fewer do.
    too_many: usize,
    careful: Option<Solver<EncounterGame, Command>>,
}

impl Advised for EncounterGame {
    type Adviser = EncounterAdviser;
}

impl Adviser<EncounterGame> for EncounterAdviser {
    fn new(_: &EncounterGame, _: bool) -> Self {
        Self { best: None, too_many: usize::MAX, careful: None }
    }

    fn hint(&mut self, game: &EncounterGame, medium: Medium, watch: &dyn Watch) -> Advice {
        if let Some(advice) = Advice::after_the_end(game.status(), medium) {
            return advice;
        }
        let commands = self.ask(game, watch, |solver| solver.actions(game));
        let careful = commands
            .is_none()
            .then(|| self.careful(watch).chosen_action(game, &mut SeededDice::new(0)).ok()?)
            .flatten();
        let win = commands.iter().flatten().map(|each| each.value.win()).reduce(f64::max);
        let (command, text) = match (&commands, careful) {
            (Some(_), _) if win == Some(0.0) => (None, no_win_left(medium)),
            (Some(commands), _) => (
                Some(commands[0].action.to_string()),
                ranking::of_actions("this battle", commands, ToString::to_string),
            ),
            (None, Some(command)) => {
                let why = "The battle is too large for exact odds as yet. Careful play says: ";
                (
                    Some(command.to_string()),
                    medium.wrapped(Text::from(why) + paint(GOOD.bold(), command) + "."),
                )
            }
            (None, None) => return Advice::stopped(),
        };
        let commands = commands.as_deref().map(ranking::chances).unwrap_or_default();
        Advice { text, hint: Some(Hint { command, win, commands, actions: None }) }
    }

    fn win(&mut self, game: &EncounterGame, watch: &dyn Watch) -> Option<WinChance> {
        let exact =
            self.ask(game, watch, |solver| solver.odds(game)).map(|odds| WinChance::exact(odds.win()));
        exact.or_else(|| WinChance::sampled(game, self.careful(watch), SAMPLED_TURNS))
    }
}

impl EncounterAdviser {
    fn ask<T>(
        &mut self,
        game: &EncounterGame,
        watch: &dyn Watch,
        question: impl FnOnce(&mut Solver<EncounterGame, Command>) -> Result<T, SolveError>,
    ) -> Option<T> {
        let standing = game.party().chain(game.foes()).filter(|fighter| fighter.health() > 0).count();
        if standing >= self.too_many {
            return None;
        }
        let budget = watch.watching(Budget::default().with_memory(MEMORY).with_work(WORK));
        let solver = self.best.take().unwrap_or_else(Solver::best).with_budget(budget);
        let answer = question(self.best.insert(solver));
        if !matches!(answer, Ok(_) | Err(SolveError::Cancelled)) {
            (self.best, self.too_many) = (None, standing);
        }
        answer.ok()
    }

    fn careful(&mut self, watch: &dyn Watch) -> &mut Solver<EncounterGame, Command> {
        let budget = watch.watching(Budget::default().with_memory(MEMORY).with_work(PRACTICE));
        let solver =
            self.careful.take().unwrap_or_else(|| Solver::new(Policy::careful())).with_budget(budget);
        self.careful.insert(solver)
    }
}
