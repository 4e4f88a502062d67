//! What best play makes of a dungeon, to be drawn over its picture.

use rpg_core::dungeon::Dungeon;
use rpg_core::odds::Solver;
use rpg_core::solve::Budget;

use crate::odds::{DungeonOdds, RoomRow};
use crate::watch::Watch;

#[derive(Clone, Debug)]
pub struct Overlay {
    pub(super) win: f64,
    /// Room ids in the order walked, with repeats.
    pub(super) route: Vec<String>,
    /// In the order of `Dungeon::rooms`.
    pub(super) rooms: Vec<RoomFigures>,
}

impl Overlay {
    /// `None` if the dungeon is too large to solve.
    pub fn solve(dungeon: &Dungeon, watch: &dyn Watch) -> Option<Self> {
        Self::of(
            &DungeonOdds::exact(dungeon, Solver::best().with_budget(watch.watching(Budget::default())))
                .ok()?,
        )
    }

    /// `None` unless the odds are exact, and have their table by room.
    pub fn of(odds: &DungeonOdds) -> Option<Self> {
        // A sum of many chances is a hair under 1 where it is certain.
        let whole = |share: f64| if share >= 1.0 - 1e-12 { 1.0 } else { share };
        let figures = |room: &RoomRow| RoomFigures { visit: room.visit, lost: whole(room.lost) };
        let rooms = odds.rooms.as_ref()?.iter().map(figures).collect();
        Some(Self { win: odds.win?, route: odds.route.clone()?, rooms })
    }
}

/// Both are shares of all games.
#[derive(Clone, Copy, Debug)]
pub struct RoomFigures {
    pub(super) visit: f64,
    pub(super) lost: f64,
}
