//! Which rooms are worth entering, judged once for the starting hero. Costs and gains are all in health.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::trial::Matchup;
use super::trial::{self, Exchange};
use crate::combat::Action;
use crate::dungeon::model::{Item, Plan, Room, RoomId};
use crate::dungeon::play::State;
use crate::monster::Stats;

#[derive(Clone, Debug, Default)]
pub(super) struct Verdict {
    /// On the cheapest way to the goal, or to one of its keys.
    pub is_needed: bool,
    /// It gives more than it costs, with the rooms beyond it.
    pub pays: bool,
    /// Its effect, on average.
    pub effect: f64,
}

#[derive(Debug)]
pub(crate) struct Survey {
    pub(super) rooms: Vec<Verdict>,
    pub has_lasting_healing: bool,
    /// The rooms with an exit to the goal.
    pub before_goal: Vec<RoomId>,
}

impl Survey {
    pub(crate) fn new(plan: &Plan) -> Self {
        let mut rooms: Vec<_> = plan
            .rooms
            .iter()
            .map(|room| Verdict { effect: trial::effect(room), ..Verdict::default() })
            .collect();
        let mut gains = gains(plan, &rooms);

        let mut needs = vec![[None; 2]; rooms.len()];
        for step in spread(plan, &gains, [plan.start], true) {
            needs[step.room] = step.needs;
        }
        let mut open = vec![plan.goal, plan.start];
        while let Some(room) = open.pop() {
            if !core::mem::replace(&mut rooms[room].is_needed, true) {
                open.extend(needs[room].into_iter().flatten());
            }
        }

        // A side trip takes no one-way exit, since the way back would be another journey.
        let side_trips = spread(plan, &gains, (0..rooms.len()).filter(|&room| rooms[room].is_needed), false);
        for step in side_trips.iter().rev() {
            let gain = gains[step.room].max(0.0);
            let [from, key] = step.needs;
            if let Some(from) = from {
                // The way back pays a lasting trap again.
                let damage = if plan.rooms[from].once { 0.0 } else { -rooms[from].effect.min(0.0) };
                gains[from] += (gain - damage).max(0.0);
            }
            if let Some(key) = key.filter(|&key| Some(key) != from) {
                gains[key] += gain / 2.0;
            }
        }
        for step in &side_trips {
            let is_open = step.needs.iter().flatten().all(|&room| rooms[room].is_needed || rooms[room].pays);
            rooms[step.room].pays = is_open && gains[step.room] > 0.0;
        }

        let leads_to_goal = |&room: &RoomId| plan.doors.of(room).any(|(_, door)| door.to == plan.goal);
        Self {
            has_lasting_healing: plan.rooms.iter().any(|room| room.effect.most() > 0 && !room.once),
            before_goal: (0..rooms.len()).filter(leads_to_goal).collect(),
            rooms,
        }
    }

    /// The most that entering a room could hurt now.
    pub(super) fn entry_damage(&self, plan: &Plan, state: &State, room: RoomId) -> u32 {
        let is_spent = || plan.rooms[room].once && state.visits.get(room).is_some_and(|visit| visit.entered);
        if self.rooms[room].effect >= 0.0 || is_spent() { 0 } else { plan.rooms[room].effect.roll().most() }
    }
}

fn cost_of_fights(room: &Room, hero: &Stats) -> f64 {
    let cost =
        |foe| Exchange::whole(Matchup { hero, foe, moves: &[] }).price() * f64::from(foe.stats().health());
    room.monsters.iter().map(cost).sum()
}

/// What each room gives, less what it costs.
fn gains(plan: &Plan, verdicts: &[Verdict]) -> Vec<f64> {
    let hero = plan.hero.stats();
    let costs: Vec<_> = plan.rooms.iter().map(|room| cost_of_fights(room, hero)).collect();
    // A boost is worth what it saves in the last fight, and half as much again for those before it.
    let hardest = || (0..costs.len()).max_by(|&one, &other| costs[one].total_cmp(&costs[other]));
    let last = if costs[plan.goal] > 0.0 { plan.goal } else { hardest().unwrap_or(plan.goal) };
    let [attack, defense] = [Item::new("").with_attack(2), Item::new("").with_defense(2)].map(|boost| {
        let saved = costs[last] - cost_of_fights(&plan.rooms[last], &boost.boost(*hero));
        // The floor is for a fight so hopeless that one boost shows no gain.
        (0.75 * saved).max(0.04 * costs[last]).max(0.5)
    });
    let worth = |item: &Item| {
        let used = item.use_move().map_or(0.0, |used| match used.only_heals() {
            true => trial::healing(Action::Use(0), core::slice::from_ref(used)).min(hero.health().into()),
            false => attack,
        });
        f64::from(item.health())
            + attack * f64::from(item.attack())
            + defense * f64::from(item.defense())
            + used
    };
    let loot = plan.loot.iter().map(worth).sum::<f64>() / plan.loot.len().max(1) as f64;
    let gain = |(id, room): (RoomId, &Room)| {
        let effect = match verdicts[id].effect {
            _ if -i64::from(room.effect.most()) >= hero.health().into() => return -1e9,
            // Some of a healing is likely to be wasted.
            healing if healing > 0.0 => healing.min(hero.health().into()) / 2.0,
            damage => damage,
        };
        let luck = f64::from(room.loot.hits()) / f64::from(room.loot.out_of());
        room.sure_items().map(worth).sum::<f64>() + luck * loot + effect - costs[id]
    };
    plan.rooms.iter().enumerate().map(gain).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    room: RoomId,
    /// The room that it is entered from, and the one with the key to that door.
    needs: [Option<RoomId>; 2],
}

/// Dijkstra's search, in which a locked door waits for its key. Gives the rooms in the order reached.
fn spread(plan: &Plan, gains: &[f64], from: impl IntoIterator<Item = RoomId>, one_ways: bool) -> Vec<Step> {
    let weight = |room: RoomId| 1 + (-16.0 * gains[room]).clamp(0.0, 1e12) as u64;
    let mut open: BinaryHeap<_> =
        from.into_iter().map(|room| Reverse((0, Step { room, needs: [None; 2] }))).collect();
    let (mut steps, mut reached) = (Vec::new(), vec![false; plan.rooms.len()]);
    let mut holders = vec![None; plan.doors.locks.len()];
    let mut waiting = vec![Vec::new(); plan.doors.locks.len()];
    while let Some(Reverse((cost, step @ Step { room, .. }))) = open.pop() {
        if core::mem::replace(&mut reached[room], true) {
            continue;
        }
        steps.push(step);
        if room == plan.goal {
            continue;
        }
        let mut push = |from, to, key| {
            open.push(Reverse((cost + weight(to), Step { room: to, needs: [Some(from), key] })))
        };
        for key in plan.keys_in(room) {
            holders[key].get_or_insert(room);
            waiting[key].drain(..).for_each(|(from, to)| push(from, to, Some(room)));
        }
        for (_, door) in
            plan.doors.of(room).filter(|(_, door)| !reached[door.to] && (one_ways || !door.one_way))
        {
            match door.key {
                Some(key) if holders[key].is_none() => waiting[key].push((room, door.to)),
                key => push(room, door.to, key.and_then(|key| holders[key])),
            }
        }
    }
    steps
}
