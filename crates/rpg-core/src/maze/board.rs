//! A maze that is ready to play.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::grid::Grid;
use super::{Cell, MazeError, Move, Size, Treasure};
use crate::geometry::{Point, Segment};

/// A board with its walls, treasures and start. Cloning one is cheap.
///
/// Parse one from `maze.txt` or from an ASCII drawing with [`str::parse`]; its `Display` form is `maze.txt`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze(Arc<Board>);

#[derive(Debug, PartialEq, Eq)]
struct Board {
    walls: Vec<Segment>,
    treasures: Vec<Treasure>,
    start: Cell,
    grid: Grid,
    /// Sorted by cell, to find a cell's treasures.
    placed: Vec<Placed>,
}

#[derive(Debug, PartialEq, Eq)]
struct Placed {
    cell: Cell,
    treasure: Treasure,
}

impl Maze {
    /// The most treasures that a maze may have.
    pub const MAX_TREASURES: usize = 100_000;

    pub(crate) const MAX_COORDINATE: i32 = 1_000_000;

    /// An empty board, with the start at the top left.
    ///
    /// ```
    /// use rpg_core::geometry::{Point, Segment};
    /// use rpg_core::maze::{Cell, Colour, Maze, Move, Size, Treasure};
    ///
    /// let maze = Maze::builder(Size::new(3, 2)?)
    ///     .wall(Segment::new(Point::new(40, 0), Point::new(40, 40)))
    ///     .treasure(Treasure::in_cell(Cell::new(2, 0), Colour::Red))
    ///     .build()?;
    /// assert!(maze.is_blocked(maze.start_cell(), Move::Right));
    /// # Ok::<(), rpg_core::maze::MazeError>(())
    /// ```
    pub fn builder(size: Size) -> MazeBuilder {
        MazeBuilder { size, walls: Vec::new(), treasures: Vec::new(), start: Cell::default() }
    }

    /// The size of the board.
    #[inline]
    pub fn size(&self) -> Size {
        self.0.grid.size
    }

    /// Where the player starts.
    pub fn start_cell(&self) -> Cell {
        self.0.start
    }

    /// The walls, as they were given.
    pub fn walls(&self) -> &[Segment] {
        &self.0.walls
    }

    /// The treasures, as they were given.
    pub fn treasures(&self) -> &[Treasure] {
        &self.0.treasures
    }

    /// The treasures that belong to a cell.
    pub fn treasures_in(&self, cell: Cell) -> impl Iterator<Item = Treasure> {
        let first = self.0.placed.partition_point(|placed| placed.cell < cell);
        self.0.placed[first..]
            .iter()
            .take_while(move |placed| placed.cell == cell)
            .map(|placed| placed.treasure)
    }

    /// What all the treasures are worth.
    pub fn points(&self) -> u32 {
        self.treasures().iter().map(|treasure| treasure.colour().points()).sum()
    }

    /// Whether a move would touch a wall or leave the board. From a cell off the board, every move is blocked.
    #[inline]
    pub fn is_blocked(&self, from: Cell, step: Move) -> bool {
        let grid = &self.0.grid;
        !grid.size.contains(from) || grid.open[grid.size.index(from)] & step.bit() == 0
    }

    pub(crate) fn to_builder(&self) -> MazeBuilder {
        let (walls, treasures) = (self.walls().to_vec(), self.treasures().to_vec());
        MazeBuilder { size: self.size(), walls, treasures, start: self.start_cell() }
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.0.grid
    }

    /// Each treasure with its cell, grouped by cell.
    pub(crate) fn placed(&self) -> impl Iterator<Item = (Cell, Treasure)> {
        self.0.placed.iter().map(|placed| (placed.cell, placed.treasure))
    }
}

/// A [`Maze`] in the making.
#[derive(Clone, Debug)]
#[must_use]
pub struct MazeBuilder {
    pub(crate) size: Size,
    pub(crate) walls: Vec<Segment>,
    pub(crate) treasures: Vec<Treasure>,
    pub(crate) start: Cell,
}

impl MazeBuilder {
    /// Adds a wall: any segment, in pixels. For one along the grid, take its ends from [`Cell::corner`].
    pub fn wall(mut self, wall: Segment) -> Self {
        self.walls.push(wall);
        self
    }

    /// Adds a treasure.
    pub fn treasure(mut self, treasure: Treasure) -> Self {
        self.treasures.push(treasure);
        self
    }

    /// Sets where the player starts.
    pub fn start(self, start: Cell) -> Self {
        Self { start, ..self }
    }

    /// Checks the maze, and works out which moves its walls block.
    ///
    /// # Errors
    /// If the start or a treasure is off the board, or a limit is passed.
    pub fn build(self) -> Result<Maze, MazeError> {
        let far =
            |point: &Point| point.x.unsigned_abs().max(point.y.unsigned_abs()) > Maze::MAX_COORDINATE as u32;
        if let Some(point) = self.walls.iter().flat_map(|wall| [wall.from, wall.to]).find(far) {
            return Err(MazeError::Coordinate(point));
        }
        self.finish(|builder| Grid::new(builder.size, &builder.walls))
    }

    /// For a caller that may already know what the walls block. The grid is made last, as it costs the most.
    pub(crate) fn finish(self, grid: impl FnOnce(&Self) -> Grid) -> Result<Maze, MazeError> {
        let size = self.size;
        if !size.contains(self.start) {
            return Err(MazeError::StartOffBoard(size));
        }
        if self.treasures.len() > Maze::MAX_TREASURES {
            return Err(MazeError::TooManyTreasures);
        }
        let place = |&treasure: &Treasure| {
            let cell = size
                .cell_at(treasure.centre())
                .ok_or(MazeError::TreasureOffBoard(treasure.corner(), size))?;
            Ok(Placed { cell, treasure })
        };
        let mut placed = self.treasures.iter().map(place).collect::<Result<Vec<_>, _>>()?;
        placed.sort_by_key(|placed| placed.cell);
        let grid = grid(&self);
        Ok(Maze(Arc::new(Board {
            walls: self.walls,
            treasures: self.treasures,
            start: self.start,
            grid,
            placed,
        })))
    }
}
