//! Loading a dungeon.

use std::path::Path;

use rpg_core::dungeon::Dungeon;
use rpg_io::{Failure, Kind, Source};

/// A dungeon file, with its warnings shown; or the built-in dungeon.
pub fn load(file: Option<&Path>) -> Result<Dungeon, Failure> {
    let Some(file) = file else { return Ok(Dungeon::classic()) };
    let source = Source::read(file, Kind::Dungeon)?;
    let dungeon =
        rpg_play::check::parse(source.text()).map_err(|faults| source.failure(faults.as_slice()))?;
    source.warn(dungeon.warnings());
    Ok(dungeon)
}
