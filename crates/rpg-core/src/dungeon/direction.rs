//! The four ways out of a room.

use core::fmt;
use core::str::FromStr;

use crate::ParseCommandError;
use crate::text::word_or_initial;

/// The side of a room that an exit is on.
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
}

impl Direction {
    /// All four, in the order of their keys.
    pub const ALL: [Self; 4] = [Self::North, Self::South, Self::East, Self::West];

    pub(crate) const NAMES: [&str; 4] = ["north", "south", "east", "west"];

    /// The way back.
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::North => Self::South,
            Self::South => Self::North,
            Self::East => Self::West,
            Self::West => Self::East,
        }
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
