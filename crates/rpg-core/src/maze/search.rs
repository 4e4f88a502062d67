//! Breadth-first search over a grid, reusable so that many short searches cost only what they visit.

use alloc::vec::Vec;

use super::grid::Grid;
use super::{Cell, Maze, Move, Treasure};

/// Each cell is one byte: its open moves, then the move that first reached it, then two flags.
const OPEN: u8 = 0b1111;
const ARRIVAL_SHIFT: u8 = 4;
const TARGET: u8 = 1 << 6;
const SEEN: u8 = 1 << 7;

pub(crate) struct Search {
    cells: Vec<u8>,
    strides: [usize; 4],
    /// The cells that the last search reached, nearest first.
    queue: Vec<u32>,
}

impl Search {
    pub(crate) fn new(grid: Grid) -> Self {
        Self { strides: grid.size.strides(), queue: Vec::with_capacity(grid.open.len()), cells: grid.open }
    }

    pub(crate) fn set_target(&mut self, cell: usize, is_target: bool) {
        self.cells[cell] = if is_target { self.cells[cell] | TARGET } else { self.cells[cell] & !TARGET };
    }

    /// Visits cells nearest first, calls `enough` with each target and its distance, and stops when that says so.
    #[inline]
    pub(crate) fn run(&mut self, from: usize, mut enough: impl FnMut(usize, u32) -> bool) -> Option<usize> {
        let Self { cells, strides, queue } = self;
        for cell in queue.drain(..) {
            cells[cell as usize] &= OPEN | TARGET;
        }
        cells[from] |= SEEN;
        queue.push(from as u32);
        let (mut head, mut level_end, mut distance) = (0, 1, 0);
        while let Some(&cell) = queue.get(head) {
            let next_level = head == level_end;
            distance += u32::from(next_level);
            level_end = if next_level { queue.len() } else { level_end };
            let (cell, byte) = (cell as usize, cells[cell as usize]);
            if byte & TARGET != 0 && enough(cell, distance) {
                return Some(cell);
            }
            // Leaving out the way back makes a corridor one turn of this loop, which the processor predicts well.
            let back = if head == 0 { 0 } else { arrival(byte).opposite().bit() };
            let mut ways = byte & OPEN & !back;
            while ways != 0 {
                let step = Move::first_of(ways);
                ways &= ways - 1;
                let next = cell.wrapping_add(strides[step as usize]);
                if cells[next] & SEEN == 0 {
                    cells[next] |= SEEN | (step as u8) << ARRIVAL_SHIFT;
                    queue.push(next as u32);
                }
            }
            head += 1;
        }
        None
    }

    pub(crate) fn reached(&self) -> &[u32] {
        &self.queue
    }

    pub(crate) fn has_reached(&self, cell: usize) -> bool {
        self.cells[cell] & SEEN != 0
    }

    /// A shortest path, if there is one. Other targets are passed by.
    pub(crate) fn path(&mut self, from: usize, to: usize) -> Option<Vec<Move>> {
        let was_target = self.cells[to] & TARGET != 0;
        self.set_target(to, true);
        let found = self.run(from, |cell, _| cell == to);
        self.set_target(to, was_target);

        let mut cell = found?;
        let mut path = Vec::new();
        while cell != from {
            let step = arrival(self.cells[cell]);
            path.push(step);
            cell = cell.wrapping_sub(self.strides[step as usize]);
        }
        path.reverse();
        Some(path)
    }
}

#[inline]
fn arrival(byte: u8) -> Move {
    Move::ALL[usize::from(byte >> ARRIVAL_SHIFT) & 3]
}

impl Maze {
    /// The fewest moves from one cell to another. `None` if walls part them, or either is off the board.
    pub fn shortest_path(&self, from: Cell, to: Cell) -> Option<Vec<Move>> {
        let size = self.size();
        (size.contains(from) && size.contains(to)).then_some(())?;
        Search::new(self.grid().clone()).path(size.index(from), size.index(to))
    }

    /// The treasures that the player cannot reach, in the order given. The maze can be won if there are none.
    pub fn unreachable(&self) -> Vec<Treasure> {
        let size = self.size();
        let mut search = Search::new(self.grid().clone());
        search.run(size.index(self.start_cell()), |_, _| false);
        let reached = |cell| search.has_reached(size.index(cell));
        self.treasures()
            .iter()
            .copied()
            .filter(|treasure| !size.cell_at(treasure.centre()).is_some_and(reached))
            .collect()
    }
}
