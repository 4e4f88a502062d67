//! Joining a sheet's rooms: straight where they face each other, and otherwise round the gutters.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use rpg_core::dungeon::Direction;

use super::graph::{Graph, Link};
use super::sheet::{Corridor, Sheet, Spot, Stub};
use crate::words::count;

/// The steps that the search for one corridor may take, and those of a sheet for each of its rooms.
const EFFORT: usize = 3000;
const EFFORT_PER_ROOM: usize = 60;
const BEND: i32 = 2;
const CROSSING: i32 = 4;

#[derive(Clone, Copy, PartialEq)]
enum Use {
    /// Beside a room, for its exit on that side.
    KeptFor(usize),
    /// Another corridor may cross here.
    Straight {
        is_upright: bool,
    },
    Full,
}

fn is_upright(direction: Direction) -> bool {
    matches!(direction, Direction::North | Direction::South)
}

struct Router {
    sheet: Sheet,
    used: HashMap<Spot, Use>,
    effort: usize,
}

/// Every room once, with gutters around it. The highest floor comes first.
pub fn sheets(graph: &Graph<'_>) -> Vec<Sheet> {
    let mut sheets = Vec::new();
    for (room, position) in graph.positions.iter().enumerate() {
        sheets.resize_with(sheets.len().max(position.sheet + 1), Sheet::default);
        let [row, column] = [position.row, position.column].map(|line| 2 * line as i32 + 1);
        let sheet = &mut sheets[position.sheet];
        (sheet.rows, sheet.columns) = (sheet.rows.max(row + 2), sheet.columns.max(column + 2));
        sheet.rooms.push((room, Spot { row, column }));
        sheet.floor = position.floor;
    }
    if sheets.iter().any(|sheet| sheet.floor != 0) {
        sheets.sort_by_key(|sheet| Reverse(sheet.floor));
        sheets.iter_mut().for_each(|sheet| sheet.title = Some(floor_name(sheet.floor)));
    }
    sheets.into_iter().map(|sheet| join(graph, sheet)).collect()
}

fn floor_name(floor: i32) -> String {
    match floor {
        0 => "Starting floor".into(),
        _ => format!("{} {}", count(floor.unsigned_abs(), "floor"), if floor > 0 { "up" } else { "down" }),
    }
}

fn join(graph: &Graph<'_>, mut sheet: Sheet) -> Sheet {
    let spots: HashMap<_, _> = sheet.rooms.iter().copied().collect();
    let mut links: Vec<_> = spots.keys().flat_map(|&room| &graph.touching[room]).copied().collect();
    links.sort_unstable();
    links.dedup();
    let stubs = |link: usize| {
        let Link { from, to, exit, back, .. } = graph.links[link];
        let ends = [Some((from, exit)), to.zip(back)].into_iter().flatten();
        let spots = &spots;
        ends.filter_map(move |(room, exit)| {
            let side = exit.direction();
            Some(Stub { link, room, side, spot: spots.get(&room)?.towards(side, 1) })
        })
    };
    let ends = |link: usize| {
        let link = &graph.links[link];
        Some([*spots.get(&link.from)?, *spots.get(&link.to?)?])
    };

    let (stairs, mut links): (Vec<_>, Vec<_>) =
        links.into_iter().partition(|&link| graph.links[link].side().is_vertical());
    sheet.stairs = stairs.into_iter().flat_map(stubs).collect();

    let mut used: HashMap<_, _> = spots.values().map(|&spot| (spot, Use::Full)).collect();
    for stub in links.iter().flat_map(|&link| stubs(link)) {
        let kept = Use::KeptFor(stub.link);
        let is_contested = used.get(&stub.spot).is_some_and(|&other| other != kept);
        used.insert(stub.spot, if is_contested { Use::Full } else { kept });
    }
    let mut router = Router { effort: EFFORT_PER_ROOM * spots.len() + EFFORT, sheet, used };
    links.retain(|&id| !ends(id).is_some_and(|ends| router.lay_straight(id, graph.links[id].side(), ends)));
    links.retain(|&id| !ends(id).is_some_and(|ends| router.lay_bent(id, &graph.links[id], ends)));
    router.sheet.stubs = links.into_iter().flat_map(stubs).collect();
    router.sheet
}

impl Router {
    /// What it costs a link's corridor to enter a spot; `None` if it cannot.
    fn cost(&self, link: usize, spot: Spot, heading: Direction) -> Option<i32> {
        let is_inside =
            (0..self.sheet.rows).contains(&spot.row) && (0..self.sheet.columns).contains(&spot.column);
        match self.used.get(&spot) {
            None => is_inside.then_some(1),
            Some(&Use::KeptFor(owner)) => (owner == link).then_some(1),
            Some(&Use::Straight { is_upright: other }) => (other != is_upright(heading)).then_some(CROSSING),
            Some(Use::Full) => None,
        }
    }

    fn lay_straight(&mut self, link: usize, side: Direction, [from, to]: [Spot; 2]) -> bool {
        let fits = from.facing(to) == Some(side)
            && from.between(to).all(|spot| self.cost(link, spot, side).is_some());
        if fits {
            self.lay(link, [from].into_iter().chain(from.between(to)).chain([to]).collect());
        }
        fits
    }

    /// A* over spots and headings. A one-way exit may arrive on any side.
    fn lay_bent(&mut self, id: usize, link: &Link<'_>, [from, to]: [Spot; 2]) -> bool {
        let first = (from.towards(link.side(), 1), link.side());
        if self.cost(id, first.0, first.1).is_none() {
            return false;
        }
        let mut came = HashMap::new();
        let mut open = BinaryHeap::from([Reverse((0, 0, first, None))]);
        for _ in 0..EFFORT.min(self.effort) {
            let Some(Reverse((_, cost, here @ (spot, heading), before))) = open.pop() else { break };
            self.effort -= 1;
            if came.contains_key(&here) {
                continue;
            }
            came.insert(here, before);
            if spot == to {
                let back = std::iter::successors(Some(here), |step| came[step]);
                let mut spots: Vec<_> = back.map(|(spot, _)| spot).chain([from]).collect();
                spots.reverse();
                self.lay(id, spots);
                return true;
            }
            let may_turn = !matches!(self.used.get(&spot), Some(Use::Straight { .. }));
            for way in Direction::COMPASS
                .into_iter()
                .filter(|&way| way == heading || may_turn && way != heading.opposite())
            {
                let next = spot.towards(way, 1);
                let arrives = next == to && (way == link.side() || link.is_one_way());
                if let Some(step) = if arrives { Some(1) } else { self.cost(id, next, way) } {
                    let cost = cost + step + if way == heading { 0 } else { BEND };
                    open.push(Reverse((cost + next.distance(to), cost, (next, way), Some(here))));
                }
            }
        }
        false
    }

    fn lay(&mut self, link: usize, spots: Vec<Spot>) {
        for three in spots.windows(3) {
            // The spot kept beside a room holds the lock, so nothing crosses it.
            let straight = three[0].facing(three[2]).filter(|_| !self.used.contains_key(&three[1]));
            let used = straight.map_or(Use::Full, |way| Use::Straight { is_upright: is_upright(way) });
            self.used.insert(three[1], used);
        }
        self.sheet.corridors.push(Corridor { link, spots });
    }
}
