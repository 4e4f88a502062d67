//! Cells, board sizes and moves.

use core::fmt;
use core::str::FromStr;

use crate::ParseCommandError;
use crate::geometry::{Point, Rect};

/// One square of a board, counted from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Cell {
    /// Cells from the left, from 0.
    pub column: u16,
    /// Cells from the top, from 0.
    pub row: u16,
}

impl Cell {
    /// The length of a cell's side, in pixels.
    pub const PIXELS: i32 = 40;

    /// The cell in a column and a row.
    #[inline]
    pub const fn new(column: u16, row: u16) -> Self {
        Self { column, row }
    }

    /// Its top left corner.
    #[inline]
    pub const fn corner(self) -> Point {
        Point::new(self.column as i32 * Self::PIXELS, self.row as i32 * Self::PIXELS)
    }

    /// Its centre, where the player stands.
    #[inline]
    pub const fn centre(self) -> Point {
        Point::new(self.corner().x + Self::PIXELS / 2, self.corner().y + Self::PIXELS / 2)
    }
}

/// A board's columns and rows: from 1 to 2048 of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub(super) columns: u16,
    pub(super) rows: u16,
}

impl Size {
    /// The classic board: 16 × 11 cells, or 640 × 440 pixels.
    pub const CLASSIC: Self = Self { columns: 16, rows: 11 };

    /// Cells across.
    #[inline]
    pub const fn columns(self) -> u16 {
        self.columns
    }

    /// Cells down.
    #[inline]
    pub const fn rows(self) -> u16 {
        self.rows
    }

    /// The board, in pixels.
    pub fn bounds(self) -> Rect {
        Rect::new(Point::default(), Cell::new(self.columns, self.rows).corner())
    }

    /// Whether a cell is on the board.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.column < self.columns && cell.row < self.rows
    }

    /// The cell that holds a point, if it is on the board. Cells include their top and left edges.
    pub fn cell_at(self, point: Point) -> Option<Cell> {
        let [column, row] =
            [point.x, point.y].map(|pixels| u16::try_from(pixels.div_euclid(Cell::PIXELS)).ok());
        Some(Cell::new(column?, row?)).filter(|&cell| self.contains(cell))
    }

    /// The cell one step away, walls or no walls, if it is on the board.
    #[inline]
    pub fn neighbour(self, cell: Cell, step: Move) -> Option<Cell> {
        let Cell { column, row } = cell;
        let next = match step {
            Move::Up => Cell::new(column, row.checked_sub(1)?),
            Move::Down => Cell::new(column, row.checked_add(1)?),
            Move::Left => Cell::new(column.checked_sub(1)?, row),
            Move::Right => Cell::new(column.checked_add(1)?, row),
        };
        self.contains(next).then_some(next)
    }

    #[inline]
    pub(crate) const fn area(self) -> usize {
        self.columns as usize * self.rows as usize
    }

    #[inline]
    pub(crate) const fn index(self, cell: Cell) -> usize {
        cell.row as usize * self.columns as usize + cell.column as usize
    }

    pub(crate) const fn cell(self, index: usize) -> Cell {
        Cell::new((index % self.columns as usize) as u16, (index / self.columns as usize) as u16)
    }

    /// What each of [`Move::ALL`] adds to an index, wrapping.
    pub(crate) const fn strides(self) -> [usize; 4] {
        let columns = self.columns as usize;
        [columns.wrapping_neg(), columns, usize::MAX, 1]
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&alloc::format!("{}x{}", self.columns, self.rows))
    }
}

/// One step to the next cell: the maze's only command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Move {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// `U`, `D`, `L` or `R`.
    pub const fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// The move for `U`, `D`, `L` or `R`, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|step| step.letter().eq_ignore_ascii_case(&letter))
    }

    /// The move that undoes this one.
    #[must_use]
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// Its place in a set of moves.
    #[inline]
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }

    /// The first move in a set that is not empty.
    #[inline]
    pub(crate) const fn first_of(set: u8) -> Self {
        Self::ALL[set.trailing_zeros() as usize & 3]
    }
}

const WORDS: [&str; 4] = ["up", "down", "left", "right"];

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(WORDS[*self as usize])
    }
}

/// Reads a move's name or its first letter, in any letter case.
impl FromStr for Move {
    type Err = ParseCommandError;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        crate::text::word_or_initial(line, &WORDS)
            .map(|at| Self::ALL[at])
            .ok_or_else(|| ParseCommandError::unknown(line, &WORDS))
    }
}
