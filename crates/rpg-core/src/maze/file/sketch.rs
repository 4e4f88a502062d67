//! The walls and marks of a drawing, as its rows are read.

use alloc::format;
use alloc::vec;
use alloc::vec::Vec;

use super::lines::Piece;
use super::marks::Marks;
use crate::Fault;
use crate::maze::{Cell, Maze, Size};

pub(super) const OUT_OF_LINE: &str = "this wall is not in line with the posts";
pub(super) const PART_OF_A_WALL: &str = "a wall must run all the way from one post to the next";

pub(super) fn past_the_edge(piece: Piece<'_>, columns: usize) -> Fault {
    piece.fault(format!("this row goes on past the {columns} cells of the top row"))
}

/// A cell here may be one past the last column or row, for the far edges.
pub(super) struct Sketch<'a> {
    size: Size,
    /// From one post to the next, in characters.
    pitch: usize,
    above: Vec<bool>,
    left_of: Vec<bool>,
    pub marks: Marks<'a>,
}

impl<'a> Sketch<'a> {
    pub(super) fn new(size: Size, pitch: usize) -> Self {
        let posts = (usize::from(size.columns()) + 1) * (usize::from(size.rows()) + 1);
        Self { size, pitch, above: vec![false; posts], left_of: vec![false; posts], marks: Marks::default() }
    }

    /// The cell of a row that character `x` is in, and how far that is from the cell's left post.
    pub(super) fn locate(&self, x: usize, row: usize, piece: Piece<'_>) -> Result<(Cell, usize), Fault> {
        let columns = usize::from(self.size.columns());
        if x > columns * self.pitch {
            return Err(past_the_edge(piece, columns));
        }
        Ok((Cell::new((x / self.pitch) as u16, row as u16), x % self.pitch))
    }

    pub(super) fn wall_above(&mut self, cell: Cell) {
        self.above[index(self.size, cell)] = true;
    }

    pub(super) fn wall_left_of(&mut self, cell: Cell) {
        self.left_of[index(self.size, cell)] = true;
    }

    /// Reads the walls above the cells of `row`. Between two posts, `line` has no wall or no space.
    pub(super) fn level_walls(
        &mut self,
        line: Piece<'_>,
        row: usize,
        is_wall: impl Fn(char) -> bool,
    ) -> Result<(), Fault> {
        let (mut has_wall, mut has_space) = (false, false);
        for (x, (c, piece)) in line.characters().enumerate() {
            let (cell, offset) = self.locate(x, row, piece)?;
            has_wall = offset > 0 && (has_wall || is_wall(c));
            has_space = offset > 0 && (has_space || c == ' ');
            let ends_early = offset + 1 < self.pitch && piece.end() == line.end();
            if has_wall && (has_space || ends_early) {
                return Err(piece.fault(PART_OF_A_WALL));
            } else if has_wall {
                self.wall_above(cell);
            }
        }
        Ok(())
    }

    pub(super) fn into_maze(self) -> Result<Maze, Fault> {
        let Self { size, above, left_of, marks, .. } = self;
        let at = |cell| index(size, cell);
        marks.into_maze(size, Cell::default(), |cell| above[at(cell)], |cell| left_of[at(cell)])
    }
}

fn index(size: Size, cell: Cell) -> usize {
    usize::from(cell.row) * (usize::from(size.columns()) + 1) + usize::from(cell.column)
}
