//! Mazes as text.

mod arms;
mod block_cells;
mod block_notes;
mod digit_rows;
mod drawing;
mod fields;
mod gaps;
mod lines;
mod marks;
mod maze_file;
mod notes;
mod picture;
mod read_blocks;
mod read_boxes;
mod read_digits;
mod read_drawing;
mod read_txt;
mod read_underscores;
mod sketch;
mod spacing;
mod svg;
mod unknown_form;
mod write_txt;

use core::str::FromStr;

use super::Maze;
use crate::Fault;
pub use drawing::{Drawing, Loss};
use lines::Lines;
pub use maze_file::{Format, MazeFile, WallDigit};
pub use svg::Svg;

impl Maze {
    /// The longest maze file, in bytes.
    pub const MAX_FILE_BYTES: usize = 128 << 20;
}

impl MazeFile {
    /// Reads any [`Format`], telling them apart by content. `wall` matters only to a grid of `1` and `0`.
    ///
    /// # Errors
    /// The first fault found.
    pub fn read(text: &str, wall: WallDigit) -> Result<Self, Fault> {
        if text.len() > Maze::MAX_FILE_BYTES {
            return Err(Fault::error(None, "the file is larger than the limit of 128 MiB"));
        }
        let lines = Lines::new(text);
        read_any(&lines, wall)
            .or_else(|fault| notes::fenced(&lines)?.map_or(Err(fault), |inside| read_any(&inside, wall)))
    }
}

/// [`MazeFile::read`], with `1` as the wall.
impl FromStr for MazeFile {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        Self::read(text, WallDigit::default())
    }
}

/// Reads any [`Format`], telling them apart by content. The error is the first fault found.
impl FromStr for Maze {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        text.parse().map(|file: MazeFile| file.maze)
    }
}

/// The first form that the text is valid in. Blocks come late, since their rows look like the comments of the others.
/// A text that is valid in none gets the fault of the first picture that it looks like, or else of a `maze.txt`.
fn read_any(lines: &Lines<'_>, wall: WallDigit) -> Result<MazeFile, Fault> {
    let mut txt = lines.clone();
    let txt_fault = match read_txt::read(&mut txt) {
        Ok(maze) => return Ok(MazeFile::new(maze, Format::Txt, txt.has_notes)),
        Err(fault) => fault,
    };
    let readers = [read_drawing::read, read_boxes::read, read_underscores::read, read_blocks::read];
    let digits = core::iter::once_with(|| read_digits::read(lines, wall));
    let mut first_fault = None;
    for result in readers.into_iter().map(|read| read(lines)).chain(digits).flatten() {
        match result {
            Ok(file) => return Ok(file),
            Err(fault) => first_fault = first_fault.or(Some(fault)),
        }
    }
    Err(first_fault.or_else(|| unknown_form::fault(lines)).unwrap_or(txt_fault))
}
