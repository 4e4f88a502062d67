//! What happens in a dungeon, and the lines that tell it.

use alloc::string::{String, ToString};
use core::fmt;

use crate::combat;
use crate::dungeon::model::{Direction, Item};
use crate::monster::Name;
use crate::text::bare;

/// Something that happened in a dungeon.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "type", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Event {
    /// A key opened the way to a room not seen before.
    Unlocked {
        /// The key's name.
        key: String,
    },
    /// The hero is in a room.
    Entered {
        /// The room's id.
        room: String,
        /// The room's name.
        name: String,
    },
    /// The room healed the hero.
    Restored {
        /// The health regained; 0 for a hero who was unhurt.
        health: u32,
    },
    /// The room hurt the hero.
    Hurt {
        /// The damage, not cut to the health left.
        damage: u32,
    },
    /// The room's random loot came up, and lies there to be taken.
    Found {
        /// The item.
        item: Item,
    },
    /// The hero picked up an item, and has its boosts.
    Took {
        /// The item.
        item: Item,
    },
    /// The hero stands alive in the goal room, with no monster left in it.
    Won {
        /// The dungeon's victory message.
        message: String,
    },
    /// The hero's health is 0.
    Lost,
    /// The dungeon's own words: for a room's effect, which is told next, or for a defeat.
    #[non_exhaustive]
    Narrated {
        /// The words.
        message: String,
    },
    /// A monster that fell dropped an item, which lies there to be taken.
    #[non_exhaustive]
    Dropped {
        /// The monster's name.
        monster: Name,
        /// The item.
        item: Item,
    },
    /// A search found a secret exit.
    #[non_exhaustive]
    Discovered {
        /// The side of the room that it is on.
        direction: Direction,
        /// Its own name, if it has one.
        name: Option<String>,
    },
    /// A search found no secret exit that was not known.
    FoundNothing,
    /// A part of a round, or a heal.
    #[cfg_attr(feature = "serde", serde(untagged))]
    Combat(combat::Event),
}

impl From<combat::Event> for Event {
    fn from(event: combat::Event) -> Self {
        Self::Combat(event)
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unlocked { key } => write!(f, "The {} opens the door.", bare(key)),
            Self::Entered { name, .. } => write!(f, "You are in: {name}."),
            Self::Restored { health: 0 } => f.write_str("This place would heal you, but you are unhurt."),
            Self::Restored { health } => write!(f, "This place heals you: you regain {health} HP."),
            Self::Hurt { damage: 0 } => f.write_str("This place could have hurt you, but you are lucky."),
            Self::Hurt { damage } => write!(f, "This place hurts you: you lose {damage} HP."),
            Self::Found { item } => write!(f, "Something catches your eye: {}.", item.name()),
            Self::Took { item } => write!(f, "You take the {}.", bare(&item.to_string())),
            Self::Won { message } | Self::Narrated { message } => f.write_str(message),
            Self::Lost => f.write_str("Game Over"),
            Self::Dropped { monster, item } => {
                write!(f, "{} drops something: {}.", monster.first(), item.name())
            }
            Self::Discovered { direction, name: None } => {
                write!(f, "You find a secret exit {} {direction}.", direction.preposition())
            }
            Self::Discovered { name: Some(name), .. } => write!(f, "You find a secret exit: {name}."),
            Self::FoundNothing => f.write_str("You search, and find nothing new."),
            Self::Combat(event) => event.fmt(f),
        }
    }
}
