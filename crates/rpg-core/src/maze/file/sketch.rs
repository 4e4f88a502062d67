//! The walls and marks of a drawing, as its rows are read. Each form of drawing says what its characters are.

use alloc::vec::Vec;
use alloc::{format, vec};

use super::arms::Arms;
use super::gaps::way_in_and_out;
use super::lines::Piece;
use super::marks::{Marks, out_of_place};
use crate::Fault;
use crate::maze::{Cell, Maze, Move, Size};

const OUT_OF_LINE: &str = "this wall is not in line with the posts";

/// A character of a row, and where it is.
#[derive(Clone, Copy)]
pub(super) struct Character<'a> {
    pub c: char,
    pub piece: Piece<'a>,
    pub cell: Cell,
    /// From the cell's left post.
    pub offset: usize,
}

/// What a character is in a row of cells.
pub(super) enum Stroke {
    Blank,
    Wall,
    /// A wall that no post holds.
    LooseWall,
    Mark,
}

/// A cell here may be one past the last column or row, for the far edges.
pub(super) struct Sketch<'a> {
    size: Size,
    /// From one post to the next, in characters.
    spacing: usize,
    above: Vec<bool>,
    left_of: Vec<bool>,
    marks: Marks<'a>,
}

impl<'a> Sketch<'a> {
    pub(super) fn new(size: Size, spacing: usize) -> Self {
        let posts = (usize::from(size.columns()) + 1) * (usize::from(size.rows()) + 1);
        Self {
            size,
            spacing,
            above: vec![false; posts],
            left_of: vec![false; posts],
            marks: Marks::default(),
        }
    }

    /// The characters of `line`, which is part of the cells of `row`.
    pub(super) fn characters(
        &self,
        line: Piece<'a>,
        row: usize,
    ) -> Result<impl Iterator<Item = Character<'a>> + use<'a>, Fault> {
        let (columns, spacing) = (self.size.columns(), self.spacing);
        let width = usize::from(columns) * spacing + 1;
        if line.width() > width {
            let beyond = line.characters().skip(width).find(|&(c, _)| c != ' ');
            let piece = beyond.map_or(line, |(_, piece)| piece);
            return Err(piece.fault(format!("this row goes on past the {columns} cells of the top row")));
        }
        let (mut column, mut offset) = (0, 0);
        Ok(line.characters().map(move |(c, piece)| {
            let character = Character { c, piece, cell: Cell::new(column, row as u16), offset };
            (column, offset) = if offset + 1 == spacing { (column + 1, 0) } else { (column, offset + 1) };
            character
        }))
    }

    pub(super) fn wall_above(&mut self, cell: Cell) {
        self.above[index(self.size, cell)] = true;
    }

    pub(super) fn wall_left_of(&mut self, cell: Cell) {
        self.left_of[index(self.size, cell)] = true;
    }

    /// Reads the row of posts above the cells of `row`.
    pub(super) fn read_posts(
        &mut self,
        line: Piece<'a>,
        row: usize,
        arms: impl Fn(char) -> Arms,
    ) -> Result<(), Fault> {
        self.read_level_walls(line, row, |Character { c, piece, offset, .. }| match (arms(c), offset) {
            (Arms::LEVEL, _) => Ok(true),
            (Arms::NONE, _) if c == ' ' || (offset == 0 && "·•".contains(c)) => Ok(false),
            (Arms::NONE, _) => Err(out_of_place(c, piece, "a wall or a space in a row of posts")),
            (_, 0) => Ok(false),
            _ => Err(piece.fault(OUT_OF_LINE)),
        })
    }

    /// Reads the walls above the cells of `row`. Between two posts, `line` has no wall or no space.
    pub(super) fn read_level_walls(
        &mut self,
        line: Piece<'a>,
        row: usize,
        is_wall: impl Fn(Character<'a>) -> Result<bool, Fault>,
    ) -> Result<(), Fault> {
        let (mut has_wall, mut has_space) = (false, false);
        for character in self.characters(line, row)? {
            let Character { c, piece, cell, offset } = character;
            has_wall = (is_wall(character)? || has_wall) && offset > 0;
            has_space = (c == ' ' || has_space) && offset > 0;
            let ends_early = offset + 1 < self.spacing && piece.end() == line.end();
            if has_wall && (has_space || ends_early) {
                return Err(piece.fault("a wall must run all the way from one post to the next"));
            } else if has_wall {
                self.wall_above(cell);
            }
        }
        Ok(())
    }

    /// Reads the marks and the upright walls of `row`. `stroke` is asked about each character in turn.
    pub(super) fn read_cells(
        &mut self,
        line: Piece<'a>,
        row: usize,
        mut stroke: impl FnMut(Character<'a>) -> Stroke,
    ) -> Result<(), Fault> {
        for character in self.characters(line, row)? {
            let Character { c, piece, cell, offset } = character;
            match (stroke(character), offset) {
                (Stroke::Blank, _) => {}
                (Stroke::Wall, 0) => self.wall_left_of(cell),
                (Stroke::Wall | Stroke::LooseWall, _) => return Err(piece.fault(OUT_OF_LINE)),
                (Stroke::Mark, 0) => {
                    return Err(out_of_place(c, piece, "a wall or a space between two cells"));
                }
                (Stroke::Mark, _) => self.marks.read(c, cell, piece)?,
            }
        }
        Ok(())
    }

    pub(super) fn into_maze(self) -> Result<Maze, Fault> {
        let Self { size, above, left_of, marks, .. } = self;
        let (above, left_of) = (|cell| above[index(size, cell)], |cell| left_of[index(size, cell)]);
        let opening = |cell @ Cell { column, row }, side| {
            let (is_wall, [down, across]) = match side {
                Move::Up => (above(cell), [0, 1]),
                Move::Left => (left_of(cell), [1, 0]),
                Move::Right => (left_of(Cell::new(column + 1, row)), [1, 2]),
                Move::Down => (above(Cell::new(column, row + 1)), [2, 1]),
            };
            (!is_wall).then_some([2 * row + down, 2 * column + across])
        };
        let is_parted = |one: Cell, next: Cell| {
            if one.row == next.row { left_of(one.max(next)) } else { above(one.max(next)) }
        };
        marks.into_maze(size, Cell::default(), way_in_and_out(size, opening, is_parted), above, left_of)
    }
}

fn index(size: Size, cell: Cell) -> usize {
    usize::from(cell.row) * (usize::from(size.columns()) + 1) + usize::from(cell.column)
}
