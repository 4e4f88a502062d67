//! What tuning needs to know of a dungeon or an encounter.

use alloc::vec::Vec;

use super::solvable::Solvable;
use super::solver::Solver;
use crate::combat::Hero;
use crate::dungeon::odds::best_possible_hero;
use crate::dungeon::{Dungeon, DungeonBuilder, Room};
use crate::encounter::Encounter;
use crate::monster::{Foe, Move, Stats};
use crate::solve::{Odds, SolveError};

/// What [`Solver::tune`] can be given: a [`Dungeon`] or an [`Encounter`]. It is sealed.
#[allow(private_bounds, reason = "this is what seals it")]
pub trait Tunable: Solvable + Subject {}

impl Tunable for Dungeon {}
impl Tunable for Encounter {}

type SolverOf<T> = Solver<<T as Solvable>::State, <T as Solvable>::Action>;

pub(crate) trait Subject: Solvable + Sized {
    fn every_foe(&self) -> impl Iterator<Item = &Foe>;
    /// With foes that are still valid.
    fn with_foes(&self, change: impl Fn(Foe) -> Foe) -> Self;
    /// Each entry of like foes, with its count.
    fn entries(&self) -> Vec<(&Foe, usize)>;
    /// With the count that a function gives each entry, in that order. `None` if that is too many.
    fn with_counts(&self, count: impl FnMut(&Foe, usize) -> usize) -> Option<Self>;
    /// Each hero at their strongest, with their moves.
    fn heroes(&self) -> impl Iterator<Item = (&Hero, Stats, &[Move])>;

    /// The solver for a hero who never meets some foes. `None` if that cannot be.
    fn avoiding(&self, _: SolverOf<Self>, _is_avoided: impl Fn(&Foe) -> bool) -> Option<SolverOf<Self>> {
        None
    }

    /// Whether no game at all is lost, given odds that are certain but for rounding.
    fn is_certain(&self, _: &mut SolverOf<Self>, odds: Odds) -> Result<bool, SolveError> {
        Ok(odds.risk() == 0.0)
    }
}

impl Subject for Dungeon {
    fn every_foe(&self) -> impl Iterator<Item = &Foe> {
        self.rooms().iter().flat_map(Room::monsters)
    }

    fn with_foes(&self, change: impl Fn(Foe) -> Foe) -> Self {
        let builder = DungeonBuilder { is_trusted: true, ..self.to_builder() };
        builder.map_rooms(|room| room.map_monsters(&change)).build().expect("the foes are valid")
    }

    fn entries(&self) -> Vec<(&Foe, usize)> {
        let rooms = self.rooms().iter();
        rooms
            .flat_map(|room| {
                room.monster_entries().into_iter().map(|(at, count)| (&room.monsters()[at], count))
            })
            .collect()
    }

    fn with_counts(&self, mut count: impl FnMut(&Foe, usize) -> usize) -> Option<Self> {
        self.to_builder().map_rooms(|room| room.with_counts(&mut count)).build().ok()
    }

    fn heroes(&self) -> impl Iterator<Item = (&Hero, Stats, &[Move])> {
        [(self.hero(), best_possible_hero(self), &self.0.moves[..])].into_iter()
    }

    fn avoiding(&self, solver: SolverOf<Self>, is_avoided: impl Fn(&Foe) -> bool) -> Option<SolverOf<Self>> {
        let has_one = |room: &Room| room.monsters().iter().any(&is_avoided);
        let lairs = self.rooms().iter().filter(|room| has_one(room)).map(Room::id);
        let can_avoid = solver.policy.seeks_best()
            && !has_one(self.start_room())
            && !(self.has_goal() && has_one(self.goal_room()));
        solver.avoiding(self, lairs).ok().filter(|_| can_avoid)
    }

    /// Only following the games shows it.
    fn is_certain(&self, solver: &mut SolverOf<Self>, odds: Odds) -> Result<bool, SolveError> {
        if !solver.policy.is_best() {
            return Ok(odds.risk() == 0.0);
        }
        Ok(solver.report(self)?.rooms.iter().all(|room| room.lost == 0.0))
    }
}

impl Subject for Encounter {
    fn every_foe(&self) -> impl Iterator<Item = &Foe> {
        self.foes().iter()
    }

    fn with_foes(&self, change: impl Fn(Foe) -> Foe) -> Self {
        Self::with_foes(self, change)
    }

    fn entries(&self) -> Vec<(&Foe, usize)> {
        self.foe_entries().collect()
    }

    fn with_counts(&self, count: impl FnMut(&Foe, usize) -> usize) -> Option<Self> {
        Self::with_counts(self, count)
    }

    fn heroes(&self) -> impl Iterator<Item = (&Hero, Stats, &[Move])> {
        self.party().iter().enumerate().map(|(at, hero)| (hero, *hero.stats(), self.sides().moves(at)))
    }
}
