//! The marks that every picture of a maze shares: its start and its treasures.

use alloc::format;
use alloc::vec::Vec;

use super::lines::Piece;
use crate::Fault;
use crate::maze::{Cell, Colour, Maze, MazeError, Size, Treasure, runs};
use crate::text::Quoted;

#[derive(Clone, Copy)]
pub(super) enum Mark {
    Start,
    Treasure(Colour),
}

impl Mark {
    pub(super) fn of(c: char) -> Option<Self> {
        Some(match c.to_ascii_uppercase() {
            'S' | 'A' | 'P' | '0' => Self::Start,
            'R' => Self::Treasure(Colour::Red),
            'G' | 'E' | 'F' | '1'..='9' => Self::Treasure(Colour::Green),
            'B' => Self::Treasure(Colour::Blue),
            _ => return None,
        })
    }
}

#[derive(Default)]
pub(super) struct Marks<'a> {
    start: Option<(Cell, Piece<'a>)>,
    treasures: Vec<Treasure>,
}

impl<'a> Marks<'a> {
    /// Takes the character `c`, which is the text of `piece`.
    pub(super) fn read(&mut self, c: char, cell: Cell, piece: Piece<'a>) -> Result<(), Fault> {
        match Mark::of(c).ok_or_else(|| unknown(c, piece))? {
            Mark::Treasure(colour) => self.add_treasure(colour, cell, piece),
            Mark::Start => self.set_start(cell, piece),
        }
    }

    pub(super) fn set_start(&mut self, cell: Cell, piece: Piece<'a>) -> Result<(), Fault> {
        let Some((_, Piece { text, line, .. })) = self.start.replace((cell, piece)) else { return Ok(()) };
        Err(piece.fault(format!("there are two starts, `{}` here and `{text}` on line {line}", piece.text)))
    }

    pub(super) fn add_treasure(&mut self, colour: Colour, cell: Cell, piece: Piece<'_>) -> Result<(), Fault> {
        if self.treasures.len() == Maze::MAX_TREASURES {
            return Err(piece.fault(MazeError::TooManyTreasures));
        }
        self.treasures.push(Treasure::in_cell(cell, colour));
        Ok(())
    }

    /// The maze with these marks, and with walls as [`runs::walls`] asks for them. With no marks at all, it leads from
    /// one of its `gaps` to the other.
    pub(super) fn into_maze(
        self,
        size: Size,
        unmarked_start: Cell,
        gaps: Option<[Cell; 2]>,
        above: impl Fn(Cell) -> bool,
        left_of: impl Fn(Cell) -> bool,
    ) -> Result<Maze, Fault> {
        let (start, treasures) = match (self.start, gaps) {
            (Some((start, _)), _) => (start, self.treasures),
            (None, Some([way_in, way_out])) if self.treasures.is_empty() => {
                (way_in, alloc::vec![Treasure::in_cell(way_out, Colour::Green)])
            }
            (None, _) => (unmarked_start, self.treasures),
        };
        let mut maze = Maze::builder(size).start(start);
        maze.walls = runs::walls(size, above, left_of);
        maze.treasures = treasures;
        maze.build().map_err(|error| Fault::error(None, error))
    }
}

/// The fault for `c` on a line of the grid, where only `wanted` may be.
pub(super) fn out_of_place(c: char, piece: Piece<'_>, wanted: &str) -> Fault {
    let fault = piece.expected(wanted);
    match Mark::of(c) {
        Some(_) => piece.fault(format!("{}; a mark goes inside a cell", fault.message())),
        None => fault,
    }
}

fn unknown(mark: char, piece: Piece<'_>) -> Fault {
    let advice = match mark {
        '\t' => "use spaces, since a tab has no fixed width",
        _ => "`S`, `A`, `P` or `0` is the start, and `R`, `G`, `B`, `E`, `F` and `1` to `9` are treasures",
    };
    piece.fault(format!("unknown mark {}; {advice}", Quoted(piece.text)))
}
