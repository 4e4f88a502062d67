//! Blocks read alike with any solid character, and a bare picture has the floor that its characters say.

#![no_main]

use rpg_core::maze::{Cell, Format};
use rpg_fuzz::{assert_reads_alike, every_move, picture};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(file) = picture(text, &[Format::Blocks, Format::Pacman, Format::MovingAi, Format::OnesAndZeros])
    else {
        return;
    };
    // A lone `@` may be the start.
    if file.format != Format::OnesAndZeros && text.matches('@').count() > 1 && !file.has_notes {
        assert_reads_alike(&file, &text.replace('@', "█"));
    }
    if !text.chars().all(|c| "#.\n".contains(c)) || file.has_notes {
        return;
    }
    let rows: Vec<_> = text.split_whitespace().map(str::as_bytes).collect();
    let is_floor = |cell: Cell| rows[usize::from(cell.row)].get(usize::from(cell.column)) != Some(&b'#');
    for (cell, step) in every_move(&file.maze).filter(|&(cell, _)| is_floor(cell)) {
        assert_eq!(
            file.maze.is_blocked(cell, step),
            !file.maze.size().neighbour(cell, step).is_some_and(is_floor)
        );
    }
});
