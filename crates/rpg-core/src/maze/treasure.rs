//! The coloured squares.

use core::fmt;

use super::Cell;
use crate::geometry::Point;

/// A treasure's colour, which sets its worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum Colour {
    /// 100 points.
    Red,
    /// 40 points.
    Green,
    /// 10 points.
    Blue,
}

impl Colour {
    /// All three, from the most valuable.
    pub const ALL: [Self; 3] = [Self::Red, Self::Green, Self::Blue];

    pub(crate) const NAMES: [&str; 3] = ["red", "green", "blue"];

    /// What a treasure of this colour adds to the score.
    pub const fn points(self) -> u32 {
        [100, 40, 10][self as usize]
    }

    /// `R`, `G` or `B`.
    pub const fn letter(self) -> char {
        ['R', 'G', 'B'][self as usize]
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}

/// A 30 × 30 square, which belongs to the cell that holds its centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Treasure {
    corner: Point,
    colour: Colour,
}

impl Treasure {
    const PIXELS: i32 = 30;

    /// A treasure with its top left corner at any point.
    pub const fn new(corner: Point, colour: Colour) -> Self {
        Self { corner, colour }
    }

    /// A treasure in the middle of a cell.
    pub const fn in_cell(cell: Cell, colour: Colour) -> Self {
        let margin = (Cell::PIXELS - Self::PIXELS) / 2;
        Self::new(Point::new(cell.corner().x + margin, cell.corner().y + margin), colour)
    }

    /// Its top left corner, as files give it.
    pub const fn corner(self) -> Point {
        self.corner
    }

    /// Its centre.
    pub const fn centre(self) -> Point {
        let half = Self::PIXELS / 2;
        Point::new(self.corner.x.saturating_add(half), self.corner.y.saturating_add(half))
    }

    /// Its colour.
    pub const fn colour(self) -> Colour {
        self.colour
    }
}
