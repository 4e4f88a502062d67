//! The solid cells of a maze of blocks.
//!
//! A maze keeps only their outline, and so do its save and its `maze.txt`. So they are found from the walls, whatever
//! form the maze was read from: the start is floor, and each wall crossed leads from floor to solid or back.

use rpg_core::maze::{Cell, Maze, Move};

/// Lines through the middle of each run of solid cells along a row. There are none unless every wall is part of an
/// outline, and every treasure lies on floor.
pub fn solids(maze: &Maze) -> Vec<i32> {
    let is_on_grid = maze.walls().iter().all(|wall| {
        let (from, to) = (wall.from, wall.to);
        (from.x == to.x || from.y == to.y)
            && [from.x, from.y, to.x, to.y].iter().all(|at| at % Cell::PIXELS == 0)
    });
    is_on_grid.then(|| runs(maze)).flatten().unwrap_or_default()
}

fn runs(maze: &Maze) -> Option<Vec<i32>> {
    let (size, start) = (maze.size(), maze.start_cell());
    let crosses = |column, row, step| maze.is_blocked(Cell::new(column, row), step);
    let down_to_start = (0..start.row).filter(|&row| crosses(0, row, Move::Down));
    let across_to_start = (0..start.column).filter(|&column| crosses(column, start.row, Move::Right));
    let mut begins_solid = (down_to_start.count() + across_to_start.count()) % 2 == 1;
    let (mut lines, mut above) = (Vec::new(), vec![false; size.columns().into()]);
    for row in 0..size.rows() {
        let (mut is_solid, mut first) = (begins_solid, 0);
        for (column, is_solid_above) in (0..).zip(&mut above) {
            let cell = Cell::new(column, row);
            let is_outline = row == 0 || crosses(column, row, Move::Up) == (is_solid != *is_solid_above);
            if !is_outline || (is_solid && maze.treasures_in(cell).next().is_some()) {
                return None;
            }
            *is_solid_above = is_solid;
            // The edge of the board ends a run too.
            if crosses(column, row, Move::Right) {
                let (end, y) = (cell.corner().x + Cell::PIXELS, cell.centre().y);
                if is_solid {
                    lines.extend([first, y, end, y]);
                }
                (is_solid, first) = (!is_solid, end);
            }
        }
        begins_solid ^= crosses(0, row, Move::Down);
    }
    Some(lines)
}
