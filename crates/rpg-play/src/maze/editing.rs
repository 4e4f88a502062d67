//! What the editors say.

use rpg_core::maze::{Maze, MazeError};

/// Why an edit of a maze was refused. The core tells places in the pixels of `maze.txt`, which whoever draws never sees.
pub fn refused_edit(error: MazeError, maze: &Maze) -> String {
    let off_board = match error {
        MazeError::StartOffBoard(size) => Some(("start", maze.start_cell(), size)),
        MazeError::TreasureOffBoard(corner, size) => {
            let treasure = maze.treasures().iter().find(|treasure| treasure.corner() == corner);
            let cell = treasure.and_then(|treasure| maze.size().cell_at(treasure.centre()));
            cell.map(|cell| ("treasure", cell, size))
        }
        _ => None,
    };
    let Some((what, cell, size)) = off_board else { return format!("Not done: then {error}.") };
    let (column, row) = (cell.column + 1, cell.row + 1);
    format!("The {what} in column {column}, row {row} would be off a board of {size} cells.")
}
