//! A square of the endless grid that rooms are placed on.

use crate::dungeon::model::Direction;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    south: i32,
    east: i32,
}

impl Spot {
    fn unit(direction: Direction) -> Self {
        let sign =
            |ahead: Direction| i32::from(direction == ahead) - i32::from(direction == ahead.opposite());
        Self { south: sign(Direction::South), east: sign(Direction::East) }
    }

    pub fn towards(self, direction: Direction, steps: i32) -> Self {
        let unit = Self::unit(direction);
        Self { south: self.south + steps * unit.south, east: self.east + steps * unit.east }
    }

    /// How far it lies in a direction.
    pub fn along(self, direction: Direction) -> i32 {
        let unit = Self::unit(direction);
        self.south * unit.south + self.east * unit.east
    }

    /// The direction that leads straight to another spot.
    pub fn facing(self, other: Self) -> Option<Direction> {
        Direction::COMPASS.into_iter().find(|&way| {
            let steps = other.along(way) - self.along(way);
            steps > 0 && self.towards(way, steps) == other
        })
    }

    /// The spots strictly between two that are in line.
    pub fn between(self, other: Self) -> impl Iterator<Item = Self> {
        let line =
            move |way| (1..other.along(way) - self.along(way)).map(move |steps| self.towards(way, steps));
        self.facing(other).into_iter().flat_map(line)
    }
}
