//! From the rooms that are wanted, in the order wanted, to a tour that can be walked.
//!
//! A tour *stops* wherever something happens: at a site, and at every room on the way that hurts or heals. From each
//! stop there is a way to the next, and perhaps to later ones, past stops that nothing after them needs.

use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap};
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::sites::Site;
use crate::dungeon::model::{Direction, Door, Plan, RoomId};
use crate::dungeon::play::State;
use crate::playout::TURN_LIMIT;

/// The most rooms that are looked at for a spring after each site.
const NEAR: usize = 60;
/// The most stops, and the most doors, that one way can pass by.
const LONGEST_SKIP: (usize, usize) = (12, 200);

/// A game, as the plan has it.
#[derive(Clone, Copy)]
pub(super) struct Map<'a> {
    pub plan: &'a Plan,
    pub start: &'a State,
    pub sites: &'a [Option<Site>],
}

impl Map<'_> {
    /// What entering a room always does to the hero's health, at most.
    pub(super) fn lasting_effect(self, room: RoomId) -> i32 {
        if self.plan.rooms[room].once { 0 } else { self.plan.rooms[room].effect.most() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    No,
    /// Though it has a boost. Each such room can double the plan, since the hero may or may not have that afterwards.
    Maybe,
    /// A room with no boost may still be passed by.
    Yes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Wanted {
    pub room: RoomId,
    pub want: Want,
}

#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub from: RoomId,
    pub direction: Direction,
}

pub(super) struct Way {
    /// A later stop.
    pub to: usize,
    pub legs: Vec<Leg>,
}

#[derive(Default)]
pub(super) struct Stop {
    pub room: RoomId,
    pub has_effect: bool,
    /// Whether it is the first at its site.
    pub clears: bool,
    /// Whether the hero can step out and in until they are well.
    pub is_spring: bool,
    /// Whether the tour can go on if the hero flees.
    pub can_be_left: bool,
    pub ways: Vec<Way>,
    is_optional: bool,
    /// The last stop that is reached through its room, or by one of its keys.
    needed_until: usize,
}

/// The best way found into a room, by the search with this number.
#[derive(Clone, Copy)]
struct Arrival {
    search: u32,
    leg: Leg,
}

/// Walks a tour as a hero who wins every battle.
struct Walker<'a> {
    map: Map<'a>,
    stops: Vec<Stop>,
    /// The rooms that have been cleared, or walked up to and need no clearing.
    is_open: Vec<bool>,
    /// The stop that cleared each room, and that gave each key.
    cleared_at: Vec<Option<usize>>,
    keys: Vec<Option<usize>>,
    /// For each key that is lacking, the rooms that wait for it.
    locked: BTreeMap<usize, Vec<RoomId>>,
    /// The sites that can now be walked into, since this was last emptied.
    reached: Vec<RoomId>,
    /// The starting room, while its one effect is still to come.
    unspent: Option<RoomId>,
    arrivals: Vec<Option<Arrival>>,
    searches: u32,
    legs: u64,
    work: u64,
}

/// Goes each time to the first wanted site that can be reached, and last to the goal. `None` if that cannot be reached.
/// The work is added to a count, and it gives up past a limit on that.
pub(super) fn tour(map: Map<'_>, order: &[Wanted], work: &mut u64, limit: u64) -> Option<Vec<Stop>> {
    let (rooms, here) = (map.plan.rooms.len(), map.start.room);
    let is_unspent =
        map.plan.rooms[here].once && map.sites[here].as_ref().is_some_and(|site| site.has_effect);
    let mut walker = Walker {
        map,
        stops: vec![Stop { room: here, ..Stop::default() }],
        is_open: vec![false; rooms],
        cleared_at: vec![None; rooms],
        keys: (0..map.plan.doors.locks.len())
            .map(|key| map.start.variables.contains(key).then_some(0))
            .collect(),
        locked: BTreeMap::new(),
        reached: Vec::new(),
        unspent: is_unspent.then_some(here),
        arrivals: vec![None; rooms],
        searches: 0,
        legs: 0,
        work: 4 * rooms as u64,
    };
    let is_whole = walker.walk(order, limit).is_some();
    if is_whole {
        (0..walker.stops.len() - 1).for_each(|from| walker.add_shortcuts(from));
        if map.start.supplies.escapes > 0 {
            walker.allow_flights();
        }
    }
    *work += walker.work;
    is_whole.then_some(walker.stops)
}

impl Walker<'_> {
    fn walk(&mut self, order: &[Wanted], limit: u64) -> Option<()> {
        let (map, goal) = (self.map, Wanted { room: self.map.plan.goal, want: Want::Yes });
        let (mut ranks, mut waiting) = (vec![None; map.sites.len()], BTreeSet::new());
        let wanted = order.iter().enumerate().filter(|(_, wanted)| wanted.want != Want::No);
        wanted.for_each(|(rank, wanted)| ranks[wanted.room] = Some(rank));
        let has_springs = (0..map.sites.len()).any(|room| map.lasting_effect(room) > 0);
        self.clear(Want::Yes);
        // No game is played for longer, and a way that goes back and forth for every key can be far longer.
        while self.here() != goal.room && self.legs < TURN_LIMIT {
            if let Some(legs) = has_springs.then(|| self.path(None)).flatten() {
                self.follow(legs);
            }
            waiting.extend(self.reached.drain(..).filter_map(|room| ranks[room]));
            let (wanted, legs) = loop {
                let wanted = waiting.pop_first().map_or(goal, |rank| order[rank]);
                match (!self.is_open[wanted.room]).then(|| self.path(Some(wanted.room))).flatten() {
                    Some(legs) => break (wanted, legs),
                    None if wanted == goal => return None,
                    None => {}
                }
            };
            self.follow(legs);
            self.clear(wanted.want);
            (self.work <= limit).then_some(())?;
        }
        Some(())
    }

    fn here(&self) -> RoomId {
        self.stops[self.stops.len() - 1].room
    }

    fn door(&self, leg: Leg) -> Door {
        self.map.plan.doors.get(leg.from, leg.direction).expect("a leg is through a door")
    }

    /// The stops that a door needs: for the room behind it, and for its key.
    fn needs(&self, door: Door) -> impl Iterator<Item = usize> + use<> {
        self.cleared_at[door.to].into_iter().chain(door.key.and_then(|key| self.keys[key]))
    }

    /// Adds a stop at the end of a path, and one wherever something happens on it.
    fn follow(&mut self, path: Vec<Leg>) {
        let mut legs = Vec::new();
        self.legs += path.len() as u64;
        for (left, &leg) in (0..path.len()).rev().zip(&path) {
            let (door, to) = (self.door(leg), self.stops.len());
            self.needs(door).for_each(|needed| self.stops[needed].needed_until = to);
            legs.push(leg);
            let (effect, is_unspent) = (self.map.lasting_effect(door.to), self.unspent == Some(door.to));
            if left == 0 || effect != 0 || is_unspent {
                self.unspent.take_if(|_| is_unspent);
                self.stops[to - 1].ways.push(Way { to, legs: core::mem::take(&mut legs) });
                self.stops.push(Stop {
                    room: door.to,
                    has_effect: effect != 0 || is_unspent,
                    is_spring: effect > 0 && !door.one_way && self.map.lasting_effect(leg.from) >= 0,
                    is_optional: true,
                    ..Stop::default()
                });
            }
        }
    }

    /// Clears the site of the last stop, and opens all that lies behind it.
    fn clear(&mut self, want: Want) {
        let (Map { plan, sites, .. }, at, room) = (self.map, self.stops.len() - 1, self.here());
        let Some(site) = &sites[room] else { return };
        let stop = &mut self.stops[at];
        (stop.clears, stop.has_effect) = (true, site.has_effect && at > 0);
        stop.is_optional = want == Want::Maybe || !site.boosts();
        self.cleared_at[room] = Some(at);
        let mut open = vec![room];
        for key in site.keys() {
            self.keys[key].get_or_insert(at);
            open.extend(self.locked.remove(&key).unwrap_or_default());
        }
        while let Some(next) = open.pop() {
            if next != room && sites[next].is_some() {
                self.reached.extend((!self.is_open[next]).then_some(next));
            } else if !core::mem::replace(&mut self.is_open[next], true) {
                for (_, door) in plan.doors.of(next) {
                    match door.key.filter(|&key| self.keys[key].is_none()) {
                        Some(key) => self.locked.entry(key).or_default().push(door.to),
                        None => open.push(door.to),
                    }
                }
            }
        }
    }

    /// The least harmful path through open rooms to a site, or else to a spring that is near and has a way back.
    fn path(&mut self, site: Option<RoomId>) -> Option<Vec<Leg>> {
        let (map, from) = (self.map, self.here());
        let is_sought = |room| site.map_or(room != from && map.lasting_effect(room) > 0, |site| room == site);
        let (mut open, mut seen) = (BinaryHeap::from([Reverse((0_u64, from, from, 0))]), 0);
        self.searches += 1;
        while let Some(Reverse((cost, room, before, direction))) = open.pop() {
            if self.arrivals[room].is_some_and(|known| known.search == self.searches) {
                continue;
            }
            let leg = Leg { from: before, direction: Direction::ALL[direction] };
            self.arrivals[room] = Some(Arrival { search: self.searches, leg });
            (seen, self.work) = (seen + 1, self.work + 8);
            if is_sought(room) {
                let earlier = |leg: &Leg| Some(self.arrivals[leg.from].filter(|_| leg.from != from)?.leg);
                let mut legs = Vec::from_iter(core::iter::successors(Some(leg), earlier));
                legs.reverse();
                return Some(legs);
            } else if site.is_none() && seen > NEAR {
                break;
            }
            for (direction, door) in map.plan.doors.of(room) {
                let is_unlocked = door.key.is_none_or(|key| self.keys[key].is_some());
                if is_unlocked
                    && (self.is_open[door.to] || site == Some(door.to))
                    && (site.is_some() || !door.one_way)
                {
                    let harm = if is_sought(door.to) {
                        0
                    } else {
                        map.lasting_effect(door.to).min(0).unsigned_abs()
                    };
                    open.push(Reverse((cost + 1 + 50 * u64::from(harm), door.to, room, direction.index())));
                }
            }
        }
        None
    }

    /// Monsters can be left alive only in a room that the tour enters and leaves by one door, and if they drop nothing.
    fn allow_flights(&mut self) {
        // For each room that the tour touches, its one neighbour there, unless it has several.
        let (Map { plan, start, sites }, mut neighbours) = (self.map, vec![None; self.is_open.len()]);
        let legs = self.stops.iter().flat_map(|stop| &stop.ways).flat_map(|way| &way.legs).copied();
        let back = start.way_back.map(|direction| Leg { from: start.room, direction });
        for leg in legs.chain(back) {
            let Some(door) = plan.doors.get(leg.from, leg.direction) else { continue };
            for (room, other) in [(leg.from, door.to), (door.to, leg.from)] {
                let only = neighbours[room].get_or_insert(Some(other));
                only.take_if(|only| *only != other || door.one_way);
            }
        }
        for stop in self.stops.iter_mut().filter(|stop| stop.clears && stop.room != plan.goal) {
            stop.can_be_left = matches!(neighbours[stop.room], Some(Some(_)))
                && sites[stop.room].as_ref().is_some_and(Site::drops_nothing);
        }
    }

    /// Each follows the ways of the stops that it passes by, less any detour that comes back to a room.
    fn add_shortcuts(&mut self, from: usize) {
        let (mut legs, mut walked, mut needed_until) = (Vec::<Leg>::new(), 0, 0);
        for to in (from + 1..self.stops.len()).take(LONGEST_SKIP.0) {
            let way = &self.stops[to - 1].ways[0].legs;
            walked += way.len();
            if walked > LONGEST_SKIP.1 {
                break;
            }
            for &leg in way {
                legs.push(leg);
                let room = self.door(leg).to;
                legs.truncate(legs.iter().position(|earlier| earlier.from == room).unwrap_or(legs.len()));
            }
            self.work += 4 * (way.len() + legs.len()) as u64;
            let is_clear = |(at, &leg): (usize, &Leg)| {
                (at == 0 || self.map.lasting_effect(leg.from) == 0)
                    && self.needs(self.door(leg)).all(|needed| needed <= from || needed >= to)
            };
            if to > from + 1
                && needed_until <= to
                && !legs.is_empty()
                && legs.iter().enumerate().all(is_clear)
            {
                self.stops[from].ways.push(Way { to, legs: legs.clone() });
            }
            if !self.stops[to].is_optional {
                break;
            }
            needed_until = needed_until.max(self.stops[to].needed_until);
        }
    }
}
