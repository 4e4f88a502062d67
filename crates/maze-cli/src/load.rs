//! Finding and reading a maze.

use std::path::Path;

use rpg_core::maze::{Format, Maze, MazeFile};
use rpg_core::save::SavedGame;
use rpg_io::{Failure, Kind, Source, note, printable};
use rpg_play::maze::Session;

use crate::args::Reading;

pub const DEFAULT_FILE: &str = "maze.txt";

/// Shows the file's warnings too.
pub fn file(path: &Path, reading: Reading) -> Result<MazeFile, Failure> {
    parse(&Source::read(path, Kind::Maze)?, reading)
}

fn parse(source: &Source, reading: Reading) -> Result<MazeFile, Failure> {
    let wall = reading.wall.unwrap_or_default();
    let file = MazeFile::read(source.text(), wall).map_err(|fault| source.failure(&[fault]))?;
    source.warn(file.warnings());
    if file.format == Format::OnesAndZeros && reading.wall.is_none() {
        note(format_args!(
            "{}: 1 is read as a wall and 0 as floor; `--wall 0` swaps them.",
            printable(source.name())
        ));
    }
    Ok(file)
}

pub fn maze(path: &Path, reading: Reading) -> Result<Maze, Failure> {
    file(path, reading).map(|file| file.maze)
}

/// For JSON output, whose figures alone would pass for a win.
pub fn warn_if_empty(maze: &Maze) {
    if maze.treasures().is_empty() {
        note("warning: this maze has nothing to collect");
    }
}

/// The maze or the save that is asked for, else `maze.txt` in this folder, else the built-in maze.
pub fn game(path: Option<&Path>, reading: Reading) -> Result<Session, Failure> {
    let Some(path) =
        path.or(Some(Path::new(DEFAULT_FILE)).filter(|default| default.symlink_metadata().is_ok()))
    else {
        return Ok(Session::new(&rpg_play::maze::BUILT_IN.parse().map_err(Failure::new)?));
    };
    let source = Source::read(path, Kind::Maze)?;
    if !source.text().trim_start().starts_with('{') || Kind::of(source.text()) != Some(Kind::Save) {
        return Ok(Session::new(&parse(&source, reading)?.maze));
    }
    match rpg_play::saves::read(source.text()) {
        Ok(SavedGame::Maze(play)) => Ok(Session::resume(play)),
        Ok(_) => Err(source.failure(&[])),
        Err(faults) => Err(source.with_kind(Kind::Save).failure(faults.as_slice())),
    }
}
