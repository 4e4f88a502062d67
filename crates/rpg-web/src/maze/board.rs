//! A maze as the page draws it. Its walls go apart, as one array of numbers, since there may be millions.

use rpg_core::maze::{self, Cell, Format, Maze, MazeFile, Move, Treasure};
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

/// The solid cells of a maze of blocks, as lines through the middle of each run of them along a row.
///
/// A maze keeps only their outline. The start is floor, and each wall crossed leads from floor to solid or back.
pub fn solids(MazeFile { maze, format, .. }: &MazeFile) -> Vec<i32> {
    if !matches!(format, Format::Blocks | Format::Pacman | Format::MovingAi | Format::OnesAndZeros) {
        return Vec::new();
    }
    let crosses = |column, row, step| maze.is_blocked(Cell::new(column, row), step);
    let (size, start) = (maze.size(), maze.start_cell());
    let down_to_start = (0..start.row).filter(|&row| crosses(0, row, Move::Down));
    let across_to_start = (0..start.column).filter(|&column| crosses(column, start.row, Move::Right));
    let mut begins_solid = (down_to_start.count() + across_to_start.count()) % 2 == 1;
    let mut lines = Vec::new();
    for row in 0..size.rows() {
        let ends = (0..size.columns()).filter(|&column| crosses(column, row, Move::Right));
        let edges: Vec<_> = begins_solid.then_some(0).into_iter().chain(ends.map(|last| last + 1)).collect();
        let y = Cell::new(0, row).centre().y;
        for run in edges.chunks_exact(2) {
            lines.extend(run.iter().flat_map(|&column| [i32::from(column) * Cell::PIXELS, y]));
        }
        begins_solid ^= crosses(0, row, Move::Down);
    }
    lines
}

/// The cells that some moves pass, from the first one on.
pub fn path(maze: &Maze, from: Cell, moves: &[Move]) -> Vec<At> {
    let mut cells = vec![from];
    for &step in moves {
        cells.extend(cells.last().and_then(|&cell| maze.size().neighbour(cell, step)));
    }
    cells.into_iter().map(At::from).collect()
}
