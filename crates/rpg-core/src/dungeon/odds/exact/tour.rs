//! A fixed order for a dungeon's rooms, which leaves few situations however many rooms there are.
//!
//! The hero goes from stop to stop, and may pass an optional one by. A room that no later stop needs is forgotten.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::canonical::is_plain;
use crate::dungeon::model::{Direction, Plan, RoomId};
use crate::dungeon::play::{State, Visit};

/// The most optional stops in a row that can be passed by.
const LONGEST_SKIP: usize = 40;

#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub direction: Direction,
    pub to: RoomId,
}

#[derive(Clone)]
pub(crate) struct Stop {
    pub room: RoomId,
    pub is_optional: bool,
    /// From the stop before.
    pub path: Vec<Leg>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Progress {
    /// How many stops lie behind.
    passed: usize,
    /// The stop that the hero has set out for.
    target: Option<usize>,
}

impl Progress {
    pub(super) fn after_flight(self) -> Self {
        Self { target: None, ..self }
    }
}

pub(super) struct Walk {
    pub direction: Direction,
    pub to: RoomId,
    pub progress: Progress,
}

pub(crate) struct Tour {
    /// The first is where the hero starts, and has no path.
    stops: Vec<Stop>,
    /// For each room and each key, how many stops lie behind once it no longer matters.
    room_ends: Vec<usize>,
    key_ends: Vec<usize>,
    /// For each room, how many stops lie behind once it is sure to have been cleared.
    cleared_by: Vec<usize>,
}

impl Tour {
    pub(crate) fn new(plan: &Plan, stops: Vec<Stop>) -> Self {
        let (mut room_ends, mut key_ends) = (vec![0; plan.rooms.len()], vec![0; plan.doors.locks.len()]);
        let (mut cleared_by, mut from) = (vec![usize::MAX; plan.rooms.len()], stops[0].room);
        for (at, stop) in stops.iter().enumerate() {
            // One more, as a hero may flee or step out of a spring, and so be back before this stop.
            room_ends[from] = at + 2;
            for leg in &stop.path {
                if let Some(key) = plan.doors.get(from, leg.direction).and_then(|door| door.key) {
                    key_ends[key] = at + 2;
                }
                (room_ends[leg.to], from) =
                    (if is_spring(plan, stop.room) { at + 2 } else { at + 1 }, leg.to);
            }
            room_ends[stop.room] = at + 2;
            // The effect of the starting room is still due when the hero first comes back.
            if !stop.is_optional && at > 0 {
                cleared_by[stop.room] = cleared_by[stop.room].min(at + 1);
            }
        }
        for (at, stop) in stops.iter().enumerate().skip(1) {
            let left = stops[at - 1].room;
            // A room that is only walked out of need not be remembered.
            if room_ends[left] == at + 2
                && !is_spring(plan, left)
                && stop.path.iter().all(|leg| leg.to != left)
            {
                room_ends[left] = if stop.path.len() == 1 { at + 1 } else { at };
            }
        }
        Self { stops, room_ends, key_ends, cleared_by }
    }

    /// Moves on past a stop that has been dealt with, and forgets all that the rest of the tour can do without.
    pub(super) fn settle(&self, state: &mut State, progress: &mut Progress) {
        let start = (*progress == Progress::default()).then_some(0);
        if let Some(stop) = progress.target.or(start).filter(|&stop| self.stops[stop].room == state.room) {
            *progress = match state.monsters.is_empty() {
                true => Progress { passed: stop + 1, target: None },
                false => Progress { passed: stop, target: Some(stop) },
            };
        }
        let (here, passed) = (state.room, progress.passed);
        state
            .visits
            .retain(|room| room == here || (self.room_ends[room] > passed && self.cleared_by[room] > passed));
        state.keys.retain(|key| self.key_ends[key] > passed);
    }

    /// The state with a forgotten room put back, if it is one that the hero has surely cleared.
    pub(super) fn recall(&self, state: &State, progress: Progress, room: RoomId) -> Option<State> {
        (self.cleared_by[room] <= progress.passed && !state.visits.contains(room)).then(|| {
            let mut state = state.clone();
            let cleared = Visit {
                entered: true,
                loot: None,
                floor: Vec::new(),
                left_alive: [].into(),
                found: Default::default(),
            };
            state.visits.insert(room, cleared);
            state
        })
    }

    /// The first step towards each stop that may come next.
    pub(super) fn walks(&self, plan: &Plan, state: &State, progress: Progress) -> Vec<Walk> {
        let Progress { passed, target } = progress;
        let ahead = || (passed..self.stops.len()).take(LONGEST_SKIP);
        let last = ahead().find(|&stop| !self.stops[stop].is_optional).or(ahead().next_back());
        let targets = target.map_or(passed..last.map_or(0, |last| last + 1), |target| target..target + 1);
        let towards = |stop| {
            let Leg { direction, to } = self.first_leg(plan, state, passed, stop)?;
            Some(Walk { direction, to, progress: Progress { passed, target: Some(stop) } })
        };
        targets.filter_map(towards).chain(self.step_out(plan, state, progress)).collect()
    }

    /// Out of a spring, to come back in.
    fn step_out(&self, plan: &Plan, state: &State, progress: Progress) -> Option<Walk> {
        let at = progress
            .passed
            .checked_sub(1)
            .filter(|_| progress.target.is_none() && is_spring(plan, state.room))?;
        let direction =
            Some(&self.stops[at]).filter(|stop| stop.room == state.room)?.path.last()?.direction.opposite();
        let door =
            plan.doors.get(state.room, direction).filter(|&door| !door.one_way && state.opens(door))?;
        let progress = Progress { passed: at, target: Some(at) };
        self.is_passable(plan, state, at, door.to).then_some(Walk { direction, to: door.to, progress })
    }

    /// The way follows the paths of the stops between, less any detour that comes back to a room.
    fn first_leg(&self, plan: &Plan, state: &State, passed: usize, target: usize) -> Option<Leg> {
        let legs: Vec<_> = self.stops[passed..=target].iter().flat_map(|stop| &stop.path).collect();
        let mut next = BTreeMap::from([(self.stops[passed.checked_sub(1)?].room, 0)]);
        next.extend(legs.iter().zip(1..).map(|(leg, after)| (leg.to, after)));
        let (goal, mut room, mut first) = (self.stops[target].room, state.room, None);
        while room != goal {
            let leg = **legs.get(*next.get(&room)?)?;
            let is_open = state.opens(plan.doors.get(room, leg.direction)?);
            if !is_open || (leg.to != goal && !self.is_passable(plan, state, passed, leg.to)) {
                return None;
            }
            (room, first) = (leg.to, first.or(Some(leg)));
        }
        first
    }

    fn is_passable(&self, plan: &Plan, state: &State, passed: usize, room: RoomId) -> bool {
        self.cleared_by[room] <= passed
            || is_plain(&plan.rooms[room])
            || state.visits.get(room).is_some_and(|visit| visit.left_alive.is_empty())
    }
}

/// Whether a room heals on every entry.
pub(crate) fn is_spring(plan: &Plan, room: RoomId) -> bool {
    !plan.rooms[room].once && plan.rooms[room].effect.most() > 0
}
