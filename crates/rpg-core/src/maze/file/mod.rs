//! Mazes as text.

mod drawing;
mod fields;
mod lines;
mod read_drawing;
mod read_txt;
mod svg;
mod write_txt;

use core::str::FromStr;

use super::Maze;
use crate::Fault;
pub use drawing::{Drawing, Loss};
use lines::Lines;
pub use svg::Svg;

/// The forms of text that a maze can be read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `maze.txt`: counts and coordinates.
    Txt,
    /// A drawing made of `+`, `-` and `|`.
    Ascii,
}

/// A maze as it was read, for a program that will write the file again. To only play it, parse a [`Maze`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MazeFile {
    /// The maze.
    pub maze: Maze,
    /// The form that it was in.
    pub format: Format,
    /// Whether the text had a title or comments, which the maze does not keep.
    pub has_notes: bool,
}

impl Maze {
    /// The longest maze file, in bytes.
    pub const MAX_FILE_BYTES: usize = 128 << 20;
}

/// Reads either format, telling them apart by content. The error is the first fault found.
impl FromStr for MazeFile {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        if text.len() > Maze::MAX_FILE_BYTES {
            return Err(Fault::error(None, "the file is larger than the limit of 128 MiB"));
        }
        let mut lines = Lines::new(text);
        let (format, maze) = match read_drawing::top_row(&mut lines) {
            Some(top) => (Format::Ascii, read_drawing::read(top, &mut lines)?),
            None => (Format::Txt, read_txt::read(&mut lines)?),
        };
        Ok(Self { maze, format, has_notes: lines.has_notes })
    }
}

/// Reads either format, telling them apart by content. The error is the first fault found.
impl FromStr for Maze {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        text.parse().map(|file: MazeFile| file.maze)
    }
}
