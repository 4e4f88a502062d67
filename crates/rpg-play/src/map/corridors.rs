//! Joining a sheet's rooms: straight where they face each other, and otherwise round the gutters.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use rpg_core::dungeon::Direction;
use rpg_core::view::MapPosition;

use super::graph::{Graph, Link};
use super::sheet::{Corridor, Sheet, Spot, Stub};
use crate::words::count;

/// The steps that the search for one corridor may take, and those of a sheet for each of its rooms.
const EFFORT: usize = 3000;
const EFFORT_PER_ROOM: usize = 60;
/// And the search for a choice's line, which is only worth following if it is short.
const EFFORT_OF_A_JUMP: usize = 500;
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
        let Spot { row, column } = spot_of(*position);
        let sheet = &mut sheets[position.sheet];
        (sheet.rows, sheet.columns) = (sheet.rows.max(row + 2), sheet.columns.max(column + 2));
        sheet.rooms.push((room, Spot { row, column }));
        sheet.floor = position.floor;
    }
    for (id, jump) in graph.jumps.iter().enumerate() {
        let [from, to] = [jump.from, jump.to].map(|room| graph.positions[room]);
        sheets[from.sheet].far_jumps.push((id, spot_of(from)));
        sheets[to.sheet].far_jumps.extend((to.sheet != from.sheet).then_some((id, spot_of(to))));
    }
    if sheets.iter().any(|sheet| sheet.floor != 0) {
        sheets.sort_by_key(|sheet| Reverse(sheet.floor));
        sheets.iter_mut().for_each(|sheet| sheet.title = Some(floor_name(sheet.floor)));
    }
    sheets.into_iter().map(|sheet| join(graph, sheet)).collect()
}

fn spot_of(position: MapPosition) -> Spot {
    let [row, column] = [position.row, position.column].map(|line| 2 * line as i32 + 1);
    Spot { row, column }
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
    links.retain(|&id| {
        let (side, is_one_way) = (graph.links[id].side(), graph.links[id].is_one_way());
        let spots = ends(id).and_then(|ends| router.route(Some(id), &[side], is_one_way, ends));
        spots.map(|spots| router.lay(id, spots)).is_none()
    });
    router.sheet.stubs = links.into_iter().flat_map(stubs).collect();
    router.lay_jumps(graph, &spots);
    router.sheet
}

impl Router {
    /// What it costs a link's corridor to enter a spot; `None` if it cannot.
    fn cost(&self, link: Option<usize>, spot: Spot, heading: Direction) -> Option<i32> {
        let is_inside =
            (0..self.sheet.rows).contains(&spot.row) && (0..self.sheet.columns).contains(&spot.column);
        match self.used.get(&spot) {
            None => is_inside.then_some(1),
            Some(&Use::KeptFor(owner)) => (Some(owner) == link).then_some(1),
            Some(&Use::Straight { is_upright: other }) => (other != is_upright(heading)).then_some(CROSSING),
            Some(Use::Full) => None,
        }
    }

    fn lay_straight(&mut self, link: usize, side: Direction, [from, to]: [Spot; 2]) -> bool {
        let fits = from.facing(to) == Some(side)
            && from.between(to).all(|spot| self.cost(Some(link), spot, side).is_some());
        if fits {
            self.lay(link, [from].into_iter().chain(from.between(to)).chain([to]).collect());
        }
        fits
    }

    /// The shortest go first, in the space that the exits have left.
    fn lay_jumps(&mut self, graph: &Graph<'_>, spots: &HashMap<usize, Spot>) {
        let ends = |id: usize| Some([*spots.get(&graph.jumps[id].from)?, *spots.get(&graph.jumps[id].to)?]);
        let mut far = std::mem::take(&mut self.sheet.far_jumps);
        far.sort_by_key(|&(id, _)| ends(id).map(|[from, to]| from.distance(to)));
        far.retain(|&(link, _)| {
            self.effort = EFFORT_OF_A_JUMP;
            let Some(spots) = ends(link).and_then(|ends| self.route(None, &Direction::COMPASS, true, ends))
            else {
                return true;
            };
            self.occupy(&spots);
            self.sheet.jumps.push(Corridor { link, spots });
            false
        });
        far.sort_unstable();
        self.sheet.far_jumps = far;
    }

    /// A* over spots and headings, leaving by one of some sides. What is one-way may arrive on any side.
    fn route(
        &mut self,
        id: Option<usize>,
        sides: &[Direction],
        is_one_way: bool,
        [from, to]: [Spot; 2],
    ) -> Option<Vec<Spot>> {
        let firsts = sides.iter().map(|&side| (from.towards(side, 1), side));
        let firsts = firsts.filter(|&(spot, side)| self.cost(id, spot, side).is_some());
        let mut open =
            BinaryHeap::from_iter(firsts.map(|first| Reverse((first.0.distance(to), 0, first, None))));
        let mut came = HashMap::new();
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
                return Some(spots);
            }
            let may_turn = !matches!(self.used.get(&spot), Some(Use::Straight { .. }));
            for way in Direction::COMPASS
                .into_iter()
                .filter(|&way| way == heading || may_turn && way != heading.opposite())
            {
                let next = spot.towards(way, 1);
                let arrives = next == to && (is_one_way || sides.contains(&way));
                if let Some(step) = if arrives { Some(1) } else { self.cost(id, next, way) } {
                    let cost = cost + step + if way == heading { 0 } else { BEND };
                    open.push(Reverse((cost + next.distance(to), cost, (next, way), Some(here))));
                }
            }
        }
        None
    }

    fn lay(&mut self, link: usize, spots: Vec<Spot>) {
        self.occupy(&spots);
        self.sheet.corridors.push(Corridor { link, spots });
    }

    fn occupy(&mut self, spots: &[Spot]) {
        for three in spots.windows(3) {
            // The spot kept beside a room holds the lock, so nothing crosses it.
            let straight = three[0].facing(three[2]).filter(|_| !self.used.contains_key(&three[1]));
            let used = straight.map_or(Use::Full, |way| Use::Straight { is_upright: is_upright(way) });
            self.used.insert(three[1], used);
        }
    }
}
