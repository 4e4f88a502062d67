//! A maze as the page draws it. Its walls go apart, as one array of numbers, since there may be millions.

use rpg_core::maze::{Cell, Colour, Maze, Treasure};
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

/// The cells that some moves pass, from the first one on.
pub fn path(maze: &Maze, from: Cell, moves: &[rpg_core::maze::Move]) -> Vec<Cell> {
    let mut cells = vec![from];
    for &step in moves {
        cells.extend(cells.last().and_then(|&cell| maze.size().neighbour(cell, step)));
    }
    cells
}
