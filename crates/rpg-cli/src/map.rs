//! `rpg-cli map`.

use std::io::Write;
use std::path::Path;

use rpg_io::{Content, Failure, Output, has_ending, note};
use rpg_play::map::{self, Overlay};
use rpg_play::odds::{DungeonOdds, Question};
use rpg_play::text::Medium;

use crate::look::{coloured, medium};
use crate::progress::Spinner;

pub fn run(file: Option<&Path>, output: &Output) -> Result<(), Failure> {
    let dungeon = crate::load::dungeon(file)?;
    let Some(path) = output.path() else {
        return Ok(rpg_io::stdout().write_all(coloured(&map::whole(&dungeon, medium())).as_bytes())?);
    };
    let destination = output.check(Content::Picture, file)?;
    if !has_ending(path, "svg") {
        return destination.write(&map::whole(&dungeon, Medium::Plain));
    }
    let odds = DungeonOdds::solve(&dungeon, &Question::default(), &Spinner::new()).map_err(Failure::new)?;
    let overlay = Overlay::of(&odds);
    if overlay.is_none() {
        note("The picture shows no play, as there are no figures by room.");
    }
    destination.write(&map::picture(&dungeon, overlay.as_ref()))
}
