//! A story in which every fight is won, so that the hero's health and supplies can be left out.

use alloc::vec::Vec;

use super::canonical::Canonical;
use super::deed::{Deed, gather};
use super::relevance::Concern;
use crate::Status;
use crate::combat::Action;
use crate::dice::Change;
use crate::dungeon::model::{Item, MoveId, Plan, Room, RoomId};
use crate::dungeon::play::{ItemId, ResolvedCommand, Run, State, Stroke};

/// One thing that the hero does in a sketch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stride {
    /// The start of the game.
    Open,
    Do(Deed),
    /// Beats the monster at a place among the living, or else all of them.
    Slay(Option<usize>),
    /// Beats the first monster, or the pack, beginning with an item that the story counts.
    Spend(MoveId),
    Flee,
}

/// Is told each command before it is played. A battle is told by its first.
pub(crate) type Witness<'a> = &'a mut dyn FnMut(&State, ResolvedCommand);

pub(crate) struct Sketch {
    pub canonical: Canonical,
    /// Whether the hero's stats are kept, and what is not watched is taken at once, as best play has it.
    is_for_odds: bool,
    /// A loss that kills any hero.
    lethal: u32,
    /// Whether it matters that the hero has been hurt, since only then can a healing item be used. They are then 1 short.
    counts_wounds: bool,
    /// By room: whether its fight makes no difference, so that it is won on entry and forgotten.
    is_idle: Vec<bool>,
}

/// More than a hero's health can ever be.
fn lethal_loss(plan: &Plan) -> u32 {
    let best_loot = plan.loot.iter().map(Item::health).max().unwrap_or(0);
    let of_room = |room: &Room| {
        let lying = room.sure_items().map(Item::health).chain((room.loot.hits() > 0).then_some(best_loot));
        lying.fold(0, u32::saturating_add)
    };
    let gifts = plan.script.steps.iter().flat_map(|step| {
        let given = step
            .outcomes
            .iter()
            .flat_map(|outcome| &plan.script.rooms[step.room].gifts[outcome.give.clone()]);
        given.map(|item| item.health().saturating_mul(if step.once.is_some() { 1 } else { u32::MAX }))
    });
    plan.rooms.iter().map(of_room).chain(gifts).fold(plan.hero.stats().health(), u32::saturating_add)
}

impl Sketch {
    pub(crate) fn new(plan: &Plan, mut concern: Concern<'_>) -> Self {
        let (is_for_odds, lethal) = (concern.is_for_odds, lethal_loss(plan));
        let (heals, strikes): (Vec<_>, Vec<_>) =
            plan.watched_moves.keys().partition::<Vec<&MoveId>, _>(|&&id| plan.moves[id].only_heals());
        let counts_wounds = !heals.is_empty() && !is_for_odds;
        concern.least_harm = if counts_wounds { 0 } else { lethal };
        let canonical = Canonical::with_concern(plan, plan.doors.walled.clone(), &concern);
        let is_idle = |id: RoomId| {
            let (room, stage) = (&plan.rooms[id], &plan.script.rooms[id]);
            let parleys = stage.choices.iter().filter(|&&step| plan.script.steps[step].parley);
            let may_bar_the_way_back =
                !stage.gates.is_empty() || room.exits.iter().any(|exit| exit.key.is_some());
            !(is_for_odds
                || !strikes.is_empty()
                || parleys.chain(&stage.on_clear).any(|&step| canonical.follows(step))
                || stage.cleared.is_some_and(|flag| canonical.reads(flag))
                || room.drops.iter().any(|dropped| canonical.matters(plan, &dropped.item))
                || (plan.hero.escapes() > 0 && (may_bar_the_way_back || plan.is_goal(id))))
        };
        Self {
            is_idle: (0..plan.rooms.len()).map(is_idle).collect(),
            canonical,
            is_for_odds,
            lethal,
            counts_wounds,
        }
    }

    /// For a game that goes on.
    pub(crate) fn strides(&self, plan: &Plan, state: &State) -> Vec<Stride> {
        let mut strides = Vec::from_iter(self.canonical.deeds(plan, state).into_iter().map(Stride::Do));
        if state.plot.talk.is_some() {
            return strides;
        }
        let is_guarded = !state.monsters.is_empty();
        for &id in plan.watched_moves.keys().filter(|&&id| state.uses_left(id).is_some()) {
            if !plan.moves[id].only_heals() {
                strides.extend(is_guarded.then_some(Stride::Spend(id)));
            } else if self.is_for_odds || state.health < state.stats.health() {
                strides.push(Stride::Do(Deed::Rest(Action::Use(id))));
            }
        }
        let has_a_prize = |&at: &usize| {
            let mut drops = plan.rooms[state.room].drops(state.monsters[at]);
            self.canonical.leads_run(state, at) && drops.any(|item| self.canonical.matters(plan, item))
        };
        let singles = if state.monsters.len() > 1 && !state.faces_pack(plan) && !self.is_for_odds {
            state.monsters.len()
        } else {
            0
        };
        strides.extend(is_guarded.then_some(Stride::Slay(None)));
        strides.extend((0..singles).filter(has_a_prize).map(|at| Stride::Slay(Some(at))));
        strides.extend(state.way_back.map(|_| Stride::Flee));
        strides
    }

    /// Plays a stride, and then whatever needs no thought. The run must have a trace.
    pub(crate) fn play(&self, state: &mut State, stride: Stride, run: &mut Run<'_>, witness: Witness<'_>) {
        let (plan, mut is_hurt) = (run.plan, state.health < state.stats.health());
        let mut next = Some(stride);
        while let Some(stride) = next {
            is_hurt |= !matches!(stride, Stride::Open | Stride::Do(_));
            Self::take(state, stride, run, witness);
            next = match state.status(plan) {
                Status::Playing if self.canonical.is_chatting(plan, state) => Some(Stride::Do(Deed::Chat)),
                Status::Playing
                    if state.plot.talk.is_none()
                        && !state.monsters.is_empty()
                        && self.is_idle[state.room] =>
                {
                    Some(Stride::Slay(None))
                }
                _ => None,
            };
        }
        if self.is_for_odds {
            return gather(state, run);
        }
        let strokes = run.trace.iter().flat_map(|trace| &trace.strokes);
        let mut losses = strokes.filter_map(|stroke| {
            if let Stroke::Effect(Change::Loss(roll)) = stroke { Some(roll) } else { None }
        });
        is_hurt |= state.health < state.stats.health() || losses.clone().next().is_some();
        state.health = match losses.any(|roll| roll.least() >= self.lethal) {
            true => 0,
            false => (state.stats.health() - u32::from(is_hurt && self.counts_wounds)).max(1),
        };
    }

    fn take(state: &mut State, stride: Stride, run: &mut Run<'_>, witness: Witness<'_>) {
        let plan = run.plan;
        let mut beat = |state: &mut State, action, at| {
            witness(state, ResolvedCommand::Fight(action, at));
            state.pay(plan, action);
            let fallen = if state.faces_pack(plan) { state.monsters.len() } else { 1 };
            (0..fallen).for_each(|_| state.slay(plan, at, run.log));
        };
        match stride {
            Stride::Open => *state = State::open(run),
            Stride::Slay(Some(at)) => beat(state, Action::Attack, at),
            Stride::Slay(None) => {
                while !state.monsters.is_empty() {
                    beat(state, Action::Attack, 0);
                }
            }
            Stride::Spend(id) => beat(state, Action::Use(id), 0),
            Stride::Flee => {
                witness(state, ResolvedCommand::Fight(Action::Flee, 0));
                state.pay(plan, Action::Flee);
                state.retreat(run);
            }
            // What a situation has forgotten may have closed every reply.
            Stride::Do(Deed::Chat) if state.legal_choices(plan).next().is_none() => state.plot.talk = None,
            // A secret exit takes two commands.
            Stride::Do(deed) => {
                while let Some(command) = deed.command(plan, state) {
                    let is_last = command != ResolvedCommand::Search;
                    witness(state, command.clone());
                    state.perform(command, run);
                    if is_last {
                        break;
                    }
                }
            }
        }
        state.settle(run);
    }

    /// For a game that goes on, and is not in a battle.
    pub(crate) fn reduce(&self, plan: &Plan, mut state: State) -> State {
        let is_hurt = self.counts_wounds && state.health < state.stats.health();
        if !self.is_for_odds {
            state.stats = *plan.hero.stats();
        }
        let mut state = self.canonical.reduce(plan, state);
        state.supplies.uses.retain(|id, _| plan.watched_moves.contains_key(id));
        (state.health, *state.supplies.spent) = ((state.health - u32::from(is_hurt)).max(1), Vec::new());
        if !self.is_for_odds {
            self.forget_floors(plan, &mut state);
        }
        state
    }

    /// Leaves out each item that does not matter, and then each room that is as good as new.
    fn forget_floors(&self, plan: &Plan, state: &mut State) {
        let (known, matters) = (state.clone(), |item: &Item| self.canonical.matters(plan, item));
        for (room, visit) in state.visits.iter_mut() {
            visit.floor.retain(|&slot| matters(known.item(plan, ItemId { room, slot })));
            visit.loot.take_if(|_| !visit.floor.contains(&plan.rooms[room].items.len()));
        }
        state.visits.retain(|id, visit| {
            let room = &plan.rooms[id];
            let is_as_good_as_new = (room.monsters.is_empty() || self.is_idle[id])
                && visit.floor.len() == room.items.iter().filter(|item| matters(item)).count()
                && !(room.loot.hits() > 0 && plan.loot.iter().any(matters))
                && !(room.once && room.effect.most() < 0 && room.effect.roll().least() >= self.lethal);
            id == known.room || !is_as_good_as_new
        });
    }
}
