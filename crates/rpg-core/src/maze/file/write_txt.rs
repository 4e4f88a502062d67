//! Writing `maze.txt`.

use core::fmt;

use super::read_txt::implied_size;
use crate::geometry::{Point, Segment};
use crate::maze::{Cell, Maze};

/// Writes `maze.txt`, with `board` and `start` lines only where they are needed.
impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.walls().len())?;
        for Segment { from, to } in self.walls() {
            writeln!(f, "{} {} {} {}", from.x, from.y, to.x, to.y)?;
        }
        writeln!(f, "{}", self.treasures().len())?;
        for treasure in self.treasures() {
            writeln!(f, "{} {} {}", treasure.corner().x, treasure.corner().y, treasure.colour())?;
        }
        if implied_size(self.walls(), self.treasures()) != Ok(self.size()) {
            let Point { x, y } = self.size().bounds().bottom_right();
            writeln!(f, "board {x} {y}")?;
        }
        if self.start_cell() != Cell::default() {
            let Point { x, y } = self.start_cell().centre();
            writeln!(f, "start {x} {y}")?;
        }
        Ok(())
    }
}
