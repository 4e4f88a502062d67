//! What happens in an encounter, and the lines that tell it.

use alloc::string::String;
use core::fmt;

use crate::combat::{Course, Happening, Mark, Narrator, Note};
use crate::game::Log;
use crate::monster::Name;

/// A fighter in an event.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Who {
    /// Whether it is of the party.
    pub is_member: bool,
    /// Its place on its side, from 0.
    pub place: u8,
    /// Its name, with a number if that repeats.
    pub label: Name,
}

/// Something that happened in an encounter. Damage is as rolled, not cut to the health left.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "type", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Event {
    /// The foes move first.
    Ambushed,
    /// A fighter made a move that has a name or a text. What it came to follows.
    #[non_exhaustive]
    Used {
        /// Who moved.
        by: Who,
        /// The move's name.
        name: String,
        /// The move's own sentence, which may be empty.
        text: String,
        /// What it adds to the member's defense for this round.
        block: u32,
    },
    /// A move did not land.
    #[non_exhaustive]
    Missed {
        /// Who moved.
        by: Who,
        /// At whom.
        target: Who,
        /// Whether it still deals half, which is told next.
        #[cfg_attr(feature = "serde", serde(skip))]
        halved: bool,
    },
    /// A blow was dodged.
    #[non_exhaustive]
    Dodged {
        /// Who moved.
        by: Who,
        /// At whom.
        target: Who,
        /// Whether it still deals half, which is told next.
        #[cfg_attr(feature = "serde", serde(skip))]
        halved: bool,
    },
    /// A blow dealt damage: in full, or half after a miss or a dodge.
    #[non_exhaustive]
    Hit {
        /// Who moved.
        by: Who,
        /// At whom.
        target: Who,
        /// The damage, after defense.
        damage: u32,
        /// Whether it was critical, or its d20 was a 20.
        critical: bool,
    },
    /// A fighter was healed, drained a target or regenerated.
    #[non_exhaustive]
    Healed {
        /// Who moved.
        by: Who,
        /// Who gained.
        target: Who,
        /// The health regained.
        health: u32,
    },
    /// A fallen fighter stands again.
    #[non_exhaustive]
    Raised {
        /// Who moved.
        by: Who,
        /// Who was revived.
        target: Who,
        /// Their health now.
        health: u32,
    },
    /// A fighter's health reached 0.
    #[non_exhaustive]
    Fell {
        /// Whose.
        target: Who,
    },
    /// A fighter's poison rose.
    #[non_exhaustive]
    Poisoned {
        /// Whose.
        target: Who,
        /// The poison now.
        poison: u32,
    },
    /// Poison hurt a fighter.
    #[non_exhaustive]
    Sickened {
        /// Whom.
        target: Who,
        /// The damage.
        damage: u32,
    },
    /// A fighter will lose its next turn.
    #[non_exhaustive]
    Stunned {
        /// Who.
        target: Who,
    },
    /// A stunned fighter lost its turn.
    #[non_exhaustive]
    LostTurn {
        /// Who.
        target: Who,
    },
    /// Something came of a [`Condition`](crate::monster::Condition).
    #[non_exhaustive]
    Condition {
        /// Who has it.
        target: Who,
        /// Its name.
        condition: String,
        /// What came of it.
        #[cfg_attr(feature = "serde", serde(flatten))]
        course: Course,
    },
    /// Something came of the tabletop's rules.
    #[non_exhaustive]
    Note {
        /// Whom it is of.
        target: Who,
        /// What it was.
        #[cfg_attr(feature = "serde", serde(flatten))]
        note: Note,
    },
    /// A foe will make this move next.
    #[non_exhaustive]
    Announced {
        /// Who moved.
        by: Who,
        /// The move's name.
        name: String,
    },
    /// The last foe has fallen.
    #[non_exhaustive]
    Won {
        /// The encounter's own words.
        message: String,
        /// Whether no member ever fell.
        flawless: bool,
    },
    /// The last member has fallen.
    #[non_exhaustive]
    Lost {
        /// The encounter's own words, which may be empty.
        message: String,
    },
}

/// Words what the engine reports.
pub(super) struct Reporter<'a> {
    pub members: usize,
    /// Of every fighter, the party first.
    pub labels: &'a [Name],
    pub log: &'a mut Log<Event>,
}

impl Narrator for Reporter<'_> {
    #[inline]
    fn listens(&self) -> bool {
        true
    }

    #[inline(always)]
    fn tell(&mut self, happening: Happening<'_>) {
        let Self { members, labels, ref mut log } = *self;
        let who = |at: usize| Who {
            is_member: at < members,
            place: at.checked_sub(members).unwrap_or(at) as u8,
            label: labels[at].clone(),
        };
        match happening {
            Happening::Used { by, name, text, block } => {
                log.push(|| Event::Used { by: who(by), name: name.into(), text: text.into(), block });
            }
            Happening::Missed { by, at, is_halved } => {
                log.push(|| Event::Missed { by: who(by), target: who(at), halved: is_halved });
            }
            Happening::Dodged { by, at, is_halved } => {
                log.push(|| Event::Dodged { by: who(by), target: who(at), halved: is_halved });
            }
            Happening::Hit { by, at, damage, is_critical } => {
                log.push(|| Event::Hit { by: who(by), target: who(at), damage, critical: is_critical });
            }
            Happening::Bandaged { by, health } => {
                log.push(|| Event::Healed { by: who(by), target: who(by), health })
            }
            Happening::Healed { by, at, health } => {
                log.push(|| Event::Healed { by: who(by), target: who(at), health })
            }
            Happening::Raised { by, at, health } => {
                log.push(|| Event::Raised { by: who(by), target: who(at), health })
            }
            Happening::Fell { at, .. } => log.push(|| Event::Fell { target: who(at) }),
            Happening::Marked { at, mark: Mark::Poison, level } => {
                log.push(|| Event::Poisoned { target: who(at), poison: level });
            }
            Happening::Hurt { at, mark: Mark::Poison, damage } => {
                log.push(|| Event::Sickened { target: who(at), damage })
            }
            Happening::Marked { at, mark: Mark::Stun, .. } => log.push(|| Event::Stunned { target: who(at) }),
            Happening::LostTurn { at, mark: Mark::Stun } => log.push(|| Event::LostTurn { target: who(at) }),
            Happening::Announced { by, name } => {
                log.push(|| Event::Announced { by: who(by), name: name.into() })
            }
            Happening::Noted { at, note } => log.push(|| Event::Note { target: who(at), note: note.clone() }),
            _ => {
                if let Some((at, condition, course)) = Course::of(happening) {
                    log.push(|| Event::Condition { target: who(at), condition, course });
                }
            }
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = |who: &Who| who.label.first();
        match self {
            Self::Ambushed => f.write_str("It is an ambush! The foes move first."),
            Self::Used { by, name, text, block } => {
                if text.is_empty() { write!(f, "{} uses {name}.", first(by)) } else { f.write_str(text) }?;
                if *block == 0 { Ok(()) } else { write!(f, " Defense is up by {block} for this round.") }
            }
            Self::Missed { target, halved: true, .. } | Self::Dodged { target, halved: true, .. } => {
                write!(f, "{} takes only half.", first(target))
            }
            Self::Missed { by, target, .. } => write!(f, "{} misses {}.", first(by), target.label.the()),
            Self::Dodged { by, target, .. } => write!(f, "{} dodges {}.", first(target), by.label.the()),
            Self::Hit { by, target, damage, critical } => {
                let warning = if *critical { "A critical blow! " } else { "" };
                write!(f, "{warning}{} hits {} for {damage}.", first(by), target.label.the())
            }
            Self::Healed { target, health, .. } => write!(f, "{} regains {health} HP.", first(target)),
            Self::Raised { target, health, .. } => {
                write!(f, "{} stands again, with {health} HP.", first(target))
            }
            Self::Fell { target } => write!(f, "{} falls!", first(target)),
            Self::Poisoned { target, poison } => write!(f, "{} is poisoned ({poison}).", first(target)),
            Self::Sickened { target, damage } => {
                write!(f, "Poison costs {} {damage} HP.", target.label.the())
            }
            Self::Stunned { target } => write!(f, "{} is stunned.", first(target)),
            Self::LostTurn { target } => write!(f, "{} loses a turn.", first(target)),
            Self::Condition { target, condition, course } => course.tell(f, Some(&target.label), condition),
            Self::Note { target, note } => note.tell(f, Some(&target.label)),
            Self::Announced { by, name } => write!(f, "{} prepares {name}!", first(by)),
            Self::Won { message, .. } => f.write_str(message),
            Self::Lost { message } if message.is_empty() => f.write_str("Game Over"),
            Self::Lost { message } => write!(f, "{message}\n\nGame Over"),
        }
    }
}
