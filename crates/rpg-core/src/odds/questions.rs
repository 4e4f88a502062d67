//! The exact questions: those that can be asked of any of our games, and then those of one.

use alloc::vec::Vec;

use super::solvable::{Solvable, ToStart};
use super::solver::Solver;
use crate::combat::{Method, Tables};
use crate::dungeon::odds::DungeonReport;
use crate::dungeon::{self, Dungeon, DungeonGame, UnknownRoom};
use crate::encounter::odds::{EncounterTables, Outlook};
use crate::encounter::{self, EncounterGame};
use crate::solve::{ActionValue, Distribution, Odds, SolveError};

#[allow(private_bounds, reason = "as for the type")]
impl<S: Method<Action = A>, A> Solver<S, A> {
    /// The chance of winning from here: the fight, the encounter, the whole arena or the whole dungeon.
    ///
    /// With best play in a dungeon, a game with no win left counts as lost, though it may never end.
    pub fn odds(&mut self, game: &impl Solvable<State = S, Action = A>) -> Result<Odds, SolveError> {
        let start = game.to_start();
        self.ask(&start, |tables| tables.odds(&start))
    }

    /// The odds of taking each action once and following the policy after it, best first. Empty if the game is over,
    /// or has yet to roll its opening.
    pub fn actions(
        &mut self,
        game: &impl Solvable<State = S, Action = A>,
    ) -> Result<Vec<ActionValue<A>>, SolveError> {
        let start = game.to_start();
        start.playing().map_or(Ok(Vec::new()), |game| self.ask(&start, |tables| tables.actions(game)))
    }

    /// The expected number of rounds from here to the end. In a dungeon every command counts as one, and best play
    /// stops where no win is left.
    pub fn rounds(&mut self, game: &impl Solvable<State = S, Action = A>) -> Result<f64, SolveError> {
        let start = game.to_start();
        self.ask(&start, |tables| tables.rounds(&start))
    }

    /// The hero's health at the end of the fight or the dungeon, with 0 for a fall. A party's is added up.
    ///
    /// In an arena that is the fight in hand, or else the next, and it also ends when the hero runs.
    pub fn health_left(
        &mut self,
        game: &impl Solvable<State = S, Action = A>,
    ) -> Result<Distribution, SolveError> {
        let start = game.to_start();
        self.ask(&start, |tables| tables.health_left(&start))
    }
}

impl Solver<DungeonGame, dungeon::Command> {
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
        let tables = self.tables(&dungeon.to_start().state);
        rooms.into_iter().try_for_each(|room| tables.best.avoid(room))?;
        Ok(Self { player: None, too_large: None, ..self })
    }

    /// Where best play goes in a dungeon, and where it is lost. A solver with another policy refuses this.
    pub fn report(&mut self, dungeon: &Dungeon) -> Result<DungeonReport, SolveError> {
        if !self.policy.is_best() {
            return Err(SolveError::Unsupported("a report is of best play; for another policy, simulate it"));
        }
        self.ask(&dungeon.to_start(), |tables| tables.best.report())
    }
}

impl Solver<EncounterGame, encounter::Command> {
    /// The chance of winning an encounter with no member ever falling. Best play then plays for that.
    pub fn flawless(&mut self, start: &impl Solvable<State = EncounterGame>) -> Result<Odds, SolveError> {
        let start = start.to_start();
        // Its tables take the place of any others, so that both need not fit the budget.
        self.take_tables(&start.state);
        let mut tables = EncounterTables::seeking(start.state.encounter(), &self.policy, true);
        let odds = tables.begin(&start, &self.budget).and_then(|()| tables.odds(&start));
        self.cost = tables.last_cost();
        odds.map_err(|error| self.blaming_budget(error))
    }

    /// How long an encounter lasts, and how each member fares. Of the choices that are within one in a million of the best
    /// chance, best play takes the one that leads to the fewest falls.
    pub fn outlook(&mut self, start: &impl Solvable<State = EncounterGame>) -> Result<Outlook, SolveError> {
        let start = start.to_start();
        self.ask(&start, |tables| tables.outlook(start.game()))
    }
}
