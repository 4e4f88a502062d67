//! What best play, or past the budget careful play, makes of a dungeon, to be drawn over its picture.

use crate::odds::{DungeonOdds, RoomRow, WinChance};

#[derive(Clone, Debug)]
pub struct Overlay {
    pub(super) win: WinChance,
    /// Room ids in the order walked, with repeats. Empty for an estimate.
    pub(super) route: Vec<String>,
    /// In the order of `Dungeon::rooms`.
    pub(super) rooms: Vec<RoomFigures>,
}

impl Overlay {
    /// `None` if the odds have no table by room.
    pub fn of(odds: &DungeonOdds) -> Option<Self> {
        let route = odds.route.clone().unwrap_or_default();
        Some(Self::new(odds.chance()?, route, odds.rooms.as_ref()?))
    }

    pub fn new(win: WinChance, route: Vec<String>, rooms: &[RoomRow]) -> Self {
        // A sum of many chances is a hair under 1 where it is certain.
        let whole = |share: f64| if share >= 1.0 - 1e-12 { 1.0 } else { share };
        let figures = |room: &RoomRow| RoomFigures { visit: room.visit, lost: whole(room.lost) };
        Self { win, route, rooms: rooms.iter().map(figures).collect() }
    }
}

/// Both are shares of all games.
#[derive(Clone, Copy, Debug)]
pub struct RoomFigures {
    pub(super) visit: f64,
    pub(super) lost: f64,
}
