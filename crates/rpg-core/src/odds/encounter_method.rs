//! The solver's method for an encounter.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::careful::ByPractice;
use super::solvable::{Method, Solvable};
use super::solver::Solver;
use crate::dice::Dice;
use crate::encounter::odds::{EncounterPlayer, EncounterTables, Outlook, Play};
use crate::encounter::{Command, Encounter, EncounterGame};
use crate::playout::{Player, Run, Tally};
use crate::solve::{ActionValue, Distribution, Limit, Odds, SolveError};

type EncounterSolver = Solver<EncounterGame, Command>;

/// An encounter, with a game in it unless its ambush has yet to be rolled.
#[derive(Clone, Copy)]
pub(crate) struct Start<'a> {
    encounter: &'a Encounter,
    game: Option<&'a EncounterGame>,
}

pub(crate) trait AsStart {
    fn as_start(&self) -> Start<'_>;
}

impl AsStart for Encounter {
    fn as_start(&self) -> Start<'_> {
        Start { encounter: self, game: None }
    }
}

impl AsStart for EncounterGame {
    fn as_start(&self) -> Start<'_> {
        Start { encounter: self.encounter(), game: Some(self) }
    }
}

#[allow(private_bounds, reason = "the public bound says the same")]
impl EncounterSolver {
    /// The chance of winning an encounter with no member ever falling. Best play then plays for that.
    pub fn flawless(
        &mut self,
        start: &(impl Solvable<State = EncounterGame> + AsStart),
    ) -> Result<Odds, SolveError> {
        let Start { encounter, game } = start.as_start();
        // Its tables take the place of any others, so that both need not fit the budget.
        self.take_tables(encounter)?;
        let mut tables = EncounterTables::seeking(encounter, &self.policy, &self.budget, true);
        let odds = tables.odds(game);
        self.cost = tables.last_cost();
        self.blaming_budget(odds)
    }

    /// How long an encounter lasts, and how each member fares. Of the choices that are within one in a million of the best
    /// chance, best play takes the one that leads to the fewest falls.
    pub fn outlook(
        &mut self,
        start: &(impl Solvable<State = EncounterGame> + AsStart),
    ) -> Result<Outlook, SolveError> {
        self.ask(start.as_start(), EncounterTables::outlook)
    }

    fn is_careful(&self) -> bool {
        self.policy.tag::<ByPractice>().is_some()
    }

    fn take_tables(&mut self, encounter: &Encounter) -> Result<EncounterTables, SolveError> {
        if self.is_careful() {
            return Err(SolveError::Unsupported(
                "careful play is learnt by practice, and has no exact odds; simulate it",
            ));
        }
        let kept = self.take_solved::<EncounterTables>().filter(|tables| tables.are_for(encounter));
        Ok(kept.map_or_else(
            || EncounterTables::new(encounter, &self.policy, &self.budget),
            |kept| kept.with_budget(&self.budget),
        ))
    }

    fn ask<T>(
        &mut self,
        Start { encounter, game }: Start<'_>,
        question: impl FnOnce(&mut EncounterTables, Option<&EncounterGame>) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let mut tables = self.take_tables(encounter)?;
        let answer = question(&mut tables, game);
        self.cost = tables.last_cost();
        self.keep_solved(tables);
        self.blaming_budget(answer)
    }

    /// It practises from the start, so that one preparation serves wherever the game goes, or is undone to.
    fn practised<T>(
        &mut self,
        game: &EncounterGame,
        question: impl FnOnce(&mut EncounterPlayer) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let kept = self.take_solved::<EncounterPlayer>().filter(|player| player.is_for(game.encounter()));
        let mut player = kept.map_or_else(
            || EncounterPlayer::careful(game.encounter(), None, &self.policy, &self.budget),
            Ok,
        )?;
        let answer = question(&mut player);
        self.keep_solved(player);
        answer
    }

    /// A huge battle is given up on a share of the work, since the whole would not do either.
    fn blaming_budget<T>(&self, answer: Result<T, SolveError>) -> Result<T, SolveError> {
        answer.map_err(|error| match error {
            SolveError::PastBudget(Limit::Work(_)) => SolveError::PastBudget(Limit::Work(self.budget.work())),
            other => other,
        })
    }
}

impl<E: AsStart> Method<EncounterGame, Command> for E {
    fn odds(&self, solver: &mut EncounterSolver) -> Result<Odds, SolveError> {
        solver.ask(self.as_start(), EncounterTables::odds)
    }

    fn actions(&self, solver: &mut EncounterSolver) -> Result<Vec<ActionValue<Command>>, SolveError> {
        let Some(game) = self.as_start().game.filter(|game| game.turn().is_some()) else {
            return Ok(Vec::new());
        };
        solver.ask(self.as_start(), |tables, _| tables.commands(game))
    }

    fn chosen_action(
        &self,
        solver: &mut EncounterSolver,
        dice: &mut dyn Dice,
    ) -> Result<Option<Command>, SolveError> {
        let start = self.as_start();
        let Some(game) = start.game.filter(|game| game.turn().is_some()) else { return Ok(None) };
        if !solver.is_careful() {
            return solver.ask(start, |tables, _| tables.command(game, dice)).map(Some);
        }
        solver.practised(game, |player| player.advise(game)).map(Some)
    }

    fn rounds(&self, solver: &mut EncounterSolver) -> Result<f64, SolveError> {
        solver.ask(self.as_start(), EncounterTables::rounds)
    }

    fn health_left(&self, solver: &mut EncounterSolver) -> Result<Distribution, SolveError> {
        solver.ask(self.as_start(), EncounterTables::health_left)
    }

    fn careful_games(&self, solver: &mut EncounterSolver, run: Run) -> Result<Option<Tally>, SolveError> {
        let game = self.as_start().game.filter(|game| solver.is_careful() && game.turn().is_some());
        game.map(|game| solver.practised(game, |player| player.play_from(game, run))).transpose()
    }

    fn player(
        &self,
        mut solver: EncounterSolver,
    ) -> Result<Arc<dyn Player<EncounterGame, Command>>, SolveError> {
        let (Start { encounter, game }, policy) = (self.as_start(), solver.policy.clone());
        let player = match solver.is_careful() {
            true => EncounterPlayer::careful(encounter, game, &policy, &solver.budget),
            false if policy.is_best() => EncounterPlayer::new(
                encounter,
                game,
                policy,
                Play::Best(solver.take_tables(encounter)?.into()),
            ),
            false => EncounterPlayer::new(encounter, game, policy, Play::Own),
        };
        Ok(Arc::new(solver.blaming_budget(player)?))
    }
}
