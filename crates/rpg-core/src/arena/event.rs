//! What happens in the arena, and the lines that tell it.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::combat;
use crate::monster::Name;

/// How many monsters of one name the hero has defeated.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Kills {
    /// The monster's name.
    pub monster: String,
    /// How many fell.
    pub count: u64,
}

/// Something that happened in the arena. Damage is as rolled, not cut to the health left.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "type", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Event {
    /// A monster appeared.
    Encountered {
        /// Its name.
        monster: Name,
    },
    /// A round of Attack or Berserk.
    Exchanged {
        /// The damage to the monster; 0 if it dodged.
        dealt: u32,
        /// The damage to the hero; 0 if the monster missed.
        received: u32,
    },
    /// A round of Magic.
    Revitalized {
        /// The damage to the hero, after the healing.
        received: u32,
    },
    /// A round of Run.
    RanAway {
        /// The damage of the parting blow.
        received: u32,
    },
    /// The hero survived running away.
    Escaped {
        /// The name of the monster left behind.
        monster: Name,
    },
    /// The monster fell, and the hero did not.
    Defeated {
        /// Its name.
        monster: Name,
    },
    /// The hero took a fallen monster's hoard.
    Looted {
        /// The gold pieces in it.
        gold: u32,
    },
    /// The hero fell, which loses the game.
    Vanquished {
        /// The name of the monster that struck the blow.
        monster: Name,
    },
    /// The boss has fallen. These are the game's statistics.
    Won {
        /// The monsters defeated, in the order of the spawn table.
        kills: Vec<Kills>,
        /// All the gold taken.
        gold: u64,
    },
    /// The rest of a round: healing, poison, or a stun and the blow after it. The classic arena has none.
    #[cfg_attr(feature = "serde", serde(untagged))]
    Combat(combat::Event),
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Encountered { monster } => write!(f, "You encounter {}!", monster.met()),
            Self::Exchanged { dealt, received } => {
                write!(f, "You dished out {dealt} points, and you received {received} points.")
            }
            Self::Revitalized { received } => {
                write!(
                    f,
                    "You feel revitalized!\nYou are healed! But the monster attacks for {received} points."
                )
            }
            Self::RanAway { received } => {
                write!(f, "You run away! But the monster attacks for {received} points.")
            }
            Self::Escaped { monster } => write!(f, "You have run from {}.", monster.the()),
            Self::Defeated { monster } => write!(f, "You have defeated {}!", monster.the()),
            Self::Looted { gold } => write!(f, "You have gained {gold} gold pieces!"),
            Self::Vanquished { monster } => write!(f, "You have been vanquished by {}.", monster.the()),
            Self::Combat(event) => event.fmt(f),
            Self::Won { kills, gold } => {
                for Kills { monster, count } in kills {
                    writeln!(f, "Number {}s defeated: {count}", monster.to_lowercase())?;
                }
                write!(f, "Gold pieces acquired: {gold}")
            }
        }
    }
}

impl From<combat::Event> for Event {
    fn from(event: combat::Event) -> Self {
        Self::Combat(event)
    }
}

impl From<Event> for crate::game::Unread {
    fn from(_: Event) -> Self {
        Self
    }
}
