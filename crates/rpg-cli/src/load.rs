//! Loading a dungeon or an encounter.

use std::fmt::Display;
use std::path::Path;

use rpg_core::dungeon::Dungeon;
use rpg_core::encounter::Encounter;
use rpg_io::{Failure, Kind, Source};

pub enum Content {
    Dungeon(Dungeon),
    Encounter(Encounter),
}

/// A dungeon file, with its warnings shown; or the built-in dungeon.
pub fn dungeon(file: Option<&Path>) -> Result<Dungeon, Failure> {
    file.map_or_else(|| Ok(Dungeon::classic()), |file| dungeon_in(&Source::read(file, Kind::Dungeon)?))
}

/// As `--ending` has it, if that was given.
pub fn aimed(dungeon: Dungeon, ending: Option<&str>) -> Result<Dungeon, Failure> {
    match ending {
        Some(ending) => dungeon.played_for(ending).map_err(no_ending),
        None => Ok(dungeon),
    }
}

pub fn no_ending(why: impl Display) -> Failure {
    Failure::usage(format_args!("--ending: {why}"))
}

/// An encounter file, with its warnings shown; or the built-in encounter.
pub fn encounter(file: Option<&Path>) -> Result<Encounter, Failure> {
    file.map_or_else(
        || Ok(Encounter::toll_bridge()),
        |file| encounter_in(&Source::read(file, Kind::Encounter)?),
    )
}

pub fn either(file: &Path) -> Result<Content, Failure> {
    match read_either(file)? {
        source if source.kind() == Kind::Encounter => encounter_in(&source).map(Content::Encounter),
        source => dungeon_in(&source).map(Content::Dungeon),
    }
}

/// A file that is an encounter if it has a party, and otherwise a dungeon.
pub fn read_either(file: &Path) -> Result<Source, Failure> {
    let source = Source::read(file, Kind::Dungeon)?;
    // A dungeon's prose may have a line that only looks like a party.
    let is_encounter =
        Kind::of(source.text()) == Some(Kind::Encounter) && rpg_play::check::parse(source.text()).is_err();
    Ok(if is_encounter { source.with_kind(Kind::Encounter) } else { source })
}

fn dungeon_in(source: &Source) -> Result<Dungeon, Failure> {
    let dungeon =
        rpg_play::check::parse(source.text()).map_err(|faults| source.failure(faults.as_slice()))?;
    source.warn(dungeon.warnings());
    Ok(dungeon)
}

pub fn encounter_in(source: &Source) -> Result<Encounter, Failure> {
    let encounter = Encounter::from_toml(source.text(), &rpg_play::bestiary())
        .map_err(|faults| source.failure(faults.as_slice()))?;
    source.warn(encounter.warnings());
    Ok(encounter)
}
