//! Giving each room a spot.
//!
//! Exits need not agree with a plane. Where a room's spot is taken, the sheet is stretched to make a new one. A sheet
//! takes only so much stretching and empty space, which keeps the work linear; what is left begins another.
//!
//! A room that only choices lead to has no side to lie on. It goes below the rooms that lead there, with any that
//! its exits join it to, so a story reads down the sheet.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

use foldhash::fast::FixedState;

use super::flow::Flow;
use super::neighbours::{Neighbour, Neighbours};
use super::spot::Spot;
use crate::dungeon::model::{Direction, Walk};

// These are only looked up in, summed over or changed entry by entry, so their order never shows.
type HashMap<K, V> = hashbrown::HashMap<K, V, FixedState>;
type HashSet<T> = hashbrown::HashSet<T, FixedState>;

const STRETCHES: usize = 24;
/// How far from a room its choices' rooms may lie: to either side, and down.
const CHOICES_REACH: [i32; 2] = [2, 6];
/// Straightening tries every move against every link, so it is for small sheets.
const STRAIGHTEN_UP_TO: usize = 48;

/// Where a room lies on a map. No two rooms of a map have the same position. They sort in reading order.
///
/// Exits need not agree with a plane, so the room beyond one may be several squares away, out of line or on another
/// sheet. Later releases may place rooms better, so do not store positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MapPosition {
    /// Which flat piece of the map it is on. The start is on sheet 0. Stairs do not join rooms into one sheet.
    pub sheet: usize,
    /// From 0 in the north of the sheet. No row is empty.
    pub row: usize,
    /// From 0 in the west of the sheet. No column is empty.
    pub column: usize,
    /// How many floors its sheet lies above the start, or if negative below. It is not serialised when it is 0.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_zero"))]
    pub floor: i32,
}

/// The floor of each room. Rooms that can be walked between without stairs share one, whatever other stairs say. A
/// choice keeps to its floor, unless an exit says otherwise. It also gives the rooms in the order that it met them.
fn floors(Neighbours { by_exit, by_choice }: &Neighbours, start: usize) -> (Vec<i32>, Vec<usize>) {
    let (mut floors, mut met) = (vec![None; by_exit.len()], Vec::new());
    for first in [start].into_iter().chain(0..by_exit.len()) {
        let (mut open, mut chosen) = (VecDeque::from([(first, 0)]), VecDeque::new());
        while let Some((room, floor)) = open.pop_front().or_else(|| chosen.pop_front()) {
            let Some(unknown @ None) = floors.get_mut(room) else { continue };
            *unknown = Some(floor);
            met.push(room);
            chosen.extend(by_choice[room].iter().map(|&next| (next, floor)));
            for next in &by_exit[room] {
                match next.side {
                    Direction::Up => open.push_back((next.room, floor + 1)),
                    Direction::Down => open.push_back((next.room, floor - 1)),
                    _ => open.push_front((next.room, floor)),
                }
            }
        }
    }
    (floors.into_iter().flatten().collect(), met)
}

/// A position for each room of a graph.
pub(super) fn positions(neighbours: Neighbours, start: usize) -> Vec<MapPosition> {
    let (floors, mut met) = floors(&neighbours, start);
    let Neighbours { by_exit: mut graph, by_choice } = neighbours;
    let to_lone_rooms =
        |nexts: &Vec<usize>| nexts.iter().copied().filter(|&next| graph[next].is_empty()).collect();
    let mut flow = Flow::new(by_choice.iter().map(to_lone_rooms).collect(), start);
    let has_exits = Vec::from_iter(graph.iter().map(|around| !around.is_empty()));
    graph.iter_mut().for_each(|around| around.retain(|next| !next.side.is_vertical()));

    let (mut is_placed, mut positions) =
        (vec![false; graph.len()], vec![MapPosition::default(); graph.len()]);
    // An area must not begin a sheet before the one with the choice that leads to it.
    let has_choices = by_choice.iter().any(|nexts| !nexts.is_empty());
    met.retain(|&room| has_choices && has_exits[room]);
    let mut sheets = 0..;
    for first in [start].into_iter().chain(met).chain(core::mem::take(&mut flow.order)) {
        if is_placed.get(first) != Some(&false) {
            continue;
        }
        let (mut placed, mut apart, mut at) =
            (Sheet::joined_to(&graph, first, &mut is_placed), Vec::new(), 0);
        while let Some(&(room, _)) = placed.order.get(at) {
            // A lone room waits for all that lead to it, so that branches of unequal length join below both.
            let areas = by_choice[room]
                .iter()
                .copied()
                .filter(|&next| has_exits[next] && floors[next] == floors[first]);
            for next in flow.pass(room).into_iter().chain(areas) {
                if is_placed[next] {
                    continue;
                }
                if has_exits[next] {
                    apart.extend(placed.append(Sheet::joined_to(&graph, next, &mut is_placed), room));
                } else if let Some(spot) = placed.free_below(placed.spots[&room]) {
                    placed.put(next, next, spot);
                    is_placed[next] = true;
                }
            }
            at += 1;
        }
        for (placed, sheet) in [placed].into_iter().chain(apart).zip(&mut sheets) {
            placed.finish(sheet, floors[first], &mut positions);
        }
    }
    positions
}

struct Sheet<'a> {
    graph: &'a [Vec<Neighbour>],
    /// Each room, with the one that it was placed beside.
    order: Vec<(usize, usize)>,
    spots: HashMap<usize, Spot>,
    /// By rooms, and by the corridors that they were placed along.
    taken: HashSet<Spot>,
    /// How far the rooms reach in each of `Direction::COMPASS`.
    reach: [i32; 4],
}

impl<'a> Sheet<'a> {
    /// Of the rooms that exits join to one.
    fn joined_to(graph: &'a [Vec<Neighbour>], first: usize, is_placed: &mut [bool]) -> Self {
        let mut placed = Self::grow(graph, first, is_placed);
        if placed.order.len() <= STRAIGHTEN_UP_TO {
            placed.straighten();
            placed.retake();
        }
        placed
    }

    fn grow(graph: &'a [Vec<Neighbour>], first: usize, is_placed: &mut [bool]) -> Self {
        let mut placed = Self {
            graph,
            order: Vec::new(),
            spots: HashMap::default(),
            taken: HashSet::default(),
            reach: [0; 4],
        };
        placed.put(first, first, Spot::default());
        is_placed[first] = true;
        // Doors go first: a one-way exit says less about where a room lies.
        let (mut doors, mut one_ways) = (VecDeque::new(), VecDeque::new());
        let (mut newest, mut stretches) = (Some(first), 0);
        loop {
            if let Some(room) = newest.take() {
                for next in &graph[room] {
                    let queue = if next.is_one_way { &mut one_ways } else { &mut doors };
                    queue.push_back((room, next.room, next.side));
                }
            }
            let Some((room, next, side)) = doors.pop_front().or_else(|| one_ways.pop_front()) else {
                return placed;
            };
            let spot = placed.spots[&room].towards(side, 1);
            if is_placed[next] || !placed.has_space_for(spot) {
                continue;
            }
            if placed.taken.contains(&spot) {
                if stretches == STRETCHES {
                    continue;
                }
                stretches += 1;
                placed.stretch(spot, side);
            }
            // Two one-way exits may ask for one side of a room, and stretching does not part them.
            if !placed.taken.contains(&spot) {
                placed.put(next, room, spot);
                (is_placed[next], newest) = (true, Some(next));
            }
        }
    }

    /// Adds the rooms of another below all of its own, with their first under one of them. It gives back what has no space.
    fn append(&mut self, area: Self, under: usize) -> Option<Self> {
        let [north, south, east, west] = area.reach;
        let below = self.reach[Direction::South.index()] + north + 1;
        let aside = self.spots[&under].along(Direction::East);
        let moved = |spot: Spot| spot.towards(Direction::South, below).towards(Direction::East, aside);
        let corner =
            |side, steps| moved(Spot::default().towards(Direction::South, south).towards(side, steps));
        if !(self.has_space_for(corner(Direction::East, east))
            && self.has_space_for(corner(Direction::West, west)))
        {
            return Some(area);
        }
        for &(room, beside) in &area.order {
            self.put(room, beside, moved(area.spots[&room]));
        }
        None
    }

    /// The nearest, in the highest row. It keeps near the sheet's middle, so that the sheet stays narrow.
    fn free_below(&self, spot: Spot) -> Option<Spot> {
        let ([aside, down], east) = (CHOICES_REACH, spot.along(Direction::East));
        let rows = (1..=down).map(|rows| spot.towards(Direction::South, rows));
        rows.filter_map(|below| {
            let columns = (-aside..=aside).filter(|step| (east + step).abs() <= east.abs().max(aside));
            let spots = columns.map(|step| (step, below.towards(Direction::East, step)));
            let free = spots.filter(|&(_, spot)| !self.taken.contains(&spot) && self.has_space_for(spot));
            free.min_by_key(|&(step, _)| (step.abs(), (east + step).abs(), -step))
        })
        .map(|(_, spot)| spot)
        .next()
    }

    fn reach_with(&self, spot: Spot) -> [i32; 4] {
        core::array::from_fn(|side| self.reach[side].max(spot.along(Direction::COMPASS[side])))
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
        self.retake();
    }

    /// Works out what is taken, after rooms have moved.
    fn retake(&mut self) {
        self.taken.clear();
        for (room, beside) in &self.order {
            let spot = self.spots[room];
            self.taken.extend(spot.between(self.spots[beside]).chain([spot]));
            self.reach = self.reach_with(spot);
        }
    }

    /// Each exit on the sheet, from both ends.
    fn neighbours(&self, room: usize) -> impl Iterator<Item = (usize, Direction)> {
        self.graph[room]
            .iter()
            .map(|next| (next.room, next.side))
            .filter(|(next, _)| self.spots.contains_key(next))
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
                for push in
                    Direction::COMPASS.into_iter().filter(|&push| push != side && push != side.opposite())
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
        let pushed = |&room: &usize| {
            let (spots, ahead) =
                (&self.spots, self.neighbours(room).filter(move |&(_, side)| side != direction.opposite()));
            ahead
                .filter(move |(next, side)| spots[&room].facing(spots[next]) == Some(*side))
                .map(|(next, _)| next)
        };
        let moving = Vec::from_iter(Walk::new([room]).along(pushed));
        for room in moving {
            self.spots.entry(room).and_modify(|spot| *spot = spot.towards(direction, steps));
        }
    }

    /// Drops the empty rows and columns.
    fn finish(self, sheet: usize, floor: i32, positions: &mut [MapPosition]) {
        let [rows, columns] = [Direction::South, Direction::East].map(|axis| {
            let mut used: Vec<_> = self.spots.values().map(|spot| spot.along(axis)).collect();
            used.sort_unstable();
            used.dedup();
            used
        });
        for (room, _) in &self.order {
            let place =
                |used: &[i32], axis| used.partition_point(|&line| line < self.spots[room].along(axis));
            positions[*room] = MapPosition {
                sheet,
                row: place(&rows, Direction::South),
                column: place(&columns, Direction::East),
                floor,
            };
        }
    }
}

#[cfg(feature = "serde")]
fn is_zero(number: &i32) -> bool {
    *number == 0
}
