//! A way to a win as a list of errands, which can still be followed where a game has gone a little otherwise.

use alloc::collections::{BTreeSet, BinaryHeap};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::dungeon::explore::{Concern, Deed, Errand, Search, Sketch, Stride};
use crate::dungeon::model::{Direction, Next, Plan, RoomId, Write};
use crate::dungeon::play::{State, Visit};

/// The work of a search for a win: the first one, as the checker's, and one in the middle of a game.
pub(super) const THOROUGH: u64 = 500_000_000;
pub(super) const QUICK: u64 = 1_000_000;
/// How far ahead in the list a stride is looked for.
const NEAR: usize = 8;
/// A list that has not led to an end is gone through again so many times, and then so many new ones are sought.
const LAPS: u32 = 3;
const SEARCHES: u32 = 2;

#[derive(Clone, Default)]
pub(super) struct Errands(pub Vec<Errand>);

/// Seeks ways to a win, as the checker does.
pub(super) struct Finder(Sketch);

/// How far one game has got in its errands.
#[derive(Clone)]
pub(crate) struct Progress {
    pub(super) errands: Arc<Errands>,
    pub(super) done: usize,
    laps: u32,
    strides: usize,
    /// How many quick ones it has made.
    pub(super) searches: u64,
}

impl Finder {
    pub(super) fn new(plan: &Plan) -> Self {
        Self(Sketch::new(plan, Concern::of_ways()))
    }

    /// From a game, or else from the start.
    pub(super) fn find(&self, plan: &Plan, from: Option<&State>, work: u64) -> Option<Errands> {
        Search { plan, sketch: &self.0, from }.win(work).map(Errands)
    }
}

/// Each room that can be walked to, the least harmful first, with the first exit on the way. It stops at one that is sought.
pub(super) fn ways(plan: &Plan, state: &State, sought: Option<RoomId>) -> Vec<(RoomId, Direction)> {
    let (mut found, mut known) = (Vec::new(), BTreeSet::new());
    let mut open = BinaryHeap::from([Reverse((0_u64, state.room, None))]);
    while let Some(Reverse((harm, room, first))) = open.pop() {
        if !known.insert(room) {
            continue;
        }
        found.extend(first.map(|first: usize| (room, Direction::ALL[first])));
        if Some(room) == sought {
            break;
        }
        let doors = plan.doors.of(room).filter(|_| room == state.room || !plan.is_goal(room));
        for (way, door) in doors.filter(|&(way, door)| state.opens(door) && state.permits(plan, room, way)) {
            let (to, visit) = (&plan.rooms[door.to], state.visits.get(door.to));
            let monsters = visit.map_or(to.monsters.len(), |visit| visit.left_alive.len()) as u64;
            let toll = 1
                + 200 * monsters
                + 20 * u64::from(to.effect.most().min(0).unsigned_abs())
                + 50 * u64::from(door.one_way);
            open.push(Reverse((harm + toll, door.to, first.or(Some(way.index())))));
        }
    }
    found
}

impl Errand {
    /// The room that the hero must come to for it.
    fn site(&self, plan: &Plan) -> RoomId {
        let Stride::Do(Deed::Go(way)) = self.stride else { return self.room };
        plan.doors.get(self.room, way).map_or(self.room, |door| door.to)
    }

    /// Whether it could be done on coming to its room, but for any monster there.
    fn is_open(&self, plan: &Plan, state: &State) -> bool {
        let is_here = state.room == self.room;
        match self.stride {
            Stride::Do(Deed::Go(_)) => state.room != self.site(plan) && state.plot.talk.is_none(),
            Stride::Do(Deed::Choose(id)) => {
                let step = &plan.script.steps[id];
                let is_guarded = state.visits.get(self.room).is_none_or(|visit| {
                    !visit.left_alive.is_empty() || is_here && !state.monsters.is_empty()
                });
                step.parent == state.plot.talk
                    && (step.parent.is_some() || !step.parley || is_guarded)
                    && state.is_open(plan, id)
                    && state.unpaid(plan, id).is_none()
                    && self.has_taken_effect(plan, state) != Some(true)
            }
            _ if state.plot.talk.is_some() => false,
            Stride::Do(Deed::Take(slot)) => {
                let has_it = |visit: &Visit| visit.floor.contains(&slot) || !visit.left_alive.is_empty();
                state.visits.get(self.room).is_none_or(has_it) || (is_here && !state.monsters.is_empty())
            }
            Stride::Do(Deed::Rest(action)) => {
                is_here && state.supplies.left(action).is_some() && state.health < state.stats.health()
            }
            Stride::Slay(_) => is_here && !state.monsters.is_empty(),
            Stride::Spend(id) => is_here && !state.monsters.is_empty() && state.uses_left(id).is_some(),
            Stride::Flee => is_here && state.way_back.is_some(),
            Stride::Open | Stride::Do(Deed::Chat) => false,
        }
    }

    /// For a choice, if the state shows it: all that it did was to set variables, or it led away.
    fn has_taken_effect(&self, plan: &Plan, state: &State) -> Option<bool> {
        let outcome = plan.script.outcome(*self.outcomes.first()?);
        if matches!(outcome.next, Next::Go(_) | Next::End(_)) || outcome.dismiss {
            return Some(false);
        }
        let is_set = |write: &Write| {
            if let Write::Set(id, value) = *write { Some(state.value(plan, id) == value) } else { None }
        };
        let sets = Vec::from_iter(outcome.writes.iter().filter_map(is_set));
        let only_sets = sets.len() == outcome.writes.len()
            && outcome.give.len() + outcome.take.len() == 0
            && matches!(outcome.next, Next::Stay);
        (sets.contains(&false) || (only_sets && !sets.is_empty())).then(|| !sets.contains(&false))
    }
}

impl Progress {
    pub(super) fn new(errands: Arc<Errands>) -> Self {
        Self { errands, done: 0, laps: 0, strides: 0, searches: 0 }
    }

    /// Towards the first errand left that can be done. `None` if it finds no way to a win.
    pub(super) fn next(&mut self, plan: &Plan, finder: &Finder, state: &State) -> Option<Stride> {
        loop {
            if let Some(stride) = self.towards_an_errand(plan, state) {
                return Some(stride);
            } else if state.plot.talk.is_some() {
                let does_least =
                    |&id: &usize| plan.script.steps[id].outcomes.iter().filter(|it| !it.is_idle()).count();
                return state
                    .legal_choices(plan)
                    .min_by_key(does_least)
                    .map(|id| Stride::Do(Deed::Choose(id)));
            }
            (self.done, self.laps) = (0, self.laps + 1);
            if self.laps >= LAPS * (SEARCHES + 1) || self.errands.0.is_empty() {
                return None;
            } else if self.laps.is_multiple_of(LAPS) {
                self.searches += 1;
                self.errands = finder.find(plan, Some(state), QUICK)?.into();
            }
        }
    }

    fn towards_an_errand(&mut self, plan: &Plan, state: &State) -> Option<Stride> {
        let (mut all_ways, last) =
            (None, if state.plot.talk.is_some() { self.done + NEAR } else { usize::MAX });
        for (at, errand) in self
            .errands
            .0
            .iter()
            .enumerate()
            .take(last)
            .skip(self.done)
            .filter(|(_, it)| it.is_open(plan, state))
        {
            let site = errand.site(plan);
            let stride = if site == state.room {
                errand.stride
            } else {
                let find =
                    |ways: &[(RoomId, Direction)]| ways.iter().find(|way| way.0 == site).map(|way| way.1);
                // A search that fails has found every way.
                let near = all_ways.take().unwrap_or_else(|| ways(plan, state, Some(site)));
                let Some(way) = find(all_ways.insert(near)) else { continue };
                Stride::Do(Deed::Go(way))
            };
            self.done = at;
            let needs_peace = match stride {
                Stride::Do(Deed::Choose(id)) => state.plot.talk.is_none() && !plan.script.steps[id].parley,
                Stride::Do(Deed::Take(slot)) => !state.floor().contains(&slot),
                Stride::Do(deed) => matches!(deed, Deed::Go(_)),
                _ => false,
            };
            return Some(if needs_peace && !state.monsters.is_empty() { Stride::Slay(None) } else { stride });
        }
        None
    }

    /// Before a stride is played. False once the game has gone on for so long that it must be going round in circles.
    pub(super) fn note(&mut self, plan: &Plan, state: &State, stride: Stride) -> bool {
        let made = Errand { room: state.room, stride, outcomes: Vec::new() };
        let is_it = |errand: &Errand| match (errand.stride, stride) {
            (Stride::Do(Deed::Go(_)), Stride::Do(Deed::Go(_))) => errand.site(plan) == made.site(plan),
            (own, _) => own == stride && errand.room == state.room,
        };
        if let Some(at) = self.errands.0.iter().skip(self.done).take(NEAR).position(is_it) {
            let errand = &self.errands.0[self.done + at];
            // A test that fails is tried again, where the state will show that it has.
            let is_tested =
                matches!(stride, Stride::Do(Deed::Choose(id)) if plan.script.steps[id].test.is_some());
            self.done += at + usize::from(!(is_tested && errand.has_taken_effect(plan, state).is_some()));
        }
        self.strides += 1;
        self.strides < 5000 + 20 * plan.parts()
    }
}
