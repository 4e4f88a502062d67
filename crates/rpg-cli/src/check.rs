//! `rpg-cli check`.

use std::io::Write;
use std::path::{Path, PathBuf};

use rpg_core::dungeon::Room;
use rpg_core::odds::impassable_rooms;
use rpg_io::{Failure, Kind, Source, count};

use crate::dungeon;

pub fn run(files: &[PathBuf]) -> Result<(), Failure> {
    let mut passed = true;
    for file in files {
        match check(file) {
            Ok(summary) => writeln!(rpg_io::stdout(), "{summary}")?,
            Err(failure) => {
                failure.show();
                passed = false;
            }
        }
    }
    if passed { Ok(()) } else { Err(Failure::reported()) }
}

fn check(file: &Path) -> Result<String, Failure> {
    let source = Source::read(file, Kind::Dungeon)?;
    let dungeon = dungeon::parse(&source)?;
    let warnings = [dungeon.warnings(), &impassable_rooms(&dungeon)].concat();
    source.warn(&warnings);

    let total = |of: fn(&Room) -> usize, noun| count(dungeon.rooms().iter().map(of).sum::<usize>(), noun);
    let contents = [
        total(|_| 1, "room"),
        total(|room| room.monsters().len(), "monster"),
        total(|room| dungeon::sure_items(room).count(), "item"),
    ];
    let verdict = if warnings.is_empty() {
        "ok".into()
    } else {
        format!("playable, with {}", count(warnings.len(), "warning"))
    };
    Ok(format!("{}: {}: {verdict}", source.name(), contents.join(", ")))
}
