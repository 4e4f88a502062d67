//! Giving each room a spot.
//!
//! Exits need not agree with a plane. Where a room's spot is taken, the sheet is stretched to make a new one. A sheet
//! takes only so much stretching and empty space, which keeps the work linear; what is left begins another.

use std::collections::{HashMap, HashSet, VecDeque};

use rpg_core::dungeon::Direction;

use super::corridors;
use super::graph::Graph;
use super::sheet::{Sheet, Spot};

const STRETCHES: usize = 24;
/// Straightening tries every move against every link, so it is for small sheets.
const STRAIGHTEN_UP_TO: usize = 48;

/// Every room once. The start is on the first sheet.
pub fn sheets(graph: &Graph<'_>) -> Vec<Sheet> {
    let mut is_placed = vec![false; graph.rooms.len()];
    let mut sheets = Vec::new();
    for first in [graph.start].into_iter().chain(0..graph.rooms.len()) {
        if !is_placed[first] {
            let mut draft = Draft::grow(graph, first, &mut is_placed);
            if draft.order.len() <= STRAIGHTEN_UP_TO {
                draft.straighten();
            }
            sheets.push(corridors::join(graph, draft.finish()));
        }
    }
    sheets
}

struct Draft<'a> {
    graph: &'a Graph<'a>,
    /// Each room, with the one that it was placed beside.
    order: Vec<(usize, usize)>,
    spots: HashMap<usize, Spot>,
    /// By rooms, and by the corridors that they were placed along.
    taken: HashSet<Spot>,
    /// How far the rooms reach in each of `Direction::ALL`.
    reach: [i32; 4],
}

impl<'a> Draft<'a> {
    fn grow(graph: &'a Graph<'a>, first: usize, is_placed: &mut [bool]) -> Self {
        let mut draft =
            Self { graph, order: Vec::new(), spots: HashMap::new(), taken: HashSet::new(), reach: [0; 4] };
        draft.put(first, first, Spot::default());
        is_placed[first] = true;
        // Doors go first: a chute says less about where a room lies.
        let (mut doors, mut chutes) = (VecDeque::new(), VecDeque::new());
        let (mut newest, mut stretches) = (Some(first), 0);
        loop {
            if let Some(room) = newest.take() {
                for link in graph.touching[room].iter().map(|&link| &graph.links[link]) {
                    let queue = if link.is_one_way() { &mut chutes } else { &mut doors };
                    queue.extend(link.beyond(room).map(|(next, side)| (room, next, side)));
                }
            }
            let Some((room, next, side)) = doors.pop_front().or_else(|| chutes.pop_front()) else {
                return draft;
            };
            let spot = draft.spots[&room].towards(side, 1);
            if is_placed[next] || !draft.has_space_for(spot) {
                continue;
            }
            if draft.taken.contains(&spot) {
                if stretches == STRETCHES {
                    continue;
                }
                stretches += 1;
                draft.stretch(spot, side);
            }
            // Two one-way exits may ask for one side of a room, and stretching does not part them.
            if !draft.taken.contains(&spot) {
                draft.put(next, room, spot);
                (is_placed[next], newest) = (true, Some(next));
            }
        }
    }

    fn reach_with(&self, spot: Spot) -> [i32; 4] {
        std::array::from_fn(|side| self.reach[side].max(spot.along(Direction::ALL[side])))
    }

    fn has_space_for(&self, spot: Spot) -> bool {
        let [north, south, east, west] = self.reach_with(spot).map(i64::from);
        (north + south + 1) * (east + west + 1) <= 400 + 8 * self.order.len() as i64
    }

    fn put(&mut self, room: usize, beside: usize, spot: Spot) {
        self.order.push((room, beside));
        self.spots.insert(room, spot);
        self.taken.insert(spot);
        self.reach = self.reach_with(spot);
    }

    /// Opens an empty row or column through a spot.
    fn stretch(&mut self, at: Spot, side: Direction) {
        for spot in self.spots.values_mut().filter(|spot| spot.along(side) >= at.along(side)) {
            *spot = spot.towards(side, 1);
        }
        self.taken.clear();
        for (room, beside) in &self.order {
            let spot = self.spots[room];
            self.taken.extend(spot.between(self.spots[beside]).chain([spot]));
            self.reach = self.reach_with(spot);
        }
    }

    /// Each exit on the sheet, from both ends.
    fn neighbours(&self, room: usize) -> impl Iterator<Item = (usize, Direction)> {
        let links = self.graph.touching[room].iter().map(|&link| &self.graph.links[link]);
        links.filter_map(move |link| link.beyond(room)).filter(|(next, _)| self.spots.contains_key(next))
    }

    /// How many exits run straight with no room in the way; 0 if two rooms share a spot.
    fn straight_exits(&self) -> usize {
        let rooms: HashSet<_> = self.spots.values().copied().collect();
        let from = |(&room, &spot): (&usize, &Spot)| {
            let is_straight = |&(next, side): &(usize, Direction)| {
                let next = self.spots[&next];
                spot.facing(next) == Some(side) && spot.between(next).all(|spot| !rooms.contains(&spot))
            };
            self.neighbours(room).filter(is_straight).count()
        };
        if rooms.len() < self.spots.len() { 0 } else { self.spots.iter().map(from).sum() }
    }

    /// Where a loop has sides of unequal length, lengthens the short one.
    fn straighten(&mut self) {
        for at in 0..self.order.len() {
            let room = self.order[at].0;
            for (next, side) in self.neighbours(room).take(8).collect::<Vec<_>>() {
                for push in Direction::ALL.into_iter().filter(|&push| push != side && push != side.opposite())
                {
                    let steps = self.spots[&next].along(push) - self.spots[&room].along(push);
                    if steps > 0 {
                        let (spots, straight) = (self.spots.clone(), self.straight_exits());
                        self.push(room, push, steps);
                        if self.straight_exits() <= straight {
                            self.spots = spots;
                        }
                    }
                }
            }
        }
    }

    /// Moves a room, with those that must move to stay in line with it or ahead of it.
    fn push(&mut self, room: usize, direction: Direction, steps: i32) {
        let (mut moving, mut open) = (HashSet::from([room]), vec![room]);
        while let Some(room) = open.pop() {
            for (next, side) in self.neighbours(room) {
                let is_in_line = self.spots[&room].facing(self.spots[&next]) == Some(side);
                if is_in_line && side != direction.opposite() && moving.insert(next) {
                    open.push(next);
                }
            }
        }
        for room in moving {
            self.spots.entry(room).and_modify(|spot| *spot = spot.towards(direction, steps));
        }
    }

    /// Drops the empty rows and columns, and adds the gutters.
    fn finish(self) -> Sheet {
        let [rows, columns] = [Direction::South, Direction::East].map(|axis| {
            let mut used: Vec<_> = self.spots.values().map(|spot| spot.along(axis)).collect();
            used.sort_unstable();
            used.dedup();
            used
        });
        let place = |used: &[i32], line| 2 * used.partition_point(|&other| other < line) as i32 + 1;
        let spot = |Spot { row, column }| Spot { row: place(&rows, row), column: place(&columns, column) };
        Sheet {
            rows: 2 * rows.len() as i32 + 1,
            columns: 2 * columns.len() as i32 + 1,
            rooms: self.order.iter().map(|&(room, _)| (room, spot(self.spots[&room]))).collect(),
            ..Sheet::default()
        }
    }
}
