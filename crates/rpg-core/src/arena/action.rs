//! The arena's commands.

use core::fmt;
use core::str::FromStr;

use crate::ParseCommandError;

/// What Berserk multiplies the hero's blow by, and the monster's.
pub(super) const BERSERK: [u32; 2] = [3, 2];

/// What the hero does in a round. The monster then strikes, even in the round that kills it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Deal one roll.
    Attack,
    /// Deal one roll tripled, and receive the monster's doubled.
    Berserk,
    /// Spend 1 MP and return to full health.
    Magic,
    /// Leave for the next encounter, with no gold.
    Run,
}

impl Action {
    pub(crate) const ALL: [Self; 4] = [Self::Attack, Self::Berserk, Self::Magic, Self::Run];
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Attack => "attack",
            Self::Berserk => "berserk",
            Self::Magic => "magic",
            Self::Run => "run",
        })
    }
}

/// Reads an action's name or its first letter, in any letter case. The dungeon's words, such as `heal` and `flee`, are
/// read too.
impl FromStr for Action {
    type Err = ParseCommandError;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let read = |words: &str| match words {
            "a" | "attack" | "fight" | "kill" => Some(Self::Attack),
            "b" | "berserk" => Some(Self::Berserk),
            "m" | "magic" | "heal" => Some(Self::Magic),
            "r" | "run" | "run away" | "flee" | "escape" => Some(Self::Run),
            _ => None,
        };
        read(&crate::text::fold(line)).ok_or_else(|| {
            ParseCommandError::two_commands(line, crate::game::JOINS, |words| read(words).is_some())
                .unwrap_or_else(|| ParseCommandError::unknown(line, &["attack", "berserk", "magic", "run"]))
        })
    }
}

/// Why the arena did not accept an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The hero or the boss has fallen.
    #[error("The game is over.")]
    Over,
    /// Magic needs 1 MP.
    #[error("You have no MP left for magic.")]
    NoMagic,
}
