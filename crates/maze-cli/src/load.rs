//! Finding and reading a maze.

use std::path::Path;

use rpg_core::maze::{Maze, MazeFile};
use rpg_io::{Failure, Kind, Source};

pub const DEFAULT_FILE: &str = "maze.txt";

fn read(path: &Path) -> Result<(MazeFile, Source), Failure> {
    let source = Source::read(path, Kind::Maze)?;
    let file = source.text().parse().map_err(|fault| source.failure(&[fault]))?;
    Ok((file, source))
}

/// Prints nothing, so it can be called while a full screen is up.
pub fn file(path: &Path) -> Result<MazeFile, Failure> {
    read(path).map(|(file, _)| file)
}

pub fn file_and_warn(path: &Path) -> Result<MazeFile, Failure> {
    let (file, source) = read(path)?;
    source.warn(file.warnings());
    Ok(file)
}

/// Shows the file's warnings too.
pub fn maze(path: &Path) -> Result<Maze, Failure> {
    file_and_warn(path).map(|file| file.maze)
}

/// The file asked for, else `maze.txt` in this folder, else the built-in maze.
pub fn maze_to_play(path: Option<&Path>) -> Result<Maze, Failure> {
    match path.or(Some(Path::new(DEFAULT_FILE)).filter(|default| default.symlink_metadata().is_ok())) {
        Some(path) => maze(path),
        None => include_str!("built-in.txt").parse().map_err(Failure::new),
    }
}
