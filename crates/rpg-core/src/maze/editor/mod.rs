//! The model of a drawing program: edits in, a valid maze out, with undo.

mod change;
mod erase;

use alloc::vec::Vec;

use super::{Cell, Colour, Maze, MazeError, Size, Treasure};
use crate::geometry::{Point, Segment};
use change::Change;

/// One step in drawing a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edit {
    /// Add a wall, unless the same one is there.
    AddWall(Segment),
    /// Erase what lies along this stretch, cutting longer walls short or in two.
    EraseAlong(Segment),
    /// Erase the whole wall nearest to a point, if one is within 30 pixels. Of equals, the newest.
    EraseWallNear(Point),
    /// Erase only that part of the nearest wall which passes the point's cell.
    EraseStretchNear(Point),
    /// Put a treasure in the middle of a cell, in place of any there.
    PlaceTreasure(Cell, Colour),
    /// Erase every treasure in a cell.
    EraseTreasures(Cell),
    /// Move the start.
    MoveStart(Cell),
    /// Change the size of the board. Walls that end up off it are kept.
    Resize(Size),
}

/// A maze being drawn. Whatever an edit does not touch stays exactly as it was, in the same order.
#[derive(Clone, Debug)]
pub struct Editor {
    maze: Maze,
    undo: Vec<Change>,
    redo: Vec<Change>,
}

impl Editor {
    /// Starts from a maze.
    pub fn new(maze: Maze) -> Self {
        Self { maze, undo: Vec::new(), redo: Vec::new() }
    }

    /// The maze as it stands.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// Makes an edit, and returns whether it changed anything. One that did not leaves nothing to undo.
    ///
    /// # Errors
    /// If it would put the start or a treasure off the board, or pass a limit. Nothing has then changed.
    pub fn apply(&mut self, edit: Edit) -> Result<bool, MazeError> {
        let mut draft = self.maze.to_builder();
        let size = draft.size;
        let outside = |cell: Cell| move |treasure: &Treasure| size.cell_at(treasure.centre()) != Some(cell);
        match edit {
            Edit::AddWall(wall) => {
                let is_new =
                    [wall, Segment::new(wall.to, wall.from)].iter().all(|it| !draft.walls.contains(it));
                draft.walls.extend(is_new.then_some(wall));
            }
            Edit::EraseAlong(stretch) => draft.walls = erase::along(&draft.walls, stretch),
            Edit::EraseStretchNear(point) => match erase::nearest(&draft.walls, point) {
                Some(at) if draft.walls[at].from == draft.walls[at].to => _ = draft.walls.remove(at),
                Some(at) => {
                    draft.walls = erase::along(&draft.walls, erase::stretch_near(draft.walls[at], point))
                }
                None => {}
            },
            Edit::EraseWallNear(point) => {
                if let Some(at) = erase::nearest(&draft.walls, point) {
                    draft.walls.remove(at);
                }
            }
            Edit::PlaceTreasure(cell, colour) => {
                let treasure = Treasure::in_cell(cell, colour);
                if !self.maze.treasures_in(cell).eq([treasure]) {
                    draft.treasures.retain(outside(cell));
                    draft.treasures.push(treasure);
                }
            }
            Edit::EraseTreasures(cell) => draft.treasures.retain(outside(cell)),
            Edit::MoveStart(cell) => draft.start = cell,
            Edit::Resize(size) => draft.size = size,
        }
        let edited = draft.build()?;
        let changed = edited != self.maze;
        if changed {
            self.undo.push(Change::between(&edited, &self.maze));
            self.redo.clear();
            self.maze = edited;
        }
        Ok(changed)
    }

    /// Takes back the last edit. False if there is none.
    pub fn undo(&mut self) -> bool {
        self.undo.pop().map(|change| self.redo.push(change.make(&mut self.maze))).is_some()
    }

    /// Makes the last undone edit again. False if there is none.
    pub fn redo(&mut self) -> bool {
        self.redo.pop().map(|change| self.undo.push(change.make(&mut self.maze))).is_some()
    }
}
