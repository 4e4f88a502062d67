//! The six ways out of a room.

use core::fmt;
use core::str::FromStr;

use crate::ParseCommandError;
use crate::text::word_or_initial;

/// The way that an exit leads: through a side of the room, or to another floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum Direction {
    /// Key 1.
    North,
    /// Key 2.
    South,
    /// Key 3.
    East,
    /// Key 4.
    West,
    /// To the floor above. It has no number key.
    Up,
    /// To the floor below. It has no number key.
    Down,
}

impl Direction {
    /// The [compass](Self::COMPASS), and then up and down.
    pub const ALL: [Self; 6] = [Self::North, Self::South, Self::East, Self::West, Self::Up, Self::Down];

    /// The four that stay on one floor, in the order of their keys.
    pub const COMPASS: [Self; 4] = [Self::North, Self::South, Self::East, Self::West];

    pub(crate) const NAMES: [&str; 6] = ["north", "south", "east", "west", "up", "down"];

    /// The way back.
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::North => Self::South,
            Self::South => Self::North,
            Self::East => Self::West,
            Self::West => Self::East,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }

    /// Whether it is up or down.
    pub const fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// What goes between "exit" and the direction's name in a sentence.
    pub(crate) const fn preposition(self) -> &'static str {
        if self.is_vertical() { "leading" } else { "to the" }
    }

    pub(crate) const fn index(self) -> usize {
        self as usize
    }
}

/// Reads a direction's name or its first letter, in any letter case.
impl FromStr for Direction {
    type Err = ParseCommandError;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        word_or_initial(line, &Self::NAMES)
            .map(|at| Self::ALL[at])
            .ok_or_else(|| ParseCommandError::unknown(line, &Self::NAMES))
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[self.index()])
    }
}
