//! The way through cleared rooms to the next room with something to do.
//!
//! A route is kept only while a new search from any room on it would give the rest of it. Weights do not depend on
//! where the hero is, and ties go to the lowest room, so each step comes nearer and the hero cannot circle.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::one_way::OneWayCheck;
use super::rest::REST_STEPS;
use super::survey::Survey;
use super::tactics::Tactics;
use crate::dungeon::model::{Direction, Plan, RoomId};
use crate::dungeon::play::State;

// Weights, in steps. The small ones keep a search near the hero; each large one outweighs all before it.
const SIDE_FIGHT: u64 = 3;
const NEEDED_FIGHT: u64 = 9;
/// A room that heals only once is kept until the fights nearby are over.
const ONE_HEALING: u64 = 16;
/// More than a rest can lead astray, so that no trap is crossed back and forth between rests.
const TRAP: u64 = REST_STEPS + 1;
const ONE_WAY: u64 = 1 << 36;
const GOAL: u64 = 1 << 52;
const UNWANTED: u64 = 1 << 54;

/// The best way found into a room.
#[derive(Clone, Copy, Default)]
struct Arrival {
    /// The search that found it.
    search: u64,
    /// The hero cannot afford the room, so no other way into it counts.
    is_too_dear: bool,
    weight: u64,
    /// The most that the rooms before this one could hurt.
    trap_damage: u64,
    from: Option<(RoomId, Direction)>,
}

/// How long a route holds.
#[derive(Clone, Copy, Default, PartialEq)]
enum Holds {
    #[default]
    ToItsEnd,
    /// A room was passed over for lack of health.
    UpToReserve(f64),
    /// A room was passed over for the traps on the way, which depend on where the hero is.
    OneStep,
}

#[derive(Default)]
pub(super) struct Walk {
    /// Last door first.
    route: Vec<Direction>,
    holds: Holds,
    searches: u64,
    game: u64,
    /// For each room, the last game in which it was found cleared. Searches would spend most of their time asking.
    cleared_in: Vec<Option<u64>>,
    arrivals: Vec<Arrival>,
    open: BinaryHeap<Reverse<(u64, RoomId)>>,
    one_ways: OneWayCheck,
}

/// What a room with something left to do weighs, beyond the walk there.
fn extra_weight(plan: &Plan, survey: &Survey, state: &State, room: RoomId, is_goal_open: bool) -> u64 {
    let verdict = &survey.rooms[room];
    let is_needed = verdict.is_needed && !is_goal_open;
    match state.visits.get(room) {
        _ if room == plan.goal => GOAL,
        Some(visit) if visit.left_alive.is_empty() => 0,
        Some(_) if !is_needed => 2 * UNWANTED,
        _ if !is_needed && !verdict.pays => UNWANTED,
        _ if plan.rooms[room].once && verdict.effect > 0.0 => ONE_HEALING,
        _ if plan.rooms[room].monsters.is_empty() => 0,
        _ if verdict.pays => SIDE_FIGHT,
        _ => NEEDED_FIGHT,
    }
}

impl Walk {
    pub(super) fn begin_game(&mut self) {
        self.game += 1;
        self.forget();
    }

    /// Whether nothing is left to fight or take in a room. That lasts for the game.
    fn is_cleared(&mut self, state: &State, room: RoomId) -> bool {
        let is_cleared = self.cleared_in[room] == Some(self.game)
            || state
                .visits
                .get(room)
                .is_some_and(|visit| visit.left_alive.is_empty() && visit.floor.is_empty());
        self.cleared_in[room] = is_cleared.then_some(self.game);
        is_cleared
    }

    pub(super) fn forget(&mut self) {
        self.route.clear();
    }

    pub(super) fn advance(&mut self) {
        self.route.pop();
    }

    pub(super) fn next_step(
        &mut self,
        plan: &Plan,
        survey: &Survey,
        state: &State,
        tactics: &mut Tactics,
    ) -> Option<Direction> {
        let is_stale = match self.holds {
            Holds::ToItsEnd => false,
            Holds::UpToReserve(reserve) => tactics.reserve(plan, state) > reserve,
            Holds::OneStep => true,
        };
        if is_stale || self.route.is_empty() {
            self.route.clear();
            let mut room = self.search(plan, survey, state, tactics)?;
            while let Some((from, direction)) = self.arrivals[room].from {
                self.route.push(direction);
                room = from;
            }
        }
        self.route.last().copied()
    }

    /// Dijkstra's search, to the lightest room that is not cleared.
    fn search(
        &mut self,
        plan: &Plan,
        survey: &Survey,
        state: &State,
        tactics: &mut Tactics,
    ) -> Option<RoomId> {
        self.cleared_in.resize(plan.rooms.len(), None);
        let is_goal_open = survey.before_goal.iter().any(|&room| {
            self.is_cleared(state, room)
                && plan.doors.of(room).any(|(_, door)| door.to == plan.goal && state.opens(door))
        });
        self.searches += 1;
        self.holds = Holds::ToItsEnd;
        self.arrivals.resize(plan.rooms.len(), Arrival::default());
        self.arrivals[state.room] = Arrival { search: self.searches, ..Arrival::default() };
        self.open.clear();
        self.open.push(Reverse((0, state.room)));
        while let Some(Reverse((weight, room))) = self.open.pop() {
            if weight != self.arrivals[room].weight {
                continue;
            }
            if self.is_cleared(state, room) {
                self.reach_neighbours(plan, survey, state, room, is_goal_open);
                continue;
            }
            let is_optional = !survey.rooms[room].is_needed || is_goal_open;
            if weight >= GOAL || !is_optional || self.can_afford(plan, survey, state, tactics, room) {
                return Some(room);
            }
            self.arrivals[room].is_too_dear = true;
            self.arrivals[room].weight += UNWANTED;
            self.open.push(Reverse((weight + UNWANTED, room)));
        }
        None
    }

    fn reach_neighbours(
        &mut self,
        plan: &Plan,
        survey: &Survey,
        state: &State,
        room: RoomId,
        is_goal_open: bool,
    ) {
        let here = self.arrivals[room];
        let trap_damage =
            here.trap_damage + here.from.map_or(0, |_| survey.entry_damage(plan, state, room).into());
        for (direction, door) in plan.doors.of(room) {
            let (known, search) = (self.arrivals[door.to], self.searches);
            let is_beaten = |weight| known.search == search && (known.is_too_dear || known.weight <= weight);
            if is_beaten(here.weight + 1) || !state.opens(door) {
                continue;
            }
            let damage = u64::from(survey.entry_damage(plan, state, door.to));
            let mut weight = here.weight + 1 + if damage > 0 { TRAP + damage } else { 0 };
            weight += if door.one_way { ONE_WAY } else { 0 };
            if !self.is_cleared(state, door.to) {
                weight += extra_weight(plan, survey, state, door.to, is_goal_open);
            }
            if !is_beaten(weight) && (!door.one_way || self.one_ways.is_safe(plan, state, door.to)) {
                let from = Some((room, direction));
                self.arrivals[door.to] =
                    Arrival { search: self.searches, is_too_dear: false, weight, trap_damage, from };
                self.open.push(Reverse((weight, door.to)));
            }
        }
    }

    /// Whether the hero could pay for a room and the way there, with half as much to spare.
    fn can_afford(
        &mut self,
        plan: &Plan,
        survey: &Survey,
        state: &State,
        tactics: &mut Tactics,
        room: RoomId,
    ) -> bool {
        let is_cleared_of_monsters = state.visits.get(room).is_some_and(|visit| visit.left_alive.is_empty());
        let fights = if is_cleared_of_monsters { 0.0 } else { tactics.cost_of_room(plan, state, room) };
        let cost = 1.5 * (fights + f64::from(survey.entry_damage(plan, state, room)));
        let reserve = tactics.reserve(plan, state);
        if cost + 1.5 * (self.arrivals[room].trap_damage as f64) < reserve {
            return true;
        }
        let is_far = cost < reserve || self.holds == Holds::OneStep;
        self.holds = if is_far { Holds::OneStep } else { Holds::UpToReserve(reserve) };
        false
    }
}
