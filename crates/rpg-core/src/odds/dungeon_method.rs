//! The solver's method for a dungeon: its own tables for best play, and otherwise the real game, state by state.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use super::solvable::Method;
use super::solver::Solver;
use crate::dice::Dice;
use crate::dungeon::odds::{Adviser, DungeonReport, Heuristic};
use crate::dungeon::{Command, Dungeon, DungeonGame, DungeonPlayer, DungeonTables, Following, UnknownRoom};
use crate::playout::{Player, Run, Tally};
use crate::solve::{ActionValue, Analysis, Distribution, Odds, SolveError};
use crate::{Game, Setup, Status};

type DungeonSolver = Solver<DungeonGame, Command>;
type ByState<'a> = Analysis<'a, &'a Following<'a>>;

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
        self.keep_solved(tables);
        Ok(self)
    }

    /// Where best play goes in a dungeon, and where it is lost. A solver with another policy refuses this.
    pub fn report(&mut self, dungeon: &Dungeon) -> Result<DungeonReport, SolveError> {
        if !self.policy.is_best() {
            return Err(SolveError::Unsupported("a report is of best play; for another policy, simulate it"));
        }
        self.ask_tables(dungeon, DungeonTables::report)
    }

    fn check_avoiding(&self, dungeon: &Dungeon) -> Result<(), SolveError> {
        let avoids = |tables: &DungeonTables| tables.are_for(dungeon) && tables.avoids_any();
        let can_avoid = self.policy.is_best() || self.policy.tag() == Some(&Heuristic::Careful);
        match !can_avoid && self.solved().is_some_and(avoids) {
            true => Err(SolveError::Unsupported("only best and careful play can avoid rooms")),
            false => Ok(()),
        }
    }

    fn take_tables(&mut self, dungeon: &Dungeon) -> DungeonTables {
        let kept = self.take_solved::<DungeonTables>().filter(|tables| tables.are_for(dungeon));
        kept.unwrap_or_else(|| DungeonTables::new(dungeon))
            .with_budget(self.budget.clone())
            .with_mistakes(self.policy.mistakes)
    }

    fn ask_tables<T>(&mut self, dungeon: &Dungeon, question: impl FnOnce(&mut DungeonTables) -> T) -> T {
        let mut tables = self.take_tables(dungeon);
        let answer = question(&mut tables);
        self.cost = tables.last_cost();
        self.keep_solved(tables);
        answer
    }

    fn advising<T>(
        &mut self,
        dungeon: &Dungeon,
        question: impl FnOnce(DungeonTables, &mut Adviser) -> T,
    ) -> T {
        let kept = self.take_solved::<Advising>().filter(|kept| kept.tables.are_for(dungeon));
        let Advising { tables, mut adviser } = kept
            .unwrap_or_else(|| Advising { tables: self.take_tables(dungeon), adviser: Adviser::default() });
        let tables = tables.with_budget(self.budget.clone());
        let answer = question(tables.walled(), &mut adviser);
        self.keep_solved(Advising { tables, adviser });
        answer
    }

    fn ask_by_state<T>(
        &mut self,
        dungeon: &Dungeon,
        question: impl FnOnce(&mut ByState<'_>) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        if self.policy.tag() == Some(&Heuristic::Careful) {
            return Err(SolveError::Unsupported(
                "careful play follows a plan, and has no exact odds; simulate it",
            ));
        }
        self.check_avoiding(dungeon)?;
        let mut tables = self.take_tables(dungeon);
        let rules = Following::new(&self.policy, &mut tables);
        let mut analysis = Analysis::new(&rules).with_budget(self.budget.clone());
        let answer = question(&mut analysis);
        self.cost = analysis.last_cost();
        drop(analysis);
        self.keep_solved(tables);
        answer
    }
}

/// What a solver keeps of careful play.
struct Advising {
    tables: DungeonTables,
    adviser: Adviser,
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
        if policy.tag() == Some(&Heuristic::Careful) {
            let command =
                solver.advising(self.dungeon(), |tables, adviser| adviser.advise(&tables, &game.state))?;
            return Ok(command.and_then(|command| game.command_for(command)));
        }
        solver.ask_tables(self.dungeon(), |tables| Following::new(&policy, tables).choose(game, dice))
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

    fn careful_games(&self, solver: &mut DungeonSolver, run: Run) -> Result<Option<Tally>, SolveError> {
        let policy = solver.policy.clone();
        let is_careful = policy.tag() == Some(&Heuristic::Careful);
        let Some(game) = self.game().filter(|game| is_careful && game.status() == Status::Playing) else {
            return Ok(None);
        };
        solver.advising(self.dungeon(), |tables, adviser| {
            adviser.advise(&tables, &game.state)?;
            DungeonPlayer::on_course(tables, game, policy, adviser.course()).play(run, None).map(Some)
        })
    }

    fn player(&self, mut solver: DungeonSolver) -> Result<Arc<dyn Player<DungeonGame, Command>>, SolveError> {
        solver.check_avoiding(self.dungeon())?;
        let tables = solver.take_tables(self.dungeon());
        Ok(Arc::new(DungeonPlayer::new(tables, self.game().cloned(), solver.policy)?))
    }
}
