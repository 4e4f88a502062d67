//! Making mazes from dice. Every roll here, and their order, is part of what a seed means.

mod carve;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use self::carve::below;
use super::grid::Grid;
use super::{Cell, Colour, Maze, MazeError, Move, Size, Treasure, runs};
use crate::dice::Dice;

/// How a [`Recipe`] carves its passages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Depth-first search: long, winding corridors with few forks.
    #[default]
    DepthFirst,
    /// Wilson's algorithm: every possible maze is equally likely, which gives many short dead ends.
    Wilson,
}

/// What kind of maze to generate. Every cell of it can be reached from the start, at the top left.
///
/// ```
/// use rpg_core::dice::SeededDice;
/// use rpg_core::maze::{Recipe, Size};
///
/// let maze = Recipe::new(Size::new(8, 4)?).with_treasures(3)?.generate(&mut SeededDice::new(7));
/// println!("{}", maze.drawing().with_route(&maze.solve()));
/// # assert!(maze.unreachable().is_empty());
/// # Ok::<(), rpg_core::maze::MazeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Recipe {
    size: Size,
    algorithm: Algorithm,
    loops: u32,
    treasures: usize,
}

impl Recipe {
    /// Depth-first, with no loops, and 8 treasures or as many as fit beside the start.
    pub fn new(size: Size) -> Self {
        Self { size, algorithm: Algorithm::default(), loops: 0, treasures: (size.area() - 1).min(8) }
    }

    /// The same recipe with another algorithm.
    #[must_use]
    pub fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// The same recipe, then taking out this percentage of the inner walls, rounded up. Each makes one loop.
    ///
    /// # Errors
    /// If it is over 100.
    pub fn with_loops(self, percent: u32) -> Result<Self, MazeError> {
        if percent > 100 { Err(MazeError::Loops) } else { Ok(Self { loops: percent, ..self }) }
    }

    /// The same recipe with this many treasures, each in a cell of its own. The start gets one only if all cells do.
    ///
    /// # Errors
    /// If there are more than cells, or than [`Maze::MAX_TREASURES`].
    pub fn with_treasures(self, treasures: usize) -> Result<Self, MazeError> {
        match treasures {
            _ if treasures > self.size.area() => Err(MazeError::MoreTreasuresThanCells(self.size)),
            _ if treasures > Maze::MAX_TREASURES => Err(MazeError::TooManyTreasures),
            _ => Ok(Self { treasures, ..self }),
        }
    }

    /// Makes a maze. The same recipe and [`SeededDice`](crate::dice::SeededDice) always make the same one.
    pub fn generate(&self, dice: &mut (impl Dice + ?Sized)) -> Maze {
        let size = self.size;
        let unwalled = Grid::without_walls(size);
        let mut grid = match self.algorithm {
            Algorithm::DepthFirst => carve::depth_first(&unwalled, dice),
            Algorithm::Wilson => carve::wilson(&unwalled, dice),
        };
        add_loops(&mut grid, &unwalled, self.loops, dice);

        let shut = |cell, step: Move| !size.contains(cell) || grid.open[size.index(cell)] & step.bit() == 0;
        let mut maze = Maze::builder(size);
        maze.walls = runs::walls(size, |cell| shut(cell, Move::Up), |cell| shut(cell, Move::Left));
        maze.treasures = self.scatter(dice);
        maze.finish(|_| grid).expect("a recipe has been checked")
    }

    /// A shuffle of the cells that stops early, and stores only what it has moved.
    fn scatter(&self, dice: &mut (impl Dice + ?Sized)) -> Vec<Treasure> {
        let cells = self.size.area();
        let first = usize::from(self.treasures < cells);
        let mut moved = BTreeMap::new();
        let place = |at: usize| {
            let chosen = at + below(cells - at, dice);
            let displaced = moved.remove(&at).unwrap_or(at);
            let cell =
                if chosen == at { displaced } else { moved.insert(chosen, displaced).unwrap_or(chosen) };
            let cell: Cell = self.size.cell(cell);
            Treasure::in_cell(cell, Colour::ALL[below(Colour::ALL.len(), dice)])
        };
        (first..first + self.treasures).map(place).collect()
    }
}

/// Takes each wall with the chance that leaves exactly the wanted number taken at the end.
fn add_loops(grid: &mut Grid, unwalled: &Grid, percent: u32, dice: &mut (impl Dice + ?Sized)) {
    let mut walls = usize::from(grid.size.columns() - 1) * usize::from(grid.size.rows() - 1);
    let mut wanted = (walls * percent as usize).div_ceil(100);
    for (cell, step) in (0..grid.open.len()).flat_map(|cell| [(cell, Move::Right), (cell, Move::Down)]) {
        if wanted == 0 {
            return;
        }
        if unwalled.open[cell] & !grid.open[cell] & step.bit() != 0 {
            if below(walls, dice) < wanted {
                grid.carve(cell, step);
                wanted -= 1;
            }
            walls -= 1;
        }
    }
}
