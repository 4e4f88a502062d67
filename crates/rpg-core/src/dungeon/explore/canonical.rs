//! Reducing a game's state to a *situation*: all that matters between fights, but the health and what has been spent.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::deed::Deed;
use super::memory::Memory;
use super::regions::Regions;
use super::relevance::{Concern, Relevance, Weight, equips, writes_of};
use crate::dungeon::model::{Door, Item, Next, Plan, Room, RoomId, StepId, VariableId, Walk};
use crate::dungeon::play::{ItemId, State};

pub(crate) struct Canonical {
    /// By room.
    avoided: Vec<bool>,
    /// For each room and each of its monsters, the end of the run of like monsters that it is in.
    run_ends: Vec<Vec<usize>>,
    regions: Regions,
    relevance: Relevance,
    memory: Memory,
}

/// Whether a room is the same on every entry, so that having seen it changes nothing.
pub(crate) fn is_plain(room: &Room) -> bool {
    room.items.is_empty() && only_holds_items(room)
}

fn only_holds_items(room: &Room) -> bool {
    room.monsters.is_empty() && room.loot.hits() == 0 && !has_single_effect(room)
}

fn has_single_effect(room: &Room) -> bool {
    room.once && room.effect.most() != 0
}

impl Canonical {
    pub(crate) fn new(plan: &Plan, avoided: Vec<bool>) -> Self {
        Self::with_concern(plan, avoided, &Concern::of_odds())
    }

    pub(super) fn with_concern(plan: &Plan, avoided: Vec<bool>, concern: &Concern<'_>) -> Self {
        let (regions, relevance) = (Regions::new(plan), Relevance::new(plan, concern));
        let memory = Memory::new(&relevance.uses, &regions);
        Self { avoided, run_ends: plan.rooms.iter().map(run_ends).collect(), regions, relevance, memory }
    }

    /// Whether the monster at a place among the living is the first of its run, and so stands for the rest.
    pub(crate) fn leads_run(&self, state: &State, at: usize) -> bool {
        let end = |at: usize| self.run_ends[state.room][state.monsters[at]];
        at == 0 || end(at - 1) != end(at)
    }

    /// Whether a room can be entered again by a hero whose situation has forgotten the first time.
    pub(crate) fn may_forget(&self, plan: &Plan, id: RoomId) -> bool {
        let room = &plan.rooms[id];
        self.regions.can_recur[id]
            && if plan.script.is_story() { only_holds_items(room) } else { is_plain(room) }
    }

    /// The situation is a state too, so that the engine can play on from it: unhurt, and with nothing spent.
    ///
    /// An item that the story counts stays spent, except in a battle, which may have begun with it.
    pub(crate) fn reduce(&self, plan: &Plan, mut state: State) -> State {
        for id in core::mem::take(&mut state.used) {
            let item = state.item(plan, id);
            let counter = plan.script.kind_of(item).and_then(|kind| plan.script.kinds[kind].carried);
            if counter.is_none() || state.combat.is_some() {
                plan.move_of(item).inspect(|&id| state.count_uses(id, 1));
                counter.inspect(|&counter| state.add(plan, counter, 1));
            }
        }
        state
            .supplies
            .uses
            .extend(plan.hero.skills().iter().enumerate().filter_map(|(id, skill)| Some((id, skill.uses?))));
        (state.health, state.supplies.heals) = (state.stats.health(), plan.hero.heals());
        (state.combat, state.inventory) = (None, Vec::new());

        self.forget(plan, &mut state);
        for (id, visit) in state.visits.iter_mut() {
            let room = &plan.rooms[id];
            visit.entered |= !has_single_effect(room);
            visit.loot.take_if(|_| !visit.floor.contains(&room.items.len()));
            visit.found = Default::default();
            keep_last_of_runs(&mut visit.left_alive, &self.run_ends[id]);
        }
        keep_last_of_runs(&mut state.monsters, &self.run_ends[state.room]);
        state
    }

    /// What cannot be come to again, or is as it was at the start, does not tell situations apart.
    fn forget(&self, plan: &Plan, state: &mut State) {
        let (here, region) = (state.room, self.regions.of[state.room]);
        let is_last_fight = plan.is_goal(here) && state.way_back.is_none() && !plan.script.steers;
        if is_last_fight {
            (state.variables, state.supplies.escapes) = Default::default();
        }
        self.memory.forget(plan, &self.relevance.uses, region, state);
        state.visits.retain(|id, visit| {
            let is_untouched =
                only_holds_items(&plan.rooms[id]) && visit.floor.len() == plan.rooms[id].items.len();
            id == here || !(is_last_fight || is_untouched || self.regions.of[id] != region)
        });
    }

    /// Whether a talk is in hand in which nothing matters.
    #[inline]
    pub(crate) fn is_chatting(&self, plan: &Plan, state: &State) -> bool {
        state.plot.talk.is_some_and(|talk| !plan.script.replies(talk).iter().any(|&id| self.follows(id)))
    }

    /// All that is worth weighing in a situation, but fighting, fleeing and healing.
    pub(crate) fn deeds(&self, plan: &Plan, state: &State) -> Vec<Deed> {
        if self.is_chatting(plan, state) {
            return [Deed::Chat].into();
        }
        let mut deeds = Vec::new();
        if state.plot.talk.is_none() {
            let doors = plan.doors.of(state.room).filter(|_| state.monsters.is_empty());
            let open =
                doors.filter(|&(way, door)| self.opens(state, door) && state.permits(plan, state.room, way));
            // In a story even a circle through empty rooms may gain something.
            let useful =
                open.filter(|&(_, door)| plan.script.is_story() || self.is_worth_taking(plan, state, door));
            deeds.extend(useful.map(|(way, _)| Deed::Go(way)));
            let matters =
                |&slot: &usize| self.matters(plan, state.item(plan, ItemId { room: state.room, slot }));
            deeds.extend(state.floor().iter().copied().filter(matters).map(Deed::Take));
        }
        let is_wanted = |&id: &StepId| {
            let is_avoided = |next: &Next| matches!(*next, Next::Go(room) if self.avoided[room]);
            self.follows(id)
                && !plan.script.steps[id].outcomes.iter().any(|outcome| is_avoided(&outcome.next))
        };
        deeds.extend(state.legal_choices(plan).filter(is_wanted).map(Deed::Choose));
        deeds
    }

    pub(super) fn follows(&self, step: StepId) -> bool {
        self.relevance.steps[step] > Weight::None
    }

    pub(super) fn reads(&self, variable: VariableId) -> bool {
        !self.relevance.uses[variable].read_in.is_empty()
    }

    pub(super) fn matters(&self, plan: &Plan, item: &Item) -> bool {
        (self.relevance.is_for_odds && equips(item))
            || writes_of(plan, item, false).any(|it| self.reads(it.variable()))
    }

    fn opens(&self, state: &State, door: Door) -> bool {
        state.opens(door) && !self.avoided[door.to]
    }

    /// Whether walking through a door can come to anything, before it leads back here.
    fn is_worth_taking(&self, plan: &Plan, state: &State, door: Door) -> bool {
        let has_effect = |room: RoomId| {
            let is_spent = plan.rooms[room].once && state.visits.get(room).is_some_and(|visit| visit.entered);
            plan.rooms[room].effect.most() != 0 && !is_spent
        };
        let has_contents = |room: RoomId| match state.visits.get(room) {
            Some(visit) => !visit.floor.is_empty() || !visit.left_alive.is_empty(),
            None => !is_plain(&plan.rooms[room]),
        };
        let onward = |&room: &RoomId| {
            let doors = plan.doors.of(room).filter(|&(_, door)| self.opens(state, door));
            doors.map(|(_, door)| door.to).filter(|&to| to != state.room)
        };
        let is_of_use = |room| room == plan.goal || has_effect(room) || has_contents(room);
        has_effect(state.room) || Walk::new([door.to]).along(onward).any(is_of_use)
    }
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
