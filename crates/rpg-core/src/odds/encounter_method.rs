//! The solver's method for an encounter.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::method::{Method, Solvable, Standing, solvable};
use super::solver::{HasTables, Solver};
use crate::dice::{Dice, SeededDice, pick};
use crate::encounter::odds::{EncounterPlayer, EncounterTables, Outlook, Play};
use crate::encounter::{Command, Encounter, EncounterGame};
use crate::solve::{ActionValue, Distribution, Limit, Odds, Policy, Prepared, SolveError};
use crate::{Game, Setup};

type EncounterSolver = Solver<EncounterGame, Command>;
type EncounterPolicy = Policy<'static, EncounterGame, Command>;

solvable!(Encounter, EncounterGame => EncounterGame, Command);

impl HasTables for EncounterGame {
    type Tables = EncounterTables;
}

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
        Method::adopt(encounter, self, true);
        let mut tables = EncounterTables::seeking(encounter, &self.policy, &self.budget, true)
            .with_budget(&self.budget, game);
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

    fn take_tables(&mut self, Start { encounter, game }: Start<'_>) -> EncounterTables {
        self.keep_if(|tables| tables.are_for(encounter));
        let fresh = || EncounterTables::new(encounter, &self.policy, &self.budget);
        self.tables.take().unwrap_or_else(fresh).with_budget(&self.budget, game)
    }

    fn ask<T>(
        &mut self,
        start: Start<'_>,
        question: impl FnOnce(&mut EncounterTables, Option<&EncounterGame>) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let mut tables = self.take_tables(start);
        let answer = question(&mut tables, start.game);
        (self.cost, self.tables) = (tables.last_cost(), Some(tables));
        self.blaming_budget(answer)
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
        solver.ask(start, |tables, _| tables.command(game, dice)).map(Some)
    }

    fn rounds(&self, solver: &mut EncounterSolver) -> Result<f64, SolveError> {
        solver.ask(self.as_start(), EncounterTables::rounds)
    }

    fn health_left(&self, solver: &mut EncounterSolver) -> Result<Distribution, SolveError> {
        solver.ask(self.as_start(), EncounterTables::health_left)
    }

    fn standing(&self) -> Standing<'_, EncounterGame> {
        match self.as_start().game {
            None => Standing::Unopened,
            Some(game) if game.turn().is_some() => Standing::Playing(game),
            Some(_) => Standing::Over,
        }
    }

    /// The fighters who stand.
    fn size(&self) -> usize {
        let Start { encounter, game } = self.as_start();
        game.map_or(encounter.party().len() + encounter.foes().len(), |game| {
            game.party().chain(game.foes()).filter(|fighter| fighter.health() > 0).count()
        })
    }

    fn adopt(&self, solver: &mut EncounterSolver, afresh: bool) {
        let encounter = self.as_start().encounter;
        solver.keep_if(|tables| tables.are_for(encounter));
        if afresh || solver.tables.is_none() {
            solver.tables = Some(EncounterTables::new(encounter, &solver.policy, &solver.budget));
        }
    }

    fn stand_in(&self) -> EncounterPolicy {
        Policy::careful()
    }

    fn any_state(&self, _: &mut EncounterSolver) -> Result<EncounterGame, SolveError> {
        Ok(self.as_start().encounter.start(&mut SeededDice::new(0)))
    }

    fn player(
        &self,
        solver: &mut EncounterSolver,
        policy: EncounterPolicy,
    ) -> Prepared<EncounterGame, Command> {
        let Start { encounter, game } = self.as_start();
        let play =
            if policy.is_best() { Play::Best(solver.take_tables(self.as_start()).into()) } else { Play::Own };
        solver.tables.get_or_insert_with(|| EncounterTables::new(encounter, &solver.policy, &solver.budget));
        Ok(Box::new(solver.blaming_budget(EncounterPlayer::new(encounter, game, policy, play))?))
    }

    fn mistake(&self, policy: &EncounterPolicy, dice: &mut dyn Dice) -> Option<Command> {
        let game = self.as_start().game.filter(|_| policy.slips(dice))?;
        pick(dice, &game.legal()).cloned()
    }
}
