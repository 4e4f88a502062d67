//! Whatever parses survives writing and reading again, and its moves agree with exact intersection.

#![no_main]

use rpg_core::geometry::Segment;
use rpg_fuzz::{every_move, small_maze};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(maze) = small_maze(text).filter(|maze| maze.walls().len() <= 8) else { return };
    for (cell, step) in every_move(&maze) {
        let path = maze.size().neighbour(cell, step).map(|next| Segment::new(cell.centre(), next.centre()));
        assert_eq!(
            maze.is_blocked(cell, step),
            path.is_none_or(|path| maze.walls().iter().any(|wall| wall.intersects(path)))
        );
    }
});
