//! `rpg-cli map`, and the game's own map. Only this file reads the terminal or writes anything.

mod contents;
mod corridors;
mod graph;
mod overlay;
mod pages;
mod place;
mod sheet;
mod svg;
mod text;

use std::io::{self, Write};
use std::path::Path;

use rpg_core::dungeon::DungeonGame;
use rpg_io::{Failure, write_whole};

use self::pages::Screen;
use crate::look::{on_terminal, unpainted, width};

pub fn run(file: Option<&Path>, output: Option<&Path>) -> Result<(), Failure> {
    let dungeon = crate::dungeon::load(file)?;
    let Some(path) = output.filter(|&path| path != "-") else {
        return Ok(rpg_io::stdout().write_all(pages::whole(&dungeon, screen()).as_bytes())?);
    };
    let drawn = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
        svg::draw(&dungeon, None)
    } else {
        unpainted(&pages::whole(&dungeon, None))
    };
    write_whole(path, |file| file.write_all(drawn.as_bytes())).map_err(|error| {
        if error.kind() == io::ErrorKind::BrokenPipe { error.into() } else { Failure::new(error) }
    })
}

/// The rooms seen so far.
pub fn seen(game: &DungeonGame) -> String {
    pages::seen(game, screen())
}

fn screen() -> Option<Screen> {
    let rows = || terminal_size::terminal_size_of(io::stdout()).map_or(24, |(_, rows)| rows.0.into());
    on_terminal().then(|| Screen { columns: width(), rows: rows() })
}
