//! What goes into a fight.

use alloc::format;
use core::fmt;
use core::str::FromStr;

use crate::ParseCommandError;

// A variant for each move, because a field would break `action as usize` in programs that already use it.
macro_rules! actions {
    ($($using:ident)*) => {
        /// What the hero does in a round. The monster then strikes back, if it is still alive.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Action {
            /// Strike one blow.
            Attack,
            /// Spend a heal to regain up to 50 health.
            Heal,
            $(
                /// Use the move with this number, from 1. See [`Action::using`].
                $using,
            )*
        }

        impl Action {
            pub(crate) const ALL: &[Self] = &[Self::Attack, Self::Heal, $(Self::$using),*];
        }
    };
}

actions! {
    Use1 Use2 Use3 Use4 Use5 Use6 Use7 Use8 Use9 Use10 Use11 Use12 Use13 Use14 Use15 Use16
    Use17 Use18 Use19 Use20 Use21 Use22 Use23 Use24 Use25 Use26 Use27 Use28 Use29 Use30 Use31 Use32
    Use33 Use34 Use35 Use36 Use37 Use38 Use39 Use40 Use41 Use42 Use43 Use44 Use45 Use46 Use47 Use48
    Use49 Use50 Use51 Use52 Use53 Use54 Use55 Use56 Use57 Use58 Use59 Use60 Use61 Use62 Use63 Use64
}

impl Action {
    /// Uses the skill or item at this place in [`Fight::moves`](super::Fight::moves), from 0. `using(0)` is `Use1`,
    /// which is written `use #1`. Only the first 64 have an action; a hero has at most 32 skills.
    pub fn using(place: usize) -> Option<Self> {
        Self::ALL[Self::Use1 as usize..].get(place).copied()
    }

    /// The place in [`Fight::moves`](super::Fight::moves) of what this uses, if it uses a skill or an item.
    #[inline]
    pub fn place(self) -> Option<usize> {
        (self as usize).checked_sub(Self::Use1 as usize)
    }

    /// Attack, heal, and then each move.
    #[inline]
    pub(crate) fn nth(place: usize) -> Self {
        Self::ALL[place]
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place() {
            Some(place) => f.pad(&format!("use #{}", place + 1)),
            None if *self == Self::Attack => f.pad("attack"),
            None => f.pad("heal"),
        }
    }
}

/// Reads `attack` or `1`, `heal` or `2`, and `use #1` or `use 1`, in any letter case.
impl FromStr for Action {
    type Err = ParseCommandError;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let place = |number: &str| number.trim_start_matches('#').parse::<usize>().ok()?.checked_sub(1);
        match crate::text::fold(line).as_str() {
            "attack" | "1" => Ok(Self::Attack),
            "heal" | "2" => Ok(Self::Heal),
            words if words.split(' ').next() == Some("use") => {
                place(words["use".len()..].trim_start()).and_then(Self::using).ok_or_else(|| {
                    ParseCommandError::new(
                        "Give the number of a skill or an item, from 1 to 64, as in `use 1`.",
                    )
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
}
