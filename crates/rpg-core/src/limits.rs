//! The checks that every number and name passes before a game holds it.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::text::{Quoted, blanked, control_in_prose, did_you_mean, is_control};

/// The largest number that any stat may be set to.
pub(crate) const STAT_LIMIT: u32 = 1_000_000;

/// The most like monsters that a file writes as one entry.
pub(crate) const MOST_COUNT: u32 = 100;

/// Why a monster, a fight or an arena cannot be set up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A number is outside its range.
    #[error("{what} must be from {least} to {most}, not {value}")]
    #[non_exhaustive]
    OutOfRange {
        /// Which number, in words.
        what: &'static str,
        /// What it was.
        value: i64,
        /// The least that it may be.
        least: i64,
        /// The most that it may be.
        most: i64,
    },
    /// A name is blank.
    #[error("a name cannot be blank")]
    BlankName,
    /// A name or a description holds a character that a terminal would act on.
    #[error("{} holds the control character U+{:04X}; remove it", Quoted(text), u32::from(*character))]
    #[non_exhaustive]
    ControlCharacter {
        /// The name or description.
        text: String,
        /// The first such character.
        character: char,
    },
    /// An arena has no boss, so it could never be won.
    #[error("an arena needs a boss, whose fall wins the game")]
    NoBoss,
    /// An arena was given a monster that uses the tabletop's rules.
    #[error(
        "{} uses the tabletop's rules, which an arena does not have; put it in an encounter or a dungeon",
        Quoted(name)
    )]
    #[non_exhaustive]
    NotForAnArena {
        /// The monster's name.
        name: String,
    },
    /// A position before any encounter has no monster to set.
    #[error("the hero is not facing a monster")]
    NoMonster,
    /// An arena has no monster of that name or kind.
    #[error(transparent)]
    UnknownKind(#[from] UnknownKind),
    /// A move or a skill is not valid.
    #[error("{}: {why}", if name.is_empty() { "a move".into() } else { format!("the move {}", Quoted(name)) })]
    #[non_exhaustive]
    BadMove {
        /// Its name, which may be empty.
        name: String,
        /// What is wrong, in words.
        why: String,
    },
    /// A fighter's [`Profile`](crate::monster::Profile) is not valid.
    #[error("in `{key}`: {why}")]
    #[non_exhaustive]
    BadProfile {
        /// The key that a file would write it under.
        key: &'static str,
        /// What is wrong, in words.
        why: String,
    },
}

/// A kind of monster that is not known. The message suggests the nearest that is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown kind of monster {}; {advice}", Quoted(kind))]
pub struct UnknownKind {
    kind: String,
    advice: String,
}

impl UnknownKind {
    pub(crate) fn new<'a>(kind: &str, known: impl Iterator<Item = &'a str> + Clone) -> Self {
        let advice = match did_you_mean(kind, known.clone()) {
            Some(nearest) => format!("did you mean {}?", Quoted(nearest)),
            None => format!("the kinds are {}", known.map(blanked).collect::<Vec<_>>().join(", ")),
        };
        Self { kind: kind.to_string(), advice }
    }
}

pub(crate) fn range(what: &'static str, value: i64, least: i64, most: i64) -> Result<(), SetupError> {
    if (least..=most).contains(&value) {
        Ok(())
    } else {
        Err(SetupError::OutOfRange { what, value, least, most })
    }
}

pub(crate) fn stat(what: &'static str, value: u32, least: u32) -> Result<(), SetupError> {
    range(what, value.into(), least.into(), STAT_LIMIT.into())
}

pub(crate) fn bonus(what: &'static str, value: i32) -> Result<(), SetupError> {
    range(what, value.into(), -i64::from(STAT_LIMIT), STAT_LIMIT.into())
}

pub(crate) fn name(text: &str) -> Result<(), SetupError> {
    refuse_control(text, text.chars().find(|&c| is_control(c)))?;
    if text.trim().is_empty() { Err(SetupError::BlankName) } else { Ok(()) }
}

pub(crate) fn prose(text: &str) -> Result<(), SetupError> {
    refuse_control(text, control_in_prose(text))
}

fn refuse_control(text: &str, found: Option<char>) -> Result<(), SetupError> {
    found.map_or(Ok(()), |character| Err(SetupError::ControlCharacter { text: text.into(), character }))
}
