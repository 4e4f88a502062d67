//! The difference between two mazes, so that undo does not keep a copy of a huge one for every stroke.

use alloc::vec::Vec;
use core::ops::Range;

use crate::geometry::Segment;
use crate::maze::{Cell, Maze, Size, Treasure};

#[derive(Clone, Debug)]
pub(super) struct Change {
    size: Size,
    start: Cell,
    walls: Splice<Segment>,
    treasures: Splice<Treasure>,
}

#[derive(Clone, Debug)]
struct Splice<T> {
    out: Range<usize>,
    instead: Vec<T>,
}

impl<T: Copy + PartialEq> Splice<T> {
    fn between(from: &[T], to: &[T]) -> Self {
        let head = from.iter().zip(to).take_while(|(a, b)| a == b).count();
        let tail = from[head..].iter().rev().zip(to[head..].iter().rev()).take_while(|(a, b)| a == b).count();
        Self { out: head..from.len() - tail, instead: to[head..to.len() - tail].to_vec() }
    }
}

impl Change {
    pub(super) fn between(from: &Maze, to: &Maze) -> Self {
        Self {
            size: to.size(),
            start: to.start_cell(),
            walls: Splice::between(from.walls(), to.walls()),
            treasures: Splice::between(from.treasures(), to.treasures()),
        }
    }

    /// Returns the change that goes back.
    pub(super) fn make(self, maze: &mut Maze) -> Self {
        let mut draft = maze.to_builder().start(self.start);
        draft.size = self.size;
        draft.walls.splice(self.walls.out, self.walls.instead);
        draft.treasures.splice(self.treasures.out, self.treasures.instead);
        let before = core::mem::replace(maze, draft.build().expect("this maze has been built before"));
        Self::between(maze, &before)
    }
}
