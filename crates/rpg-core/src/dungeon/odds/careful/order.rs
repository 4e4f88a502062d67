//! Orders of rooms to begin a search from, and small changes to one.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::tour::{Map, Want, Wanted};
use crate::dungeon::model::{RoomId, Walk};
use crate::dungeon::odds::rush;
use crate::playout::TURN_LIMIT;
use crate::sorting;

/// How a room is reached most cheaply.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Entrance {
    /// The room that it is entered from, and the one with the key to that door.
    needs: [Option<RoomId>; 2],
    is_one_way: bool,
}

/// The cheapest ways to all rooms, for a hero who needs no way back.
pub(super) struct Approaches {
    /// Those that can be reached, the cheapest first.
    pub rooms: Vec<RoomId>,
    entrances: Vec<Entrance>,
}

impl Approaches {
    /// Dijkstra's search, in which a locked door waits for its key. A room with no `cost` is not entered.
    pub(super) fn new(Map { plan, start, sites }: Map<'_>, cost: impl Fn(RoomId) -> Option<u64>) -> Self {
        let (mut rooms, mut entrances) = (Vec::new(), vec![None; sites.len()]);
        let mut holders = Vec::from_iter(
            (0..plan.doors.locks.len()).map(|key| start.variables.contains(key).then_some(start.room)),
        );
        let mut waiting = vec![Vec::new(); holders.len()];
        let mut open = BinaryHeap::from([Reverse((0, start.room, Entrance::default()))]);
        while let Some(Reverse((total, room, entrance))) = open.pop() {
            if entrances[room].is_some() {
                continue;
            }
            entrances[room] = Some(entrance);
            rooms.push(room);
            let mut doors = Vec::from_iter(plan.doors.of(room).map(|(_, door)| (room, door)));
            for key in sites[room].iter().flat_map(|site| site.keys()) {
                holders[key].get_or_insert(room);
                doors.append(&mut waiting[key]);
            }
            for (from, door) in doors.into_iter().filter(|_| room != plan.goal) {
                match door.key.map(|key| (key, holders[key])) {
                    Some((key, None)) => waiting[key].push((from, door)),
                    key => {
                        let entrance = Entrance {
                            needs: [Some(from), key.and_then(|key| key.1)],
                            is_one_way: door.one_way,
                        };
                        open.extend(
                            cost(door.to).map(|cost| Reverse((total + 1 + 16 * cost, door.to, entrance))),
                        );
                    }
                }
            }
        }
        Self { rooms, entrances: entrances.into_iter().map(Option::unwrap_or_default).collect() }
    }

    /// For each room, whether it is one of some, or is needed to reach them.
    fn with_needs(&self, rooms: impl IntoIterator<Item = RoomId>) -> Vec<bool> {
        let mut is_needed = vec![false; self.entrances.len()];
        let needed = Walk::new(rooms).along(|&room| self.entrances[room].needs.into_iter().flatten());
        needed.for_each(|room| is_needed[room] = true);
        is_needed
    }

    /// Each room's place in an order that finishes one branch before the next, so that little is walked twice.
    fn depth_first(&self) -> Vec<usize> {
        let (mut sizes, mut places) = (vec![1; self.entrances.len()], vec![0; self.entrances.len()]);
        let entered = || self.rooms.iter().filter_map(|&room| Some((room, self.entrances[room].needs[0]?)));
        entered().rev().for_each(|(room, from)| sizes[from] += sizes[room]);
        let mut next = vec![1; sizes.len()];
        for (room, from) in entered() {
            (places[room], next[room]) = (next[from], next[from] + 1);
            next[from] += sizes[room];
        }
        places
    }

    /// Wants a room, and all that it needs.
    fn want(&self, order: &mut [Wanted], room: RoomId) {
        let is_needed = self.with_needs([room]);
        order.iter_mut().filter(|wanted| is_needed[wanted.room]).for_each(|wanted| wanted.want = Want::Yes);
    }

    /// The cheapest way to the goal and the shortest, each with more and fewer of the side rooms that have a reward.
    pub(super) fn first_orders(&self, map: Map<'_>) -> impl Iterator<Item = Vec<Wanted>> {
        let is_needed = self.with_needs([map.plan.goal]);
        let cheapest = Vec::from_iter(self.rooms.iter().copied().filter(|&room| is_needed[room]));
        // One-way exits can make the cheapest way impossible, but a rush's way can always be walked.
        let shortest = core::iter::once_with(move || {
            let step = |room: &mut RoomId, direction| {
                *room = map.plan.doors.get(*room, direction)?.to;
                Some(*room)
            };
            rush::route(map.plan, map.start, TURN_LIMIT).into_iter().scan(map.start.room, step).collect()
        });
        let mut costs =
            Vec::from_iter(map.sites.iter().flatten().map(|site| site.cost).filter(|&cost| cost > 0));
        costs.sort_unstable();
        let limit = |share: usize| costs.get(costs.len() * share / 4).copied().unwrap_or(u64::MAX);
        let limits = [None, Some(limit(4)), Some(0), Some(limit(2)), Some(limit(1)), Some(limit(3))];
        let orders = move |main: Vec<_>| limits.into_iter().map(move |limit| self.around(map, &main, limit));
        [cheapest].into_iter().chain(shortest).flat_map(orders)
    }

    /// Some rooms in order, with each other site after what it lies behind. Such a site is wanted if it has a reward, and
    /// neither it nor any on the way to it costs more than a limit, or is past a one-way exit.
    pub(super) fn around(&self, map: Map<'_>, main: &[RoomId], limit: Option<u64>) -> Vec<Wanted> {
        let (mut ranks, mut is_near) = (vec![None; map.sites.len()], vec![false; map.sites.len()]);
        main.iter().zip(1..main.len() + 1).rev().for_each(|(&room, rank)| ranks[room] = Some((rank, false)));
        for &room in &self.rooms {
            let (Entrance { needs, is_one_way }, site) = (self.entrances[room], &map.sites[room]);
            let is_cheap = limit.is_some_and(|limit| site.as_ref().is_none_or(|site| site.cost <= limit));
            is_near[room] = ranks[room].is_some()
                || room == map.start.room
                || (is_cheap && !is_one_way && needs.iter().flatten().all(|&needed| is_near[needed]));
            let behind = needs.iter().flatten().filter_map(|&needed| Some(ranks[needed]?.0)).max();
            ranks[room].get_or_insert((behind.unwrap_or(0), true));
        }
        let is_side = |room: RoomId| ranks[room].is_some_and(|(_, is_side)| is_side);
        let has_reward = |room: RoomId| map.sites[room].as_ref().is_some_and(|site| site.has_reward);
        let is_wanted = self.with_needs(
            self.rooms.iter().copied().filter(|&room| is_side(room) && is_near[room] && has_reward(room)),
        );
        let is_site =
            |&room: &RoomId| map.sites[room].is_some() && room != map.plan.goal && room != map.start.room;
        let wanted = |room| Wanted {
            room,
            want: if is_wanted[room] || !is_side(room) { Want::Yes } else { Want::No },
        };
        let mut order = Vec::from_iter(self.rooms.iter().copied().filter(is_site).map(wanted));
        let places = self.depth_first();
        sorting::sort_by_key(&mut order, |wanted| (ranks[wanted.room], places[wanted.room]));
        order
    }

    /// With the site at a place changed. `None` if that would change nothing.
    pub(super) fn changed(&self, order: &[Wanted], at: usize, change: Change) -> Option<Vec<Wanted>> {
        let (mut changed, is_wanted) = (order.to_vec(), |&at: &usize| order[at].want != Want::No);
        let to = match change {
            Change::Toggle if is_wanted(&at) => {
                changed[at].want = Want::No;
                return Some(changed);
            }
            Change::Toggle => at,
            Change::Last => (at + 1..order.len()).rfind(is_wanted)?,
            _ if !is_wanted(&at) => return None,
            Change::First => (0..at).find(is_wanted)?,
            Change::Earlier(places) => (0..at).rev().filter(is_wanted).nth(places - 1)?,
            Change::Later(places) => (at + 1..order.len()).filter(is_wanted).nth(places - 1)?,
        };
        let moved = changed.remove(at);
        changed.insert(to, moved);
        if !is_wanted(&at) {
            self.want(&mut changed, moved.room);
        }
        Some(changed)
    }
}

/// Makes an order want another way to the goal, which avoids a room.
pub(super) fn go_round(map: Map<'_>, order: &mut [Wanted], avoided: RoomId) {
    let mut costs = vec![Some(0); map.sites.len()];
    for wanted in order.iter().filter(|wanted| wanted.want == Want::No) {
        costs[wanted.room] = map.sites[wanted.room].as_ref().map(|site| site.cost + 1);
    }
    costs[avoided] = None;
    Approaches::new(map, |room| costs[room]).want(order, map.plan.goal);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    /// A room that is put in brings along those that it needs.
    Toggle,
    First,
    /// By so many wanted rooms.
    Earlier(usize),
    Later(usize),
    Last,
}
