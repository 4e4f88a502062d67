//! What goes into a fight, and what comes out.

use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use crate::ParseCommandError;
use crate::text::bare;

/// What the hero does in a round. The monster then strikes back, if it is still alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Strike one blow.
    Attack,
    /// Spend a heal to regain up to 50 health.
    Heal,
}

impl Action {
    pub(crate) const ALL: [Self; 2] = [Self::Attack, Self::Heal];
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Attack => "attack",
            Self::Heal => "heal",
        })
    }
}

/// Reads `attack` or `1`, and `heal` or `2`, in any letter case.
impl FromStr for Action {
    type Err = ParseCommandError;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        match crate::text::fold(line).as_str() {
            "attack" | "1" => Ok(Self::Attack),
            "heal" | "2" => Ok(Self::Heal),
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
}

/// Something that happened in a fight. Damage is as rolled, not cut to the health left.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "type", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Event {
    /// The hero's blow landed.
    Dealt {
        /// The monster's name.
        monster: String,
        /// The damage, after defense.
        damage: u32,
    },
    /// The hero's blow dealt nothing.
    Dodged {
        /// The monster's name.
        monster: String,
    },
    /// The hero spent a heal.
    Healed {
        /// The health regained.
        health: u32,
    },
    /// The monster's blow landed.
    Received {
        /// The monster's name.
        monster: String,
        /// The damage, after defense.
        damage: u32,
        /// Whether the blow was [critical](crate::monster::Strike::critical).
        critical: bool,
    },
    /// The monster's move dealt nothing.
    Missed {
        /// The monster's name.
        monster: String,
    },
    /// The monster healed itself.
    Recovered {
        /// The monster's name.
        monster: String,
        /// The health regained.
        health: u32,
    },
    /// The monster fell.
    Defeated {
        /// The monster's name.
        monster: String,
    },
    /// The hero fell.
    Vanquished {
        /// The monster's name.
        monster: String,
    },
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dealt { monster, damage } => write!(f, "You hit the {} for {damage}.", bare(monster)),
            Self::Dodged { monster } => write!(f, "The {} dodges your blow.", bare(monster)),
            Self::Healed { health } => write!(f, "You bind your wounds and regain {health} HP."),
            Self::Received { monster, damage, critical } => {
                let warning = if *critical { "A critical blow! " } else { "" };
                write!(f, "{warning}The {} hits you for {damage}.", bare(monster))
            }
            Self::Missed { monster } => write!(f, "The {} misses you.", bare(monster)),
            Self::Recovered { monster, health } => write!(f, "The {} regains {health} HP.", bare(monster)),
            Self::Defeated { monster } => write!(f, "You have defeated the {}!", bare(monster)),
            Self::Vanquished { monster } => write!(f, "You have been vanquished by the {}.", bare(monster)),
        }
    }
}
