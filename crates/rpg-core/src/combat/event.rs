//! What happens in a fight, and the lines that tell it.

use alloc::string::String;
use core::fmt;

use super::condition_event::Course;
use super::note::Note;
use crate::game::Unread;
use crate::monster::Name;

/// Something that happened in a fight. Damage is as rolled, not cut to the health left.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "type", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Event {
    /// The hero's blow landed.
    Dealt {
        /// The monster's name.
        monster: Name,
        /// The damage, after defense.
        damage: u32,
    },
    /// The hero's blow dealt nothing.
    Dodged {
        /// The monster's name.
        monster: Name,
    },
    /// The hero spent a heal.
    Healed {
        /// The health regained.
        health: u32,
    },
    /// The monster's blow landed.
    Received {
        /// The monster's name.
        monster: Name,
        /// The damage, after defense.
        damage: u32,
        /// Whether the blow was [critical](crate::monster::Strike::critical).
        critical: bool,
    },
    /// The monster's move dealt nothing.
    Missed {
        /// The monster's name.
        monster: Name,
    },
    /// The monster healed itself, or regenerated.
    Recovered {
        /// The monster's name.
        monster: Name,
        /// The health regained.
        health: u32,
    },
    /// The monster fell.
    Defeated {
        /// The monster's name.
        monster: Name,
    },
    /// The hero fell.
    Vanquished {
        /// The monster's name.
        monster: Name,
    },
    /// The hero used a skill or an item. What it came to follows.
    #[non_exhaustive]
    Used {
        /// The move's name.
        name: String,
        /// The move's own sentence, which may be empty.
        text: String,
        /// What it adds to the hero's defense for this round.
        block: u32,
    },
    /// The hero's move did not land.
    #[non_exhaustive]
    Fumbled {
        /// The monster's name.
        monster: Name,
    },
    /// The hero's blow, which is told next, was critical.
    Critical,
    /// The hero's move healed them.
    #[non_exhaustive]
    Regained {
        /// The health regained.
        health: u32,
    },
    /// The hero turned to run. The monster's move follows.
    #[non_exhaustive]
    Fleeing {
        /// The monster's name.
        monster: Name,
    },
    /// The monster made a move that has a name or a text. What it came to follows.
    #[non_exhaustive]
    Performed {
        /// The monster's name.
        monster: Name,
        /// The move's name.
        name: String,
        /// The move's own sentence, which may be empty.
        text: String,
    },
    /// The monster will make this move next.
    #[non_exhaustive]
    Announced {
        /// The monster's name.
        monster: Name,
        /// The move's name.
        name: String,
    },
    /// The monster's poison rose.
    #[non_exhaustive]
    MonsterPoisoned {
        /// The monster's name.
        monster: Name,
        /// The poison now.
        poison: u32,
    },
    /// The hero's poison rose.
    #[non_exhaustive]
    HeroPoisoned {
        /// The poison now.
        poison: u32,
    },
    /// The monster loses its move in this round.
    #[non_exhaustive]
    MonsterStunned {
        /// The monster's name.
        monster: Name,
    },
    /// The hero is stunned, so the monster moves again.
    HeroStunned,
    /// Poison hurt the monster.
    #[non_exhaustive]
    MonsterSickened {
        /// The monster's name.
        monster: Name,
        /// The damage, not cut to the health left.
        damage: u32,
    },
    /// Poison hurt the hero.
    #[non_exhaustive]
    HeroSickened {
        /// The damage, not cut to the health left.
        damage: u32,
    },
    /// The hero dodged the monster's blow.
    #[non_exhaustive]
    Evaded {
        /// The monster's name.
        monster: Name,
    },
    /// In a pack, a fallen monster was revived.
    #[non_exhaustive]
    Raised {
        /// Its name.
        monster: Name,
        /// Its health now.
        health: u32,
    },
    /// Something came of a [`Condition`](crate::monster::Condition).
    #[non_exhaustive]
    Condition {
        /// The name of the monster that has it; `None` for the hero.
        monster: Option<Name>,
        /// Its name.
        condition: String,
        /// What came of it.
        #[cfg_attr(feature = "serde", serde(flatten))]
        course: Course,
    },
    /// Something came of the tabletop's rules.
    #[non_exhaustive]
    Note {
        /// The name of the monster that it is of; `None` for the hero.
        monster: Option<Name>,
        /// What it was.
        #[cfg_attr(feature = "serde", serde(flatten))]
        note: Note,
    },
    /// A blow was missed or dodged, and still deals half, which is told next.
    #[non_exhaustive]
    #[cfg_attr(feature = "serde", serde(untagged))]
    Halved {
        /// The `type` that it is serialised under, which is that of the miss or the dodge.
        r#type: &'static str,
        /// The monster's name.
        monster: Name,
        /// Whether the blow was the hero's.
        #[cfg_attr(feature = "serde", serde(skip))]
        by_hero: bool,
    },
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dealt { monster, damage } => write!(f, "You hit {} for {damage}.", monster.the()),
            Self::Dodged { monster } => write!(f, "{} dodges your blow.", monster.first()),
            Self::Healed { health } => write!(f, "You bind your wounds and regain {health} HP."),
            Self::Received { monster, damage, critical } => {
                let warning = if *critical { "A critical blow! " } else { "" };
                write!(f, "{warning}{} hits you for {damage}.", monster.first())
            }
            Self::Missed { monster } => write!(f, "{} misses you.", monster.first()),
            Self::Recovered { monster, health } => write!(f, "{} regains {health} HP.", monster.first()),
            Self::Defeated { monster } => write!(f, "You have defeated {}!", monster.the()),
            Self::Vanquished { monster } => write!(f, "You have been vanquished by {}.", monster.the()),
            Self::Used { name, text, block } => {
                if text.is_empty() { write!(f, "You use {name}.") } else { f.write_str(text) }?;
                if *block == 0 {
                    Ok(())
                } else {
                    write!(f, "\nYour defense is up by {block} for this round.")
                }
            }
            Self::Performed { text, .. } if !text.is_empty() => f.write_str(text),
            Self::Fumbled { monster } => write!(f, "You miss {}.", monster.the()),
            Self::Halved { monster, by_hero: true, .. } => write!(f, "{} takes only half.", monster.first()),
            Self::Halved { .. } => f.write_str("You take only half."),
            Self::Condition { monster, condition, course } => course.tell(f, monster.as_ref(), condition),
            Self::Note { monster, note } => note.tell(f, monster.as_ref()),
            Self::Critical => f.write_str("A critical blow!"),
            Self::Regained { health } => write!(f, "You regain {health} HP."),
            Self::Fleeing { monster } => write!(f, "You turn and run from {}.", monster.the()),
            Self::Performed { monster, name, .. } => write!(f, "{} uses {name}.", monster.first()),
            Self::Announced { monster, name } => write!(f, "{} prepares {name}!", monster.first()),
            Self::MonsterPoisoned { monster, poison } => {
                write!(f, "{} is poisoned ({poison}).", monster.first())
            }
            Self::HeroPoisoned { poison } => write!(f, "You are poisoned ({poison})."),
            Self::MonsterStunned { monster } => write!(f, "{} is stunned.", monster.first()),
            Self::Evaded { monster } => write!(f, "You dodge {}.", monster.the()),
            Self::Raised { monster, health } => {
                write!(f, "{} rises again, with {health} HP.", monster.first())
            }
            Self::HeroStunned => f.write_str("You are stunned!"),
            Self::MonsterSickened { monster, damage } => {
                write!(f, "Poison costs {} {damage} HP.", monster.the())
            }
            Self::HeroSickened { damage } => write!(f, "Poison costs you {damage} HP."),
        }
    }
}

impl From<Event> for Unread {
    fn from(_: Event) -> Self {
        Self
    }
}
