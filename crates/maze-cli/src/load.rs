//! Finding and reading a maze.

use std::path::Path;

use rpg_core::maze::{Maze, MazeFile};
use rpg_io::{Failure, Kind, Source, note};

pub const DEFAULT_FILE: &str = "maze.txt";

/// Shows the file's warnings too.
pub fn file(path: &Path) -> Result<MazeFile, Failure> {
    let source = Source::read(path, Kind::Maze)?;
    let file: MazeFile = source.text().parse().map_err(|fault| source.failure(&[fault]))?;
    source.warn(file.warnings());
    Ok(file)
}

pub fn maze(path: &Path) -> Result<Maze, Failure> {
    file(path).map(|file| file.maze)
}

/// For JSON output, whose figures alone would pass for a win.
pub fn warn_if_empty(maze: &Maze) {
    if maze.treasures().is_empty() {
        note("warning: this maze has nothing to collect");
    }
}

/// The file asked for, else `maze.txt` in this folder, else the built-in maze.
pub fn maze_to_play(path: Option<&Path>) -> Result<Maze, Failure> {
    match path.or(Some(Path::new(DEFAULT_FILE)).filter(|default| default.symlink_metadata().is_ok())) {
        Some(path) => maze(path),
        None => rpg_play::maze::BUILT_IN.parse().map_err(Failure::new),
    }
}
