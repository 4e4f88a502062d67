//! The checks that every number and name passes before a game holds it.

use alloc::string::String;

use super::Hero;
use crate::monster::{Foe, Stats, UnknownKind};
use crate::text::{Quoted, control_in_prose, is_control};

/// Why a fight or an arena cannot be set up.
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
    /// A position before any encounter has no monster to set.
    #[error("the hero is not facing a monster")]
    NoMonster,
    /// An arena has no monster of that name or kind.
    #[error(transparent)]
    UnknownKind(#[from] UnknownKind),
}

pub(crate) fn range(what: &'static str, value: i64, least: i64, most: i64) -> Result<(), SetupError> {
    if (least..=most).contains(&value) {
        Ok(())
    } else {
        Err(SetupError::OutOfRange { what, value, least, most })
    }
}

pub(crate) fn stat(what: &'static str, value: u32, least: u32) -> Result<(), SetupError> {
    range(what, value.into(), least.into(), Stats::LIMIT.into())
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

pub(crate) fn stats(stats: &Stats) -> Result<(), SetupError> {
    stat("health", stats.health(), 1)?;
    // A boosted roll taken from a game in progress can be past the limit that constructors keep.
    stat("attack", stats.attack().most(), 0)?;
    stat("defense", stats.defense(), 0)
}

pub(crate) fn foe(foe: &Foe) -> Result<(), SetupError> {
    name(foe.name())?;
    name(&foe.kind())?;
    prose(foe.description())?;
    prose(foe.ability().unwrap_or_default())?;
    stats(foe.stats())
}

pub(crate) fn hero(hero: &Hero) -> Result<(), SetupError> {
    name(hero.name())?;
    prose(hero.description())?;
    stat("heals", hero.heals(), 0)?;
    stats(hero.stats())
}
