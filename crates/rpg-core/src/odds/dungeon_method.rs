//! The solver's method for a dungeon: its own tables for best play, and otherwise the real game, state by state.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::method::{Method, Standing, solvable};
use super::solver::{HasTables, Solver};
use crate::dice::{Dice, SeededDice};
use crate::dungeon::odds::{DungeonReport, slip};
use crate::dungeon::{Command, Dungeon, DungeonGame, DungeonPlayer, DungeonTables, Following, UnknownRoom};
use crate::solve::{ActionValue, Analysis, Distribution, Odds, Policy, Prepared, SolveError, Stream};
use crate::{Game, Setup, Status};

type DungeonSolver = Solver<DungeonGame, Command>;
type DungeonPolicy = Policy<'static, DungeonGame, Command>;
type ByState<'a> = Analysis<'a, &'a Following<'a>>;

solvable!(Dungeon, DungeonGame => DungeonGame, Command);

impl HasTables for DungeonGame {
    type Tables = DungeonTables;
}

impl DungeonSolver {
    /// The same solver for a hero who never enters some rooms of a dungeon, given by their ids. That needs best or
    /// careful play, and with any other policy the questions fail.
    ///
    /// # Errors
    /// If there is no such room.
    pub fn avoiding<'a>(
        mut self,
        dungeon: &Dungeon,
        rooms: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, UnknownRoom> {
        let tables = rooms.into_iter().try_fold(self.take_tables(dungeon), DungeonTables::avoiding)?;
        (self.tables, self.player, self.too_large) = (Some(tables), None, None);
        Ok(self)
    }

    /// Where best play goes in a dungeon, and where it is lost. A solver with another policy refuses this.
    pub fn report(&mut self, dungeon: &Dungeon) -> Result<DungeonReport, SolveError> {
        if !self.policy.is_best() {
            return Err(SolveError::Unsupported("a report is of best play; for another policy, simulate it"));
        }
        self.ask_tables(dungeon, DungeonTables::report)
    }

    /// Best and careful play plan their own way, so only they can leave rooms out.
    pub(super) fn can_avoid(&self) -> bool {
        self.policy.is_best() || self.policy.work().is_none()
    }

    fn check_avoiding(&self, dungeon: &Dungeon) -> Result<(), SolveError> {
        let avoids = |tables: &DungeonTables| tables.are_for(dungeon) && tables.avoids_any();
        match !self.can_avoid() && self.tables.as_ref().is_some_and(avoids) {
            true => Err(SolveError::Unsupported("only best and careful play can avoid rooms")),
            false => Ok(()),
        }
    }

    fn take_tables(&mut self, dungeon: &Dungeon) -> DungeonTables {
        self.keep_if(|tables| tables.are_for(dungeon));
        let tables = self.tables.take().unwrap_or_else(|| DungeonTables::new(dungeon));
        tables.with_budget(self.budget.clone()).with_mistakes(self.policy.mistakes)
    }

    fn ask_tables<T>(&mut self, dungeon: &Dungeon, question: impl FnOnce(&mut DungeonTables) -> T) -> T {
        let mut tables = self.take_tables(dungeon);
        let answer = question(&mut tables);
        (self.cost, self.tables) = (tables.last_cost(), Some(tables));
        answer
    }

    fn ask_by_state<T>(
        &mut self,
        dungeon: &Dungeon,
        question: impl FnOnce(&mut ByState<'_>) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        self.check_avoiding(dungeon)?;
        let mut tables = self.take_tables(dungeon);
        let rules = Following::new(&self.policy, &mut tables);
        let mut analysis = Analysis::new(&rules).with_budget(self.budget.clone());
        let answer = question(&mut analysis);
        self.cost = analysis.last_cost();
        drop(analysis);
        self.tables = Some(tables);
        answer
    }
}

/// A dungeon, or a game in one.
trait Start {
    fn dungeon(&self) -> &Dungeon;
    /// `None` before the opening is rolled.
    fn game(&self) -> Option<&DungeonGame>;

    /// The game as [`Following`] has it.
    fn state(&self, dice: &mut dyn Dice) -> Option<DungeonGame> {
        Some(self.game().cloned().unwrap_or_else(|| self.dungeon().start(dice)))
    }

    fn states(&self) -> Result<Distribution<Option<DungeonGame>>, SolveError> {
        crate::solve::outcomes(|dice| self.state(dice))
    }
}

impl Start for Dungeon {
    fn dungeon(&self) -> &Dungeon {
        self
    }

    fn game(&self) -> Option<&DungeonGame> {
        None
    }
}

impl Start for DungeonGame {
    fn dungeon(&self) -> &Dungeon {
        &self.dungeon
    }

    fn game(&self) -> Option<&DungeonGame> {
        Some(self)
    }
}

impl<D: Start> Method<DungeonGame, Command> for D {
    fn odds(&self, solver: &mut DungeonSolver) -> Result<Odds, SolveError> {
        if solver.policy.is_best() {
            return Ok(Odds::of_win(
                solver.ask_tables(self.dungeon(), |tables| tables.value(self.game()))?.win,
            ));
        }
        solver.ask_by_state(self.dungeon(), |analysis| analysis.average(|dice| self.state(dice)))
    }

    fn actions(&self, solver: &mut DungeonSolver) -> Result<Vec<ActionValue<Command>>, SolveError> {
        let Some(game) = self.game().filter(|game| game.status() == Status::Playing) else {
            return Ok(Vec::new());
        };
        if solver.policy.is_best() {
            return solver.ask_tables(self.dungeon(), |tables| tables.commands(game));
        }
        solver.ask_by_state(self.dungeon(), |analysis| {
            let mut actions = Vec::new();
            for action in game.legal() {
                let value = analysis.average(|dice| {
                    let mut next = game.clone();
                    next.apply(action.clone(), dice).ok().map(|_| next)
                })?;
                actions.push(ActionValue { action, value, turns: None });
            }
            actions.sort_by(|a, b| b.value.win().total_cmp(&a.value.win()));
            Ok(actions)
        })
    }

    fn chosen_action(
        &self,
        solver: &mut DungeonSolver,
        dice: &mut dyn Dice,
    ) -> Result<Option<Command>, SolveError> {
        let Some(game) = self.game().filter(|game| game.status() == Status::Playing) else { return Ok(None) };
        let policy = solver.policy.clone();
        solver.check_avoiding(self.dungeon())?;
        let mut chooser = policy.chooser(Stream::default());
        solver.ask_tables(self.dungeon(), |tables| {
            Following::new(&policy, tables).choose(&mut chooser, game, dice)
        })
    }

    fn rounds(&self, solver: &mut DungeonSolver) -> Result<f64, SolveError> {
        if solver.policy.is_best() {
            return Ok(solver.ask_tables(self.dungeon(), |tables| tables.value(self.game()))?.turns);
        }
        solver.ask_by_state(self.dungeon(), |analysis| {
            self.states()?.iter().try_fold(0.0, |sum, (state, chance)| {
                Ok(sum + chance * analysis.expected(state, |_, _, after| after.is_some().into())?)
            })
        })
    }

    fn health_left(&self, solver: &mut DungeonSolver) -> Result<Distribution, SolveError> {
        solver.ask_by_state(self.dungeon(), |analysis| {
            let mut healths = vec![];
            for (state, chance) in self.states()?.iter() {
                let health =
                    |game: &Option<DungeonGame>| game.as_ref().map_or(0, |game| game.hero().health());
                healths.extend(
                    analysis.endings(state)?.iter().map(|(game, share)| (health(game), chance * share)),
                );
            }
            Ok(Distribution::of(healths))
        })
    }

    fn standing(&self) -> Standing<'_, DungeonGame> {
        match self.game() {
            None => Standing::Unopened,
            Some(game) if game.status() == Status::Playing => Standing::Playing(game),
            Some(_) => Standing::Over,
        }
    }

    fn adopt(&self, solver: &mut DungeonSolver, afresh: bool) {
        let tables = solver.take_tables(self.dungeon());
        solver.tables = Some(if afresh { tables.afresh() } else { tables });
    }

    fn stand_in(&self) -> DungeonPolicy {
        Policy::careful()
    }

    fn any_state(&self, solver: &mut DungeonSolver) -> Result<DungeonGame, SolveError> {
        solver.check_avoiding(self.dungeon())?;
        let dungeon = solver.tables.as_ref().map_or_else(|| self.dungeon().clone(), DungeonTables::walled);
        Ok(dungeon.start(&mut SeededDice::new(0)))
    }

    fn player(&self, solver: &mut DungeonSolver, policy: DungeonPolicy) -> Prepared<DungeonGame, Command> {
        solver.check_avoiding(self.dungeon())?;
        let tables = solver.take_tables(self.dungeon());
        solver.tables = Some(tables.afresh());
        Ok(Box::new(DungeonPlayer::new(tables, self.game().cloned(), policy)?))
    }

    fn mistake(&self, policy: &DungeonPolicy, dice: &mut dyn Dice) -> Option<Command> {
        let game = self.game()?;
        game.command_for(slip(&game.dungeon.0, &game.state, policy.mistakes, dice)?)
    }
}
