//! A maze as the page draws it. Its walls go apart, as one array of numbers, since there may be millions.

use rpg_core::maze::{self, Cell, Maze, Move, Treasure};
use rpg_play::words::count;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct Board {
    columns: u16,
    rows: u16,
    start: At,
    points: u32,
    treasures: Vec<Square>,
    /// Those that are walled off.
    unreachable: Vec<Square>,
    /// That it cannot be won.
    warning: Option<String>,
}

/// A cell, or the guide point at its top left corner.
#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
pub struct At {
    column: u16,
    row: u16,
}

#[derive(Serialize, Tsify)]
struct Square {
    x: i32,
    y: i32,
    colour: Colour,
    points: u32,
    cell: Option<At>,
}

/// In the order of the core's.
#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Colour {
    Red,
    Green,
    Blue,
}

impl From<Cell> for At {
    fn from(Cell { column, row }: Cell) -> Self {
        Self { column, row }
    }
}

impl From<At> for Cell {
    fn from(At { column, row }: At) -> Self {
        Self::new(column, row)
    }
}

impl From<Colour> for maze::Colour {
    fn from(colour: Colour) -> Self {
        Self::ALL[colour as usize]
    }
}

impl Board {
    pub fn of(maze: &Maze, treasures: impl Iterator<Item = Treasure>) -> Self {
        let square = |treasure: Treasure| Square {
            x: treasure.corner().x,
            y: treasure.corner().y,
            colour: [Colour::Red, Colour::Green, Colour::Blue][treasure.colour() as usize],
            points: treasure.colour().points(),
            cell: maze.size().cell_at(treasure.centre()).map(At::from),
        };
        let unreachable = Vec::from_iter(maze.unreachable().into_iter().map(square));
        let lost = count(unreachable.len(), "treasure");
        Self {
            columns: maze.size().columns(),
            rows: maze.size().rows(),
            start: maze.start_cell().into(),
            points: maze.points(),
            treasures: treasures.map(square).collect(),
            warning: (!unreachable.is_empty())
                .then(|| format!("{lost} cannot be reached, so this maze cannot be won.")),
            unreachable,
        }
    }
}

pub fn walls(maze: &Maze) -> Vec<i32> {
    maze.walls().iter().flat_map(|wall| [wall.from.x, wall.from.y, wall.to.x, wall.to.y]).collect()
}

/// The cells that some moves pass, from the first one on.
pub fn path(maze: &Maze, from: Cell, moves: &[Move]) -> Vec<At> {
    let mut cells = vec![from];
    for &step in moves {
        cells.extend(cells.last().and_then(|&cell| maze.size().neighbour(cell, step)));
    }
    cells.into_iter().map(At::from).collect()
}
