//! What tuning needs to know of a dungeon or an encounter.

use super::method::Solvable;
use super::solver::{HasTables, Solver};
use crate::combat::Hero;
use crate::dungeon::odds::best_possible_hero;
use crate::dungeon::{self, Dungeon, DungeonGame, Room};
use crate::encounter::{self, Encounter, EncounterGame};
use crate::monster::{Foe, Move, Stats};
use crate::solve::{Odds, SolveError};

/// What [`Solver::tune`] can be given: a [`Dungeon`] or an [`Encounter`]. It is sealed.
#[allow(private_bounds, reason = "this is what seals it")]
pub trait Tunable: Solvable + Subject<<Self as Solvable>::State, <Self as Solvable>::Action> {}

impl Tunable for Dungeon {}
impl Tunable for Encounter {}

pub(crate) trait Subject<S: HasTables, A>: Sized {
    fn every_foe(&self) -> impl Iterator<Item = &Foe>;
    /// With foes that are still valid.
    fn with_foes(&self, change: impl Fn(Foe) -> Foe) -> Self;
    /// Each hero at their strongest, with their moves.
    fn heroes(&self) -> impl Iterator<Item = (&Hero, Stats, &[Move])>;
    /// The solver for a hero who never meets some foes. `None` if that cannot be.
    fn avoiding(&self, solver: Solver<S, A>, is_avoided: impl Fn(&Foe) -> bool) -> Option<Solver<S, A>>;
    /// Whether no game at all is lost, given odds that are certain but for rounding.
    fn is_certain(&self, solver: &mut Solver<S, A>, odds: Odds) -> Result<bool, SolveError>;
}

impl Subject<DungeonGame, dungeon::Command> for Dungeon {
    fn every_foe(&self) -> impl Iterator<Item = &Foe> {
        self.rooms().iter().flat_map(Room::monsters)
    }

    fn with_foes(&self, change: impl Fn(Foe) -> Foe) -> Self {
        self.to_builder().map_rooms(|room| room.map_monsters(&change)).build().expect("the foes are valid")
    }

    fn heroes(&self) -> impl Iterator<Item = (&Hero, Stats, &[Move])> {
        [(self.hero(), best_possible_hero(self), &self.0.moves[..])].into_iter()
    }

    fn avoiding(
        &self,
        solver: Solver<DungeonGame, dungeon::Command>,
        is_avoided: impl Fn(&Foe) -> bool,
    ) -> Option<Solver<DungeonGame, dungeon::Command>> {
        let has_one = |room: &Room| room.monsters().iter().any(&is_avoided);
        let lairs = self.rooms().iter().filter(|room| has_one(room)).map(Room::id);
        solver
            .avoiding(self, lairs)
            .ok()
            .filter(|solver| solver.can_avoid() && !has_one(self.start_room()) && !has_one(self.goal_room()))
    }

    /// Only following the games shows it.
    fn is_certain(
        &self,
        solver: &mut Solver<DungeonGame, dungeon::Command>,
        odds: Odds,
    ) -> Result<bool, SolveError> {
        if !solver.policy.is_best() {
            return Ok(odds.risk() == 0.0);
        }
        Ok(solver.report(self)?.rooms.iter().all(|room| room.lost == 0.0))
    }
}

impl Subject<EncounterGame, encounter::Command> for Encounter {
    fn every_foe(&self) -> impl Iterator<Item = &Foe> {
        self.foes().iter()
    }

    fn with_foes(&self, change: impl Fn(Foe) -> Foe) -> Self {
        self.to_builder().map_foes(change).build().expect("the foes are valid")
    }

    fn heroes(&self) -> impl Iterator<Item = (&Hero, Stats, &[Move])> {
        self.party().iter().enumerate().map(|(at, hero)| (hero, *hero.stats(), self.sides().moves(at)))
    }

    fn avoiding(
        &self,
        _: Solver<EncounterGame, encounter::Command>,
        _: impl Fn(&Foe) -> bool,
    ) -> Option<Solver<EncounterGame, encounter::Command>> {
        None
    }

    fn is_certain(
        &self,
        _: &mut Solver<EncounterGame, encounter::Command>,
        odds: Odds,
    ) -> Result<bool, SolveError> {
        Ok(odds.risk() == 0.0)
    }
}
