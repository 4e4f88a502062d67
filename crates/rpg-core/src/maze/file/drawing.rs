//! Writing an ASCII drawing.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use crate::geometry::{Point, Segment};
use crate::maze::{Cell, Maze, Move, Route, Treasure};

/// The marks that fit in a cell.
const MARKS: usize = 3;

/// A maze as an ASCII drawing, through `Display`. It blocks exactly the moves that the maze does.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Drawing<'a> {
    maze: &'a Maze,
    route: Option<&'a Route>,
}

/// Something in a maze that a drawing cannot hold, with how many there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// Walls that do not run along the board's grid lines. Only the moves that they block are kept.
    OffGridWalls(usize),
    /// Treasures that are not in the middle of their cells. They are moved there.
    OffCentreTreasures(usize),
    /// Treasures beyond the three marks that a cell has room for. They are left out.
    CrowdedTreasures(usize),
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OffGridWalls(count) => {
                write!(f, "walls off the grid lines ({count}): only the moves they block are kept")
            }
            Self::OffCentreTreasures(count) => {
                write!(f, "treasures off centre ({count}): they move to mid-cell")
            }
            Self::CrowdedTreasures(count) => {
                write!(f, "over three marks in a cell: treasures are left out ({count})")
            }
        }
    }
}

impl Maze {
    /// The maze as an ASCII drawing.
    pub fn drawing(&self) -> Drawing<'_> {
        Drawing { maze: self, route: None }
    }
}

impl<'a> Drawing<'a> {
    /// Also shows a route, with `<`, `>`, `^`, `v`, and `*` for both ways. Such a drawing is for
    /// looking at: it cannot be read back.
    pub fn with_route(self, route: &'a Route) -> Self {
        Self { route: Some(route), ..self }
    }

    /// What reading the drawing back would not give.
    pub fn losses(&self) -> Vec<Loss> {
        let maze = self.maze;
        let board = maze.size().bounds();
        let is_post = |point: Point| {
            board.contains(point) && point.x % Cell::PIXELS == 0 && point.y % Cell::PIXELS == 0
        };
        let drawable = |&&Segment { from, to }: &&Segment| {
            is_post(from) && is_post(to) && (from.x == to.x) != (from.y == to.y)
        };
        let off_grid = maze.walls().len() - maze.walls().iter().filter(drawable).count();
        let off_centre = maze
            .placed()
            .filter(|&(cell, treasure)| treasure != Treasure::in_cell(cell, treasure.colour()))
            .count();
        let cells: Vec<_> = maze.placed().map(|(cell, _)| cell).collect();
        let crowded =
            cells.chunk_by(Cell::eq).map(|same| same.len().saturating_sub(self.room_in(same[0]))).sum();

        let all = [
            (off_grid, Loss::OffGridWalls as fn(usize) -> Loss),
            (off_centre, Loss::OffCentreTreasures),
            (crowded, Loss::CrowdedTreasures),
        ];
        all.into_iter().filter(|&(count, _)| count > 0).map(|(count, loss)| loss(count)).collect()
    }

    fn room_in(&self, cell: Cell) -> usize {
        MARKS - usize::from(cell == self.maze.start_cell())
    }

    /// For each cell, the moves by which the route leaves it. Empty without a route.
    fn trodden(&self) -> Vec<u8> {
        let Some(route) = self.route else { return Vec::new() };
        let size = self.maze.size();
        let mut trodden = vec![0; size.area()];
        route.trace(self.maze).for_each(|(cell, step)| trodden[size.index(cell)] |= step.bit());
        trodden
    }
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (maze, size) = (self.maze, self.maze.size());
        let trodden = self.trodden();
        let leaves = |cell: Option<Cell>, step: Move| {
            cell.and_then(|cell| trodden.get(size.index(cell))).is_some_and(|moves| moves & step.bit() != 0)
        };
        // What to show on one side of a cell: nothing, the way out, the way in, both, or a wall.
        let side = |cell, step: Move, signs: [&'static str; 5]| {
            let way_in = leaves(size.neighbour(cell, step), step.opposite());
            let ways = usize::from(leaves(Some(cell), step)) + 2 * usize::from(way_in);
            signs[if maze.is_blocked(cell, step) { 4 } else { ways }]
        };
        let mut treasures: Vec<_> = maze.placed().collect();
        treasures.sort_by_key(|&(cell, _)| size.index(cell));
        let mut treasures = treasures.into_iter().peekable();

        let mut marks = String::new();
        for row in 0..size.rows() {
            let (mut posts, mut cells) = (String::new(), String::new());
            for cell in (0..size.columns()).map(|column| Cell::new(column, row)) {
                posts += side(cell, Move::Up, ["+   ", "+ ^ ", "+ v ", "+ * ", "+---"]);
                cells += side(cell, Move::Left, [" ", "<", ">", "*", "|"]);
                marks.clear();
                marks.extend((cell == maze.start_cell()).then_some('S'));
                while let Some((_, treasure)) = treasures.next_if(|&(at, _)| at == cell) {
                    marks.push(treasure.colour().letter());
                }
                match marks.len() {
                    0 if trodden.get(size.index(cell)).is_some_and(|&moves| moves != 0) => cells += " . ",
                    0 => cells += "   ",
                    1 => cells.extend([" ", &marks, " "]),
                    2 => cells.extend([&marks, " "]),
                    _ => cells += &marks[..MARKS],
                }
            }
            writeln!(f, "{posts}+\n{cells}|")?;
        }
        writeln!(f, "{}+", "+---".repeat(size.columns().into()))
    }
}
