//! A maze as the page draws it. Its walls go apart, as one array of numbers, since there may be millions.

use rpg_core::maze::{Cell, Colour, Format, Maze, MazeFile, Move, Treasure};
use serde::Serialize;

#[derive(Serialize)]
pub struct Board {
    columns: u16,
    rows: u16,
    start: Cell,
    points: u32,
    treasures: Vec<Square>,
    worth: Vec<Worth>,
}

#[derive(Serialize)]
pub struct Square {
    x: i32,
    y: i32,
    colour: Colour,
    cell: Option<Cell>,
}

#[derive(Serialize)]
struct Worth {
    colour: Colour,
    points: u32,
}

impl Board {
    pub fn of(maze: &Maze, treasures: impl Iterator<Item = Treasure>) -> Self {
        Self {
            columns: maze.size().columns(),
            rows: maze.size().rows(),
            start: maze.start_cell(),
            points: maze.points(),
            treasures: treasures.map(|treasure| Square::of(maze, treasure)).collect(),
            worth: Colour::ALL.map(|colour| Worth { colour, points: colour.points() }).into(),
        }
    }
}

impl Square {
    pub fn of(maze: &Maze, treasure: Treasure) -> Self {
        let (corner, cell) = (treasure.corner(), maze.size().cell_at(treasure.centre()));
        Self { x: corner.x, y: corner.y, colour: treasure.colour(), cell }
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
pub fn path(maze: &Maze, from: Cell, moves: &[Move]) -> Vec<Cell> {
    let mut cells = vec![from];
    for &step in moves {
        cells.extend(cells.last().and_then(|&cell| maze.size().neighbour(cell, step)));
    }
    cells
}
