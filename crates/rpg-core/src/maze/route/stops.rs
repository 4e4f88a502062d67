//! Folding dead ends into the cells that they hang from.
//!
//! Any route must go to each treasure in a dead end and, unless it ends there, come back the same way. So a tree of
//! dead ends is one stop with a fixed cost, and ending in it saves the way back from its deepest treasure.

use alloc::vec;
use alloc::vec::Vec;

use crate::maze::Move;
use crate::maze::grid::Grid;
use crate::maze::search::Search;

pub(super) struct Stops {
    /// The start, and then each cell that must be visited. The start comes again if dead ends hang from it.
    pub cells: Vec<usize>,
    /// For each cell, the moves into dead ends that hold treasure.
    branches: Vec<u8>,
    /// For each cell, 1 more than the moves to the deepest treasure in or below it; 0 for none.
    depths: Vec<u32>,
    strides: [usize; 4],
}

impl Stops {
    /// Also returns the grid with its dead ends closed off.
    pub(super) fn find(grid: &Grid, start: usize, treasures: impl Iterator<Item = usize>) -> (Self, Grid) {
        let strides = grid.size.strides();
        let mut stops = Self {
            cells: vec![start],
            branches: vec![0; grid.open.len()],
            depths: vec![0; grid.open.len()],
            strides,
        };
        treasures.for_each(|cell| stops.depths[cell] = 1);
        let mut search = Search::new(grid.clone());
        search.run(start, |_, _| false);

        // Farthest first, so that all below a cell has been folded by the time it is looked at.
        let mut core = grid.clone();
        for cell in search.reached().iter().rev().map(|&cell| cell as usize) {
            let depth = stops.depths[cell];
            if cell != start && core.open[cell].is_power_of_two() {
                let out = Move::first_of(core.open[cell]);
                let parent = cell.wrapping_add(strides[out as usize]);
                core.open[parent] &= !out.opposite().bit();
                if depth > 0 {
                    stops.depths[parent] = stops.depths[parent].max(depth + 1);
                    stops.branches[parent] |= out.opposite().bit();
                }
            } else if depth > 0 {
                stops.cells.push(cell);
            }
        }
        (stops, core)
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    /// The moves saved by ending the route at a stop.
    pub(super) fn saving(&self, stop: usize) -> u32 {
        if stop == 0 { 0 } else { self.depths[self.cells[stop]] - 1 }
    }

    /// The moves that visit the stops in order, with every dead end walked in and out.
    pub(super) fn walk(mut self, order: &[usize], search: &mut Search) -> Vec<Move> {
        let mut moves = Vec::new();
        let mut cell = self.cells[0];
        for &stop in order {
            let target = self.cells[stop];
            if self.depths[target] == 0 {
                continue;
            }
            for step in search.path(cell, target).expect("every stop was found by a search from the start") {
                cell = self.after(cell, step);
                moves.push(step);
                // A treasure that is passed on the way needs no visit of its own.
                if self.branches[cell] == 0 {
                    self.depths[cell] = 0;
                }
            }
            self.explore(cell, &mut moves);
        }
        moves
    }

    /// Depth first, with the deepest branch last, in case the route ends here.
    fn explore(&mut self, mut cell: usize, moves: &mut Vec<Move>) {
        let mut way_back = Vec::new();
        loop {
            let branches = Move::ALL.into_iter().filter(|step| self.branches[cell] & step.bit() != 0);
            let step = if let Some(step) = branches.min_by_key(|&step| self.depths[self.after(cell, step)]) {
                self.branches[cell] &= !step.bit();
                way_back.push(step.opposite());
                step
            } else if let Some(step) = way_back.pop() {
                step
            } else {
                return;
            };
            cell = self.after(cell, step);
            moves.push(step);
        }
    }

    fn after(&self, cell: usize, step: Move) -> usize {
        cell.wrapping_add(self.strides[step as usize])
    }
}
