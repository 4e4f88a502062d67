//! What goes into a fight.

use alloc::format;
use core::fmt;
use core::str::FromStr;

use crate::ParseCommandError;
use crate::monster::Move;

/// The health that one heal restores.
pub(crate) const HEAL: u32 = 50;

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
    /// Spend an escape to leave. Only a dungeon has somewhere to flee to.
    Flee,
    /// End a turn with something unspent. Only a battle by the tabletop's rules has turns of several moves.
    End,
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

    /// The reverse of [`nth`](Self::nth).
    #[inline]
    pub(crate) fn place(self) -> Option<usize> {
        match self {
            Self::Attack => Some(0),
            Self::Heal => Some(1),
            Self::Use(place) => Some(place.saturating_add(2)),
            Self::Flee | Self::End => None,
        }
    }

    /// Whether it is of use only to someone who is hurt.
    #[inline]
    pub(crate) fn needs_a_wound(self, moves: &[Move]) -> bool {
        self.only_heals(moves)
            || matches!(self, Self::Use(place) if moves[place].ally && moves[place].gains.is_none())
    }

    /// Whether it heals and does nothing else.
    #[inline]
    pub(crate) fn only_heals(self, moves: &[Move]) -> bool {
        self == Self::Heal || matches!(self, Self::Use(place) if moves[place].only_heals())
    }

    #[inline]
    pub(crate) fn falls_on_all(self, moves: &[Move]) -> bool {
        matches!(self, Self::Use(place) if moves[place].targets == Move::ALL || (moves[place].ally && moves[place].targets > 1))
    }

    /// Whether it can begin a battle.
    #[inline]
    pub(crate) fn aims(self, moves: &[Move]) -> bool {
        self == Self::Attack || matches!(self, Self::Use(place) if moves[place].aims())
    }

    /// Whether a lone hero may take it, who has so many of it `left` if they are counted.
    #[inline]
    pub(crate) fn check(self, moves: &[Move], left: Option<u32>, is_unhurt: bool) -> Result<(), Refusal> {
        match (self, left) {
            (Self::Use(place), _) if place >= moves.len() => Err(Refusal::NoSuchMove),
            (Self::End, _) => Err(Refusal::NotNow { why: "have no turn to end" }),
            (Self::Heal, Some(0)) => Err(Refusal::NoHeals),
            (Self::Flee, Some(0)) => Err(Refusal::NoEscapes),
            (_, Some(0)) => Err(Refusal::NoUses),
            _ if is_unhurt && self.needs_a_wound(moves) => Err(Refusal::FullHealth),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Attack => f.pad("attack"),
            Self::Heal => f.pad("heal"),
            Self::Use(place) => f.pad(&format!("use #{}", *place as u128 + 1)),
            Self::Flee => f.pad("flee"),
            Self::End => f.pad("end"),
        }
    }
}

/// Reads `attack` or `1`, `heal` or `2`, `use #1` or `use 1`, and `flee`, in any letter case.
impl FromStr for Action {
    type Err = ParseCommandError;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let place = |number: &str| number.trim_start_matches('#').parse::<usize>().ok()?.checked_sub(1);
        match crate::text::fold(line).as_str() {
            "attack" | "1" => Ok(Self::Attack),
            "heal" | "2" => Ok(Self::Heal),
            "flee" => Ok(Self::Flee),
            "end" => Ok(Self::End),
            words if words.split(' ').next() == Some("use") => {
                place(words["use".len()..].trim_start()).map(Self::Use).ok_or_else(|| {
                    ParseCommandError::new("Give the number of a skill or an item, as in `use 1`.")
                })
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
    /// The hero has no escape to spend, as in every fight outside a dungeon.
    #[error("You have no escapes left.")]
    NoEscapes,
    /// By the tabletop's rules, the action cannot be taken now.
    #[error("You {why}.")]
    #[non_exhaustive]
    NotNow {
        /// In words: "have used your action".
        why: &'static str,
    },
}
