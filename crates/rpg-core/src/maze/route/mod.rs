//! The shortest route that takes every treasure in reach.
//!
//! Dead ends leave no choice, so they are folded away first (`stops`). What remains is the order of the stops,
//! which is found exactly for a few (`exact`) and by local search for many (`tour`).

mod distances;
mod exact;
mod stops;
mod tour;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt::{self, Write};

use super::search::Search;
use super::{Cell, Maze, MazeGame, Move};
use distances::Distances;
use stops::Stops;

/// Moves that take every treasure that can be reached. Its `Display` form is their letters: `RRDL`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    from: Cell,
    moves: Vec<Move>,
    score: u32,
    optimal: bool,
}

impl Route {
    /// The moves, none of them blocked. The last takes a treasure.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The score after the last move.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// Whether it is proven that no shorter route takes the same treasures.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }

    /// Each move with the cell that it leaves. A route that belongs to another maze stops at the edge of this one.
    pub(crate) fn trace(&self, maze: &Maze) -> impl Iterator<Item = (Cell, Move)> {
        let (size, mut cell) = (maze.size(), self.from);
        self.moves.iter().map_while(move |&step| {
            let next = size.neighbour(cell, step).filter(|_| size.contains(cell))?;
            Some((core::mem::replace(&mut cell, next), step))
        })
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.iter().try_for_each(|step| f.write_char(step.letter()))
    }
}

impl Maze {
    /// A route from the start that takes every treasure in reach.
    ///
    /// It is the shortest if the treasures lie in at most 20 cells or the maze has no loops, and close to it
    /// otherwise. Which of two routes is picked may change between releases.
    pub fn solve(&self) -> Route {
        MazeGame::new(self).solve()
    }
}

impl MazeGame {
    /// Like [`Maze::solve`], from where the player is and for the treasures that are left.
    pub fn solve(&self) -> Route {
        let size = self.maze().size();
        let mut prizes = BTreeMap::<usize, u32>::new();
        for (cell, treasure) in self.treasures() {
            *prizes.entry(size.index(cell)).or_default() += treasure.colour().points();
        }
        let start = size.index(self.player());
        let (stops, core) = Stops::find(self.maze().grid(), start, prizes.keys().copied());
        let mut search = Search::new(core);
        let mut distances = Distances::measure(&stops, &mut search);
        let exact = stops.len() - 1 <= exact::MOST_STOPS;
        let order = if exact {
            exact::order(&stops, &distances)
        } else {
            tour::order(&stops, &mut distances, &mut search)
        };
        let mut moves = stops.walk(&order, &mut search);

        // The walk comes back out of its last dead end, but the game ends at the last treasure.
        let (mut cell, mut score, mut needed, mut cells_taken) = (start, self.score(), 0, 0);
        for (made, step) in (1..).zip(&moves) {
            cell = cell.wrapping_add(size.strides()[*step as usize]);
            if let Some(points) = prizes.remove(&cell) {
                (score, needed, cells_taken) = (score + points, made, cells_taken + 1);
            }
        }
        moves.truncate(needed);
        Route { from: self.player(), optimal: exact || needed == cells_taken, moves, score }
    }
}
