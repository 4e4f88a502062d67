//! What goes into a fight.

use alloc::format;
use core::fmt;
use core::str::FromStr;

use crate::ParseCommandError;

/// What the hero does in a round. The monster then strikes back, if it is still alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Strike one blow.
    Attack,
    /// Spend a heal to regain up to 50 health.
    Heal,
    /// Use the skill or item at this place in [`Fight::moves`](super::Fight::moves), from 0. `Use(0)` is written
    /// `use #1`.
    Use(usize),
}

impl Action {
    /// Attack, heal, and then each move.
    #[inline]
    pub(crate) fn nth(place: usize) -> Self {
        match place {
            0 => Self::Attack,
            1 => Self::Heal,
            _ => Self::Use(place - 2),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Attack => f.pad("attack"),
            Self::Heal => f.pad("heal"),
            Self::Use(place) => f.pad(&format!("use #{}", place as u128 + 1)),
        }
    }
}

/// Reads `attack` or `1`, `heal` or `2`, and `use #1` or `use 1`, in any letter case.
impl FromStr for Action {
    type Err = ParseCommandError;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let place = |number: &str| number.trim_start_matches('#').parse::<u32>().ok()?.checked_sub(1);
        match crate::text::fold(line).as_str() {
            "attack" | "1" => Ok(Self::Attack),
            "heal" | "2" => Ok(Self::Heal),
            words if words.split(' ').next() == Some("use") => {
                place(words["use".len()..].trim_start()).map(|place| Self::Use(place as usize)).ok_or_else(
                    || ParseCommandError::new("Give the number of a skill or an item, as in `use 1`."),
                )
            }
            _ => Err(ParseCommandError::unknown(line, &["attack", "heal"])),
        }
    }
}

/// Why a fight did not accept an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// One side has fallen.
    #[error("The fight is over.")]
    Over,
    /// Every heal has been spent.
    #[error("You have no heals left.")]
    NoHeals,
    /// A heal would restore nothing.
    #[error("You are already at full health.")]
    FullHealth,
    /// The hero has no move at that place.
    #[error("You have no such skill or item.")]
    NoSuchMove,
    /// The move's uses have all been spent.
    #[error("You have no uses of that left.")]
    NoUses,
}
