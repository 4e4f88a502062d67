//! Whatever parses can be drawn, and the drawing blocks the same moves.

#![no_main]

use rpg_core::maze::Maze;
use rpg_fuzz::{every_move, small_maze};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(maze) = small_maze(text) else { return };
    let drawn: Maze = maze.drawing().to_string().parse().unwrap();
    assert_eq!((drawn.size(), drawn.start_cell()), (maze.size(), maze.start_cell()));
    assert!(
        every_move(&maze).all(|(cell, step)| drawn.is_blocked(cell, step) == maze.is_blocked(cell, step))
    );
    assert!(drawn.points() == maze.points() || !maze.drawing().losses().is_empty());
});
