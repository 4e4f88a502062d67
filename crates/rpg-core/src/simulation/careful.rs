//! Careful play.

use alloc::collections::{BTreeMap, BinaryHeap};
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::combat::{HEAL, HeroAction, Matchup};
use crate::dungeon::{Act, Direction, Plan, ResolvedCommand, RoomId, State};
use crate::solve::{Budget, ExhaustiveDice, Meter};

/// How far the hero will go to rest, and how many times they will step in and out of a healing room.
const REST_STEPS: usize = 6;
const REST_VISITS: u64 = 10;

pub(super) struct Careful {
    /// The rest of the way to the room being made for, last door first.
    route: Vec<Direction>,
    dice: ExhaustiveDice,
}

/// Ways are compared by the health that they cost, and then by their length.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    damage: u64,
    steps: usize,
}

struct Way {
    /// Last door first.
    doors: Vec<Direction>,
    to: RoomId,
    cost: Cost,
}

impl Careful {
    pub(super) fn new() -> Self {
        Self {
            route: Vec::new(),
            dice: ExhaustiveDice::ends_only(Meter::new(&Budget::default().with_work(1000))),
        }
    }

    pub(super) fn forget_route(&mut self) {
        self.route.clear();
    }

    pub(super) fn choose(&mut self, plan: &Plan, state: &State) -> Option<ResolvedCommand> {
        let can_heal = HeroAction::Heal.check(Some(state.heals), state.health, state.stats.health()).is_ok();
        if state.opponent.is_none() && !state.floor().is_empty() {
            return Some(ResolvedCommand::TakeAll);
        }
        if !state.monsters.is_empty() {
            let at = state.opponent.map_or(0, |opponent| opponent.at);
            return Some(match can_heal && self.should_heal(plan, state, at) {
                true if state.opponent.is_none() => ResolvedCommand::Rest(Act::Heal),
                true => ResolvedCommand::Fight(Act::Heal, at),
                false => ResolvedCommand::Fight(Act::Attack, at),
            });
        }
        if self.route.is_empty() {
            self.route = next_way(plan, state)?.doors;
        }
        let Some(door) = state.known_door(plan, *self.route.last()?) else {
            return Some(ResolvedCommand::Search);
        };
        if can_heal && -effect(plan, state, door.to) >= state.health.into() {
            return Some(ResolvedCommand::Rest(Act::Heal));
        }
        self.route.pop().map(ResolvedCommand::Go)
    }

    fn should_heal(&mut self, plan: &Plan, state: &State, at: usize) -> bool {
        let restored = HEAL.min(state.stats.health() - state.health);
        let free = state.opponent.is_none();
        if free && restored == HEAL {
            return true;
        }
        let matchup = Matchup { hero: &state.stats, foe: state.foe(plan, at) };
        let vitals = state.battle(plan, at).vitals;
        let [mildest, worst] = self.extremes(|dice| matchup.monster_strikes(&mut { vitals }, 1, dice).damage);
        let gains_ground = free || mildest.midpoint(worst) < restored;
        worst >= state.health
            && gains_ground
            && self.extremes(|dice| matchup.hero_strikes(&mut { vitals }, 1, dice))[0] < vitals.monster
    }

    /// The least and most damage of a blow, as far as a glance shows. So it works for monsters that cannot be solved.
    fn extremes(&mut self, blow: impl Fn(&mut ExhaustiveDice) -> u32) -> [u32; 2] {
        let [mut least, mut most] = [u32::MAX, 0];
        self.dice.meter = self.dice.meter.fresh();
        let _ = self.dice.each(blow, |_, damage, _| {
            [least, most] = [least.min(damage), most.max(damage)];
            Ok(())
        });
        [least.min(most), most]
    }
}

/// What entering a room would do to the hero's health now.
fn effect(plan: &Plan, state: &State, room: RoomId) -> i64 {
    let spent = plan.rooms[room].once && state.visits.get(&room).is_some_and(|visit| visit.entered);
    if spent { 0 } else { plan.rooms[room].effect.into() }
}

fn next_way(plan: &Plan, state: &State) -> Option<Way> {
    let unseen = |room| !state.visits.contains_key(&room);
    let reserve = u64::from(state.health) + u64::from(state.heals) * u64::from(HEAL);
    let survivable = |room| -effect(plan, state, room) < state.stats.health().into();
    // A side room is worth the way there only if the hero could also afford the way back.
    let explore = |room| unseen(room) && room != plan.goal;
    let way = cheapest(plan, state, explore, |room, cost| survivable(room) && cost.damage * 2 < reserve)
        .or_else(|| cheapest(plan, state, |room| room == plan.goal, |_, _| true))
        .or_else(|| cheapest(plan, state, unseen, |_, _| true))?;

    // Resting only where the rest of the way is harmless keeps the hero from crossing a trap back and forth.
    let missing = u64::from(state.stats.health() - state.health);
    let last_step = -effect(plan, state, way.to).min(0);
    if missing == 0 || way.cost.damage > last_step as u64 || effect(plan, state, state.room) < 0 {
        return Some(way);
    }
    let heals = |room| {
        !unseen(room) && u64::try_from(effect(plan, state, room)).is_ok_and(|by| by * REST_VISITS >= missing)
    };
    let harmless = |room, cost: Cost| !unseen(room) && cost.damage == 0 && cost.steps <= REST_STEPS;
    let in_place = heals(state.room);
    cheapest(plan, state, |room| in_place || heals(room), harmless).or(Some(way))
}

/// Dijkstra's search through the rooms seen so far, to the cheapest other room that is wanted.
fn cheapest(
    plan: &Plan,
    state: &State,
    wanted: impl Fn(RoomId) -> bool,
    allowed: impl Fn(RoomId, Cost) -> bool,
) -> Option<Way> {
    // A room costs the same through any door, so the first way found into it is the cheapest.
    let mut came = BTreeMap::<RoomId, (RoomId, Direction)>::new();
    let mut open = BinaryHeap::from([Reverse((Cost::default(), state.room))]);
    while let Some(Reverse((cost, room))) = open.pop() {
        if room != state.room && wanted(room) {
            let back = core::iter::successors(came.get(&room), |(from, _)| came.get(from));
            return Some(Way { doors: back.map(|&(_, direction)| direction).collect(), to: room, cost });
        }
        for (direction, door) in
            plan.doors.of(room).filter(|&(_, door)| state.opens(door) && state.visits.contains_key(&room))
        {
            let damage = cost.damage + effect(plan, state, door.to).min(0).unsigned_abs();
            let cost = Cost { damage, steps: cost.steps + 1 };
            if door.to != state.room && !came.contains_key(&door.to) && allowed(door.to, cost) {
                came.insert(door.to, (room, direction));
                open.push(Reverse((cost, door.to)));
            }
        }
    }
    None
}
