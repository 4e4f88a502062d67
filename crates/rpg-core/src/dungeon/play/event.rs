//! What happens in a dungeon, and the lines that tell it.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use crate::combat;
use crate::dungeon::model::{Direction, Item, Value};
use crate::monster::Name;
use crate::text::{amount, bare};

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
    /// The hero stands alive in the goal room, with no monster left in it, or has come to an ending that wins.
    Won {
        /// The ending's text, or else the dungeon's victory message.
        message: String,
    },
    /// The hero's health is 0, or they have come to an ending that does not win.
    Lost,
    /// The dungeon's own words: for a room's effect, which is told next, for an outcome, or for a defeat.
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
    /// In a story, the description of the room as the hero comes in, before its events can change it.
    #[non_exhaustive]
    Described {
        /// The words.
        message: String,
    },
    /// The player made a choice.
    #[non_exhaustive]
    Chose {
        /// Its label.
        label: String,
    },
    /// A choice's test was left to chance.
    #[non_exhaustive]
    Tested {
        /// The comparison as it was written; `None` for a plain chance.
        test: Option<String>,
        /// The total of each roll in it.
        rolls: Vec<u32>,
        /// Whether it passed.
        passed: bool,
    },
    /// A variable that is shown has changed.
    #[non_exhaustive]
    Changed {
        /// Its name.
        variable: String,
        /// What it was.
        before: Value,
        /// What it is.
        value: Value,
    },
    /// An outcome gave the hero an item, and they have its boosts.
    #[non_exhaustive]
    Received {
        /// The item.
        item: Item,
    },
    /// An outcome took an item from the hero, with its boosts.
    #[non_exhaustive]
    Surrendered {
        /// The item.
        item: Item,
    },
    /// A monster left, and dropped nothing.
    #[non_exhaustive]
    Dismissed {
        /// Its name.
        monster: Name,
    },
    /// An outcome healed the hero.
    #[non_exhaustive]
    Soothed {
        /// The health regained.
        health: u32,
    },
    /// An outcome hurt the hero.
    #[non_exhaustive]
    Harmed {
        /// The damage, not cut to the health left.
        damage: u32,
    },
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
            Self::Won { message } | Self::Narrated { message } | Self::Described { message } => {
                f.write_str(message)
            }
            Self::Lost => f.write_str("Game Over"),
            Self::Dropped { monster, item } => {
                write!(f, "{} drops something: {}.", monster.first(), item.name())
            }
            Self::Discovered { direction, name: None } => {
                write!(f, "You find a secret exit {} {direction}.", direction.preposition())
            }
            Self::Discovered { name: Some(name), .. } => write!(f, "You find a secret exit: {name}."),
            Self::FoundNothing => f.write_str("You search, and find nothing new."),
            Self::Chose { label } => write!(f, "You choose: {label}"),
            Self::Tested { test: None, passed: true, .. } => f.write_str("Luck is with you."),
            Self::Tested { test: None, .. } => f.write_str("Luck is against you."),
            Self::Tested { test: Some(test), rolls, passed } => {
                let rolls = Vec::from_iter(rolls.iter().map(u32::to_string)).join(" and ");
                write!(f, "You roll {rolls}, for {test}: {}.", if *passed { "success" } else { "failure" })
            }
            Self::Changed { variable, before, value } => {
                match (variable.replace('_', " "), *before, *value) {
                    (_, Value::Counter(before), Value::Counter(now)) => {
                        let verb = if now > before { "gain" } else { "lose" };
                        write!(f, "You {verb} {}, and have {now}.", amount(now.abs_diff(before), variable))
                    }
                    (name, ..) => write!(f, "Now {name}: {value}."),
                }
            }
            Self::Received { item } => write!(f, "You get the {}.", bare(&item.to_string())),
            Self::Surrendered { item } => write!(f, "You part with the {}.", bare(item.name())),
            Self::Dismissed { monster } => write!(f, "{} leaves.", monster.first()),
            Self::Soothed { health } => write!(f, "You regain {health} HP."),
            Self::Harmed { damage } => write!(f, "You lose {damage} HP."),
            Self::Combat(event) => event.fmt(f),
        }
    }
}
