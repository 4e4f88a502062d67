//! A flat piece of a map.
//!
//! Its grid has a gutter around every room for corridors to bend in: rooms are where row and column are both odd.

use rpg_core::dungeon::Direction;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Spot {
    pub row: i32,
    pub column: i32,
}

impl Spot {
    pub fn towards(self, direction: Direction, steps: i32) -> Self {
        match direction {
            Direction::North => Self { row: self.row - steps, ..self },
            Direction::South => Self { row: self.row + steps, ..self },
            Direction::East => Self { column: self.column + steps, ..self },
            Direction::West => Self { column: self.column - steps, ..self },
            Direction::Up | Direction::Down => self,
        }
    }

    /// The direction that leads straight to another spot.
    pub fn facing(self, other: Self) -> Option<Direction> {
        let steps = self.distance(other);
        Direction::COMPASS.into_iter().find(|&direction| steps > 0 && self.towards(direction, steps) == other)
    }

    pub fn distance(self, other: Self) -> i32 {
        (self.row - other.row).abs() + (self.column - other.column).abs()
    }

    /// The spots strictly between two that are in line.
    pub fn between(self, other: Self) -> impl Iterator<Item = Self> {
        let line =
            move |direction| (1..self.distance(other)).map(move |steps| self.towards(direction, steps));
        self.facing(other).into_iter().flat_map(line)
    }
}

#[derive(Default)]
pub struct Sheet {
    pub rows: i32,
    pub columns: i32,
    pub rooms: Vec<(usize, Spot)>,
    pub corridors: Vec<Corridor>,
    pub stubs: Vec<Stub>,
    /// The lines for choices. The link of each is a place among the graph's jumps.
    pub jumps: Vec<Corridor>,
    /// The jumps with an end here and no line, each with that end.
    pub far_jumps: Vec<(usize, Spot)>,
    /// The exits up and down. The spot of each is its room's own.
    pub stairs: Vec<Stub>,
    /// Which floor it is on, if the map has more than one.
    pub title: Option<String>,
    pub floor: i32,
}

pub struct Corridor {
    pub link: usize,
    /// Every spot from the link's first room to its second, both included.
    pub spots: Vec<Spot>,
}

/// An exit with no line: it leads to a room that is unseen, on another sheet, or out of any corridor's reach.
pub struct Stub {
    pub link: usize,
    pub room: usize,
    pub side: Direction,
    /// Beside the room.
    pub spot: Spot,
}
