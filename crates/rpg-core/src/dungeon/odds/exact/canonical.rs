//! Reducing a game's state to a *situation*: all that matters between fights, but the health and what has been spent.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec;
use alloc::vec::Vec;

use crate::dungeon::model::{Door, Exit, Plan, Room, RoomId, Walk};
use crate::dungeon::play::State;
use crate::solve::{Meter, SolveError};

/// The rooms that exits lead to from a room, and the keys that their doors ask for.
struct Reach {
    rooms: Vec<bool>,
    keys: Vec<bool>,
}

pub(super) struct Canonical {
    pub avoided: Vec<bool>,
    /// For each room and each of its monsters, the end of the run of like monsters that it is in.
    run_ends: Vec<Vec<usize>>,
    has_one_way: bool,
    reaches: BTreeMap<RoomId, Reach>,
}

/// Whether a room is the same on every entry, so that having seen it changes nothing.
pub(crate) fn is_plain(room: &Room) -> bool {
    room.items.is_empty() && room.monsters.is_empty() && room.loot.hits() == 0 && !has_single_effect(room)
}

fn has_single_effect(room: &Room) -> bool {
    room.once && room.effect.most() != 0
}

impl Canonical {
    pub(super) fn new(plan: &Plan, avoided: Vec<bool>) -> Self {
        let has_one_way = plan.rooms.iter().flat_map(Room::exits).any(Exit::is_one_way);
        Self {
            avoided,
            run_ends: plan.rooms.iter().map(run_ends).collect(),
            has_one_way,
            reaches: BTreeMap::new(),
        }
    }

    /// Whether the monster at a place among the living is the first of its run, and so stands for the rest.
    pub(super) fn leads_run(&self, state: &State, at: usize) -> bool {
        let end = |at: usize| self.run_ends[state.room][state.monsters[at]];
        at == 0 || end(at - 1) != end(at)
    }

    /// Works out what [`reduce`](Self::reduce) needs to know of a state's room, and pays for both.
    pub(super) fn prepare(
        &mut self,
        plan: &Plan,
        state: &State,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        if self.has_one_way && !self.reaches.contains_key(&state.room) {
            meter.hold(plan.rooms.len() + plan.doors.locks.len())?;
            meter.spend(plan.rooms.len())?;
            self.reaches.insert(state.room, reach(plan, state.room));
        }
        meter.spend(200 + 30 * state.visits.len() + state.monsters.len() + state.keys.len())
    }

    /// The situation is a state too, so that the engine can play on from it: unhurt, and with nothing spent.
    pub(super) fn reduce(&self, plan: &Plan, mut state: State) -> State {
        for item in core::mem::take(&mut state.used) {
            if let Some(id) = plan.move_of(state.item(plan, item)) {
                *state.supplies.uses.entry(id).or_default() += 1;
            }
        }
        state
            .supplies
            .uses
            .extend(plan.hero.skills().iter().enumerate().filter_map(|(id, skill)| Some((id, skill.uses?))));
        (state.health, state.supplies.heals) = (state.stats.health(), plan.hero.heals());
        (state.combat, state.inventory) = (None, Vec::new());

        self.forget_unreachable(plan, &mut state);
        let here = state.room;
        state.visits.retain(|room| room == here || !is_plain(&plan.rooms[room]));
        for (id, visit) in state.visits.iter_mut() {
            let room = &plan.rooms[id];
            visit.entered |= !has_single_effect(room);
            visit.loot.take_if(|_| !visit.floor.contains(&room.items.len()));
            visit.found = Default::default();
            keep_last_of_runs(&mut visit.left_alive, &self.run_ends[id]);
        }
        keep_last_of_runs(&mut state.monsters, &self.run_ends[here]);
        state
    }

    /// Whether walking through a door can come to anything, before it leads back here.
    pub(super) fn is_worth_taking(&self, plan: &Plan, state: &State, door: Door) -> bool {
        let has_effect = |room: RoomId| {
            let is_spent = plan.rooms[room].once && state.visits.get(room).is_some_and(|visit| visit.entered);
            plan.rooms[room].effect.most() != 0 && !is_spent
        };
        let has_contents = |room: RoomId| match state.visits.get(room) {
            Some(visit) => !visit.floor.is_empty() || !visit.left_alive.is_empty(),
            None => !is_plain(&plan.rooms[room]),
        };
        let onward = |&room: &RoomId| {
            let doors = plan.doors.of(room).filter(|&(_, door)| state.opens(door) && !self.avoided[door.to]);
            doors.map(|(_, door)| door.to).filter(|&to| to != state.room)
        };
        let is_of_use = |room| room == plan.goal || has_effect(room) || has_contents(room);
        has_effect(state.room) || Walk::new([door.to]).along(onward).any(is_of_use)
    }

    /// What lies behind a one-way exit, or outside the last fight, no longer tells situations apart.
    fn forget_unreachable(&self, plan: &Plan, state: &mut State) {
        let here = state.room;
        if here == plan.goal && state.way_back.is_none() {
            state.visits.retain(|room| room == here);
            state.keys.retain(|_| false);
            state.supplies.escapes = 0;
        } else if let Some(reach) = self.reaches.get(&here) {
            state.visits.retain(|room| reach.rooms[room]);
            state.keys.retain(|key| reach.keys[key]);
        }
    }
}

fn reach(plan: &Plan, from: RoomId) -> Reach {
    let mut reach = Reach { rooms: vec![false; plan.rooms.len()], keys: vec![false; plan.doors.locks.len()] };
    let mut walk = Walk::new([from]);
    while let Some(room) = walk.next() {
        reach.rooms[room] = true;
        for (_, door) in plan.doors.of(room).filter(|_| room == from || room != plan.goal) {
            door.key.into_iter().for_each(|key| reach.keys[key] = true);
            walk.extend([door.to]);
        }
    }
    reach
}

fn run_ends(room: &Room) -> Vec<usize> {
    let mut ends: Vec<_> = (1..=room.monsters.len()).collect();
    for next in (1..ends.len()).rev() {
        let (one, other) = (&room.monsters[next - 1], &room.monsters[next]);
        if one.fight_key() == other.fight_key() && room.drops(next - 1).eq(room.drops(next)) {
            ends[next - 1] = ends[next];
        }
    }
    ends
}

/// It does not matter which of several like monsters have fallen, so the first are taken to have.
fn keep_last_of_runs(alive: &mut VecDeque<usize>, run_ends: &[usize]) {
    let mut later = usize::MAX;
    for monster in alive.iter_mut().rev() {
        later = run_ends[*monster].min(later) - 1;
        *monster = later;
    }
}
