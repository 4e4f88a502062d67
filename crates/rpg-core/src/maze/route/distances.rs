//! The moves between stops: between all of them where that is affordable, else to each one's nearest.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::stops::Stops;
use crate::maze::search::Search;

/// Longer than any route, and still safe to add a few of.
pub(super) const UNKNOWN: u32 = 1 << 29;

/// The most stops that get a full square table: 16 MiB.
const MOST_IN_TABLE: usize = 2048;
/// About how many cells all the searches may visit: a few seconds' worth.
const VISITS: usize = 200_000_000;
/// The neighbours kept for each stop, which are the ones that local search tries.
const NEIGHBOURS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    pub stop: u32,
    pub distance: u32,
}

pub(super) struct Distances {
    stops: usize,
    /// Row by row. Empty if there are too many stops.
    table: Vec<u32>,
    /// For each stop, nearest first.
    neighbours: Vec<Vec<Neighbour>>,
    /// The stop in each cell that has one, other than stop 0.
    pub by_cell: BTreeMap<usize, usize>,
}

impl Distances {
    /// Leaves every stop but the first as a target of the search.
    pub(super) fn measure(stops: &Stops, search: &mut Search) -> Self {
        let count = stops.len();
        let by_cell: BTreeMap<_, _> = stops.cells.iter().copied().zip(0..).skip(1).collect();
        by_cell.keys().for_each(|&cell| search.set_target(cell, true));
        let table = if count <= MOST_IN_TABLE { vec![UNKNOWN; count * count] } else { Vec::new() };
        let mut all = Self { stops: count, table, neighbours: Vec::with_capacity(count), by_cell };

        search.run(stops.cells[0], |_, _| false);
        // Finding k of the stops from each of them visits about k times all the cells.
        let wanted = if all.table.is_empty() { NEIGHBOURS } else { VISITS / search.reached().len() };
        for from in 0..count {
            let mut found = Vec::new();
            let others = count - 1 - usize::from(from > 0);
            search.run(stops.cells[from], |cell, distance| {
                let stop = all.by_cell[&cell];
                if stop != from {
                    found.push(Neighbour { stop: stop as u32, distance });
                }
                found.len() >= wanted.min(others)
            });
            found.iter().for_each(|near| all.learn(from, near.stop as usize, near.distance));
            all.neighbours.push(found[..found.len().min(NEIGHBOURS)].to_vec());
        }
        all
    }

    pub(super) fn learn(&mut self, a: usize, b: usize, distance: u32) {
        if !self.table.is_empty() {
            self.table[a * self.stops + b] = distance;
            self.table[b * self.stops + a] = distance;
        }
    }

    /// [`UNKNOWN`] if it was not measured. Even on the largest board, every pair of up to 47 stops was.
    #[inline]
    pub(super) fn between(&self, a: usize, b: usize) -> u32 {
        if !self.table.is_empty() {
            return self.table[a * self.stops + b];
        }
        let listed =
            |from: usize, to: usize| self.neighbours[from].iter().find(|near| near.stop as usize == to);
        listed(a, b).or_else(|| listed(b, a)).map_or(UNKNOWN, |near| near.distance)
    }

    #[inline]
    pub(super) fn near(&self, stop: usize) -> &[Neighbour] {
        self.neighbours.get(stop).map_or(&[], Vec::as_slice)
    }
}
