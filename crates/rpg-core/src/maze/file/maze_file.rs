//! A maze with what its text was like.

use alloc::vec::Vec;
use core::fmt;

use crate::Fault;
use crate::maze::Maze;

/// The forms of text that a maze can be read from. Only `Txt` and `Ascii` can be written, so saving over a file in any
/// other changes its form. `Display` names the form for a sentence: "a Pacman layout".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `maze.txt`: counts and coordinates.
    Txt,
    /// A drawing made of `+`, `-` and `|`.
    Ascii,
    /// A drawing made of box-drawing characters.
    BoxDrawing,
    /// A drawing made of `_` and `|`.
    Underscores,
    /// One character for each cell, such as `#` for a solid one.
    Blocks,
    /// Blocks with walls of `%`, and dots to collect.
    Pacman,
    /// Blocks under the header of the Moving AI benchmarks.
    MovingAi,
    /// A grid of `1` and `0`, of which the [`WallDigit`] is solid.
    OnesAndZeros,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Txt => "a maze.txt",
            Self::Ascii => "an ASCII drawing",
            Self::BoxDrawing => "a drawing of box-drawing characters",
            Self::Underscores => "a drawing of underscores and bars",
            Self::Blocks => "a maze of blocks",
            Self::Pacman => "a Pacman layout",
            Self::MovingAi => "a Moving AI map",
            Self::OnesAndZeros => "a grid of ones and zeros",
        })
    }
}

/// Which digit is solid in a grid of `1` and `0`. Programs differ, and the grid does not say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum WallDigit {
    /// `0` is solid, and `1` is floor.
    Zero,
    /// `1` is solid, and `0` is floor.
    #[default]
    One,
}

/// A maze as it was read, for a program that will show warnings or write the file again. To only play it, parse a
/// [`Maze`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MazeFile {
    /// The maze.
    pub maze: Maze,
    /// The form that it was in.
    pub format: Format,
    /// Whether the text had a title, comments or a Markdown fence, which the maze does not keep.
    pub has_notes: bool,
    warnings: Vec<Fault>,
}

impl MazeFile {
    pub(super) fn new(maze: Maze, format: Format, has_notes: bool) -> Self {
        Self { maze, format, has_notes, warnings: Vec::new() }
    }

    pub(super) fn with_warning(mut self, warning: Option<Fault>) -> Self {
        self.warnings.extend(warning);
        self
    }

    /// What was left out, such as a Pacman ghost, or could be read in more than one way.
    pub fn warnings(&self) -> &[Fault] {
        &self.warnings
    }
}
