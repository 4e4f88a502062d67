//! From a list of the rooms that are wanted, in the order wanted, to a tour that can be walked.

use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap};
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::Status;
use crate::dice::SeededDice;
use crate::dungeon::model::{Door, Plan, RoomId};
use crate::dungeon::odds::exact::{Leg, Stop, Tour, is_plain, is_spring};
use crate::dungeon::odds::thumb::Thumb;
use crate::dungeon::play::{ResolvedCommand, State};
use crate::game::Log;

/// The most rooms that are looked at for a spring after each stop.
const NEAR: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    Skip,
    /// As the hero's health and supplies then advise.
    Maybe,
    Enter,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Wish {
    pub room: RoomId,
    pub want: Want,
}

/// The game that a tour is for.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub plan: &'a Plan,
    pub start: &'a State,
}

/// What lies open to a hero who wins every fight.
struct Explored<'a> {
    ground: Ground<'a>,
    /// The rooms that have been cleared, or walked up to and need no clearing.
    is_open: Vec<bool>,
    is_doubtful: Vec<bool>,
    /// For each key, the room that gave it.
    keys: Vec<Option<RoomId>>,
    /// For each key that is lacking, the doors that wait for it, with the room to clear before each.
    locked: BTreeMap<usize, Vec<Entrance>>,
    /// The rooms that are not open and can now be walked into, since this was last emptied.
    reached: Vec<Entrance>,
}

#[derive(Clone, Copy)]
pub(super) struct Entrance {
    pub room: RoomId,
    /// The rooms to clear first: the one that it lies behind, and the one with its key.
    pub needs: [Option<RoomId>; 2],
}

impl<'a> Ground<'a> {
    fn needs_clearing(self, room: RoomId) -> bool {
        let is_left =
            |visit: &crate::dungeon::play::Visit| !visit.left_alive.is_empty() || !visit.floor.is_empty();
        room == self.plan.goal
            || self.start.visits.get(room).map_or(!is_plain(&self.plan.rooms[room]), is_left)
    }

    fn explored(self) -> Explored<'a> {
        let keys = (0..self.plan.doors.locks.len())
            .map(|key| self.start.keys.contains(key).then_some(self.start.room));
        let closed = vec![false; self.plan.rooms.len()];
        let (locked, reached) = Default::default();
        let mut explored = Explored {
            ground: self,
            is_open: closed.clone(),
            is_doubtful: closed,
            keys: keys.collect(),
            locked,
            reached,
        };
        explored.clear(self.start.room);
        explored
    }

    /// Every room that there is something in, but the goal, nearest to the last first.
    pub(super) fn entrances(self) -> Vec<Entrance> {
        let (mut explored, mut all) = (self.explored(), Vec::new());
        while let Some(entrance) = explored.reached.pop() {
            if !explored.is_open[entrance.room] && entrance.room != self.plan.goal {
                all.push(entrance);
                explored.clear(entrance.room);
            }
        }
        all
    }

    /// The rooms that rules of thumb enter, if the hero wins every fight unhurt.
    pub(super) fn by_thumb(self) -> Vec<RoomId> {
        let (plan, mut state, mut thumb, mut rooms) =
            (self.plan, self.start.clone(), Thumb::default(), Vec::new());
        let (dice, log) = (&mut SeededDice::new(0), &mut Log::discarded());
        thumb.begin_game();
        for _ in 0..50 * plan.rooms.len() + 1000 {
            state.health = state.stats.health();
            while !state.monsters.is_empty() {
                let mut won = state.combat_with(plan, 0);
                won.roster
                    .sides()
                    .foes()
                    .for_each(|at| won.roster.sides().set_health(&mut won.battle, at, 0));
                state.end_round(plan, won, false, dice, log);
            }
            match (state.status(plan) == Status::Playing).then(|| thumb.choose(plan, &state)).flatten() {
                Some(ResolvedCommand::Go(direction)) => {
                    let seen = state.visits.len();
                    state.go(plan, direction, false, dice, log);
                    rooms.extend((state.visits.len() > seen).then_some(state.room));
                }
                Some(command) => state.execute(plan, command, dice, log),
                None => break,
            }
        }
        rooms
    }

    /// Goes each time to the first wanted room that can be reached, and last to the goal. `None` if that cannot be.
    pub(super) fn tour(self, wishes: &[Wish]) -> Option<Tour> {
        let mut ranks = vec![None; self.plan.rooms.len()];
        let wanted = wishes.iter().enumerate().filter(|(_, wish)| wish.want != Want::Skip);
        wanted.for_each(|(rank, wish)| ranks[wish.room] = Some(rank));
        let mut stops = vec![Stop { room: self.start.room, is_optional: false, path: Vec::new() }];
        let (mut explored, mut waiting, mut here) = (self.explored(), BTreeSet::new(), self.start.room);
        let has_springs = (0..self.plan.rooms.len()).any(|room| is_spring(self.plan, room));
        while here != self.plan.goal {
            let is_new = |room| room != here && is_spring(self.plan, room) && explored.is_open[room];
            if let Some(path) = has_springs.then(|| explored.path(here, is_new, true)).flatten() {
                here = path.last()?.to;
                stops.push(Stop { room: here, is_optional: true, path });
            }
            waiting.extend(explored.reached.drain(..).filter_map(|entrance| ranks[entrance.room]));
            let (wish, path) = loop {
                let goal = Wish { room: self.plan.goal, want: Want::Enter };
                let wish = waiting.pop_first().map_or(goal, |rank| wishes[rank]);
                match (!explored.is_open[wish.room])
                    .then(|| explored.path(here, |room| room == wish.room, false))
                    .flatten()
                {
                    Some(path) => break (wish, path),
                    None if wish == goal => return None,
                    None => {}
                }
            };
            here = wish.room;
            stops.push(Stop { room: here, is_optional: wish.want == Want::Maybe, path });
            explored.is_doubtful[here] = wish.want == Want::Maybe;
            explored.clear(here);
        }
        Some(Tour::new(self.plan, stops))
    }
}

impl Explored<'_> {
    fn clear(&mut self, cleared: RoomId) {
        let plan = self.ground.plan;
        let mut doors = Vec::new();
        for key in plan.keys_in(cleared) {
            self.keys[key].get_or_insert(cleared);
            let unlocked = self.locked.remove(&key).unwrap_or_default().into_iter();
            doors.extend(
                unlocked.map(|entrance| Entrance { needs: [entrance.needs[0], Some(cleared)], ..entrance }),
            );
        }
        self.open(Entrance { room: cleared, needs: [Some(cleared), None] }, &mut doors);
        while let Some(entrance) = doors.pop() {
            match entrance.room {
                room if self.is_open[room] => {}
                room if self.ground.needs_clearing(room) => self.reached.push(entrance),
                _ => self.open(entrance, &mut doors),
            }
        }
    }

    fn open(&mut self, Entrance { room, needs }: Entrance, doors: &mut Vec<Entrance>) {
        self.is_open[room] = true;
        for (_, door) in self.ground.plan.doors.of(room) {
            match door.key.map(|key| (key, self.keys[key])) {
                None => doors.push(Entrance { room: door.to, needs }),
                Some((_, Some(holder))) => {
                    doors.push(Entrance { room: door.to, needs: [needs[0], Some(holder)] })
                }
                Some((key, None)) => {
                    self.locked.entry(key).or_default().push(Entrance { room: door.to, needs })
                }
            }
        }
    }

    /// The least harmful way through open rooms to the nearest room that is sought. A detour must be near, and have
    /// a way back.
    fn path(&self, from: RoomId, is_sought: impl Fn(RoomId) -> bool, is_detour: bool) -> Option<Vec<Leg>> {
        let plan = self.ground.plan;
        let is_usable =
            |door: Door| door.key.is_none_or(|key| self.keys[key].is_some()) && !(is_detour && door.one_way);
        let (mut came, mut open) = (BTreeMap::new(), BinaryHeap::from([Reverse((0_u64, from, from, 0))]));
        while let Some(Reverse((cost, room, before, way))) = open.pop() {
            if came.contains_key(&room) || (is_detour && came.len() > NEAR) {
                continue;
            }
            came.insert(room, (before, crate::dungeon::model::Direction::ALL[way]));
            if room != from && is_sought(room) {
                let back = core::iter::successors(Some(room), |room| {
                    Some(came[room].0).filter(|&before| before != from)
                });
                let mut path: Vec<_> = back.map(|to| Leg { direction: came[&to].1, to }).collect();
                path.reverse();
                return Some(path);
            }
            for (direction, door) in plan.doors.of(room).filter(|&(_, door)| is_usable(door)) {
                if self.is_open[door.to] || is_sought(door.to) {
                    let entered = &plan.rooms[door.to];
                    let harm = if entered.once { 0 } else { entered.effect.most().min(0).unsigned_abs() };
                    // A way through a room that may be passed by is closed whenever it is.
                    let toll = 1 + 50 * u64::from(harm) + 20 * u64::from(self.is_doubtful[door.to]);
                    open.push(Reverse((
                        cost + if is_sought(door.to) { 0 } else { toll },
                        door.to,
                        room,
                        direction.index(),
                    )));
                }
            }
        }
        None
    }
}
