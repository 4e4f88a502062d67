//! `rpg-cli FILE`, which does what the file is for.

use std::path::Path;

use rpg_core::maze::Maze;
use rpg_io::{Failure, Kind, Source, for_shell};

use crate::args::PlayArgs;
use crate::load::{self, Content};
use crate::resume;

pub fn run(file: &Path, ending: Option<&str>, play: &PlayArgs) -> Result<(), Failure> {
    // A pipe can be read only once, so it is taken for a dungeon or an encounter.
    let source = file.is_file().then(|| Source::read(file, Kind::Save).ok()).flatten();
    let text = source.as_ref().map_or("", Source::text);
    // No dungeon or maze begins so, and a damaged save still does.
    if text.trim_start().starts_with('{') {
        if play.seed.is_some() {
            return Err(Failure::usage("a saved game has its own seed; leave out --seed"));
        }
        return resume::resume(file, ending, play.json);
    }
    match load::either(file) {
        Ok(Content::Dungeon(dungeon)) => crate::play::start(&dungeon, ending, play),
        Ok(Content::Encounter(encounter)) => crate::play::start(&encounter, ending, play),
        Err(_) if text.parse::<Maze>().is_ok() => Err(Failure::new(format_args!(
            "{} is a maze; play it with: maze-cli play {}",
            file.display(),
            for_shell(file)
        ))),
        Err(failure) => Err(failure),
    }
}
