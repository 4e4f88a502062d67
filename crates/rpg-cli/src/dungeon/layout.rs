//! Laying the rooms seen so far on flat grids.
//!
//! Exits need not agree with a plane: three rooms can form a ring to the north. A room that does not fit, or that
//! would make a sheet too wide to show, begins a new sheet.

use std::collections::{BTreeMap, HashSet, VecDeque};

use rpg_core::dungeon::{Direction, DungeonGame, Room};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub row: i32,
    pub column: i32,
}

impl Spot {
    pub fn towards(self, direction: Direction) -> Self {
        match direction {
            Direction::North => Self { row: self.row - 1, ..self },
            Direction::South => Self { row: self.row + 1, ..self },
            Direction::East => Self { column: self.column + 1, ..self },
            Direction::West => Self { column: self.column - 1, ..self },
        }
    }
}

pub type Sheet<'a> = BTreeMap<Spot, &'a Room>;

/// Every room seen, once, on sheets at most `columns` rooms wide. The hero is on the first.
pub fn sheets(game: &DungeonGame, columns: i32) -> Vec<Sheet<'_>> {
    let mut placed = HashSet::new();
    let mut waiting = VecDeque::from([game.room()]);
    let mut sheets = Vec::new();
    // No known exit need lead back to a room that was left by a one-way exit.
    let mut seen = game.seen();
    while let Some(first) = waiting.pop_front().or_else(|| seen.next()) {
        if !placed.insert(first.id()) {
            continue;
        }
        let mut sheet = Sheet::from([(Spot::default(), first)]);
        let (mut left, mut right) = (0, 0);
        let mut open = VecDeque::from([Spot::default()]);
        while let Some(spot) = open.pop_front() {
            for exit in game.exits_of(sheet[&spot]).filter(|exit| game.has_seen(exit.to())) {
                let Some(room) = game.dungeon().room(exit.to()) else { continue };
                let next = spot.towards(exit.direction());
                if sheet.contains_key(&next) || right.max(next.column) - left.min(next.column) >= columns {
                    waiting.push_back(room);
                } else if placed.insert(room.id()) {
                    (left, right) = (left.min(next.column), right.max(next.column));
                    sheet.insert(next, room);
                    open.push_back(next);
                }
            }
        }
        sheets.push(sheet);
    }
    sheets
}
