//! A dungeon with fewer things to spend and no random loot, whose tables are small.
//!
//! Moves of one sort and about one strength count as one, and those no better than an attack are left out. Each room
//! holds about the loot that it would on average, and a large pack is one monster that costs about as much.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use super::packs;
use crate::combat::{Action, Supplies};
use crate::dice::Chance;
use crate::dungeon::model::{Dungeon, Plan, Room, RoomId};
use crate::dungeon::odds::thumb::trial::{self, Exchange};
use crate::dungeon::odds::thumb::trial::{Duel, Matchup, Poison, Vitals};
use crate::dungeon::play::State;
use crate::monster::{Foe, Move};

/// Moves whose strengths differ by more than this factor are merged only as a last resort.
const ALIKE: f64 = 1.5;

/// A real move whose uses are counted.
#[derive(Clone, Copy)]
struct Member {
    id: usize,
    count: u32,
    /// The health that one use is worth.
    strength: f64,
}

/// Moves that count as one, from the weakest.
#[derive(Clone)]
struct Class(Vec<Member>);

impl Class {
    fn count(&self) -> u32 {
        self.0.iter().fold(0, |sum, member| sum.saturating_add(member.count))
    }

    /// The median, which stands for them all.
    fn typical(&self) -> Member {
        let (half, mut seen) = (self.count().div_ceil(2), 0_u32);
        let is_past_half = |member: &&Member| {
            seen = seen.saturating_add(member.count);
            seen >= half
        };
        *self.0.iter().find(is_past_half).unwrap_or(&self.0[0])
    }
}

pub(super) struct Kit {
    pub dungeon: Dungeon,
    /// The most of each thing to spend that is counted.
    pub cap: u32,
    /// The most combinations of things to spend that a table can have.
    pub layers: u64,
    /// The real moves that each of the simpler game's stands for, the nearest to it first.
    members: Vec<Vec<usize>>,
    /// How many of those are skills whose uses are not counted, which come first.
    free: usize,
}

impl Kit {
    /// With about so many combinations of things to spend, at most.
    pub(super) fn new(real: &Plan, state: &State, layers: u64) -> Self {
        let mut rooms = with_average_loot(real);
        rooms.iter_mut().for_each(|room| packs::merge_if_large(room, real, &state.stats));
        let (classes, cap) = merged(real, classes(real, &rooms, state), state.supplies.heals, layers);
        let layers = combinations(&classes, state.supplies.heals, cap);
        let free: Vec<_> =
            (0..real.hero.skills().len()).filter(|&id| real.moves[id].uses.is_none()).collect();
        let mut plan =
            Plan { rooms, moves: free.iter().map(|&id| real.moves[id].clone()).collect(), ..real.clone() };
        plan.hero = plan.hero.clone().with_only_skills(plan.moves.clone());
        plan.item_moves.clear();
        let mut members: Vec<_> = free.iter().map(|&id| vec![id]).collect();
        for mut class in classes {
            let typical = class.typical();
            let items = class.0.iter().filter(|member| member.id >= real.hero.skills().len());
            plan.item_moves.extend(items.map(|member| (real.moves[member.id].clone(), members.len())));
            plan.moves.push(real.moves[typical.id].clone());
            let distance = |member: &Member| {
                if member.id == typical.id { -1.0 } else { (member.strength - typical.strength).abs() }
            };
            class.0.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            members.push(class.0.iter().map(|member| member.id).collect());
        }
        Self { dungeon: Dungeon(Arc::new(plan)), cap, layers, members, free: free.len() }
    }

    /// How many times a real hero can take one of the simpler game's counted actions.
    #[inline]
    pub(super) fn left(&self, state: &State, action: Action) -> u32 {
        let left = |action| state.supplies.left(action).unwrap_or(0);
        match action {
            Action::Use(class) => {
                self.members[class].iter().fold(0, |sum, &id| sum.saturating_add(left(Action::Use(id))))
            }
            other => left(other),
        }
    }

    /// The real action that one of the simpler game's stands for.
    pub(super) fn real(&self, state: &State, action: Action) -> Option<Action> {
        let Action::Use(class) = action else { return Some(action) };
        let is_left =
            |&action: &Action| class < self.free || state.supplies.left(action).is_some_and(|left| left > 0);
        self.members[class].iter().map(|&id| Action::Use(id)).find(is_left)
    }

    /// Whether a room's pack is one monster here.
    #[inline]
    pub(super) fn has_merged(&self, real: &Plan, room: RoomId) -> bool {
        real.rooms[room].together && !self.dungeon.rooms()[room].together
    }

    /// How many monsters the simpler game has where a real hero is.
    #[inline]
    pub(super) fn alive(&self, real: &Plan, state: &State) -> usize {
        state.monsters.len().min(if self.has_merged(real, state.room) { 1 } else { usize::MAX })
    }

    /// A real game as the simpler one has it.
    pub(super) fn state(&self, real: &Plan, state: &State) -> State {
        let counts =
            (self.free..self.members.len()).map(|class| (class, self.left(state, Action::Use(class))));
        let supplies =
            Supplies { uses: counts.filter(|&(_, count)| count > 0).collect(), ..state.supplies.clone() };
        let mut simple =
            State { supplies, inventory: Vec::new(), used: Vec::new(), combat: None, ..state.clone() };
        if self.has_merged(real, state.room) {
            simple.monsters = (0..self.alive(real, state)).collect();
        }
        for (room, visit) in simple.visits.iter_mut() {
            visit.loot = None;
            if self.has_merged(real, room) && !visit.left_alive.is_empty() {
                visit.left_alive = [0].into();
            }
            visit.floor.retain(|&slot| slot < real.rooms[room].items.len());
        }
        simple
    }
}

/// Each entry of the loot table is dealt to a room whenever the chances so far add up to one more of it.
fn with_average_loot(plan: &Plan) -> Vec<Room> {
    let entries = plan.loot.len() as f64;
    let mut owed: Vec<_> = (0..plan.loot.len()).map(|entry| (entry as f64 + 0.5) / entries).collect();
    let deal = |room: &Room| {
        let mut room = room.clone();
        let chance = core::mem::replace(&mut room.loot, Chance::percent(0));
        for (item, owed) in plan.loot.iter().zip(&mut owed).filter(|_| chance.hits() > 0) {
            *owed += f64::from(chance.hits()) / f64::from(chance.out_of()) / entries;
            // A key that is only sometimes found cannot be counted on.
            if *owed >= 1.0 && plan.key(item).is_none() {
                *owed -= 1.0;
                room.items.push(item.clone());
            }
        }
        room
    };
    plan.rooms.iter().map(deal).collect()
}

/// One for each counted move that the hero has or could find, and that is worth anything.
fn classes(plan: &Plan, rooms: &[Room], state: &State) -> Vec<Class> {
    let mut counts = vec![0_u32; plan.moves.len()];
    state.supplies.uses.iter().for_each(|(&id, &left)| counts[id] = left);
    let unseen = rooms.iter().enumerate().filter(|&(id, _)| !state.visits.contains(id));
    for id in unseen.flat_map(|(_, room)| room.sure_items()).filter_map(|item| plan.move_of(item)) {
        counts[id] = counts[id].saturating_add(1);
    }
    let threat = |foe: &&Foe| u64::from(foe.stats().health()) * u64::from(foe.stats().attack().most());
    let foes = || rooms.iter().flat_map(Room::monsters);
    let worst: Vec<_> =
        foes().max_by_key(threat).into_iter().chain(foes().max_by_key(|foe| foe.stats().defense())).collect();
    let largest_pack = plan
        .rooms
        .iter()
        .filter(|room| room.together)
        .map(|room| room.monsters.len() as u32)
        .fold(1, u32::max);
    let member =
        |(id, count)| Member { id, count, strength: strength(plan, state, &worst, largest_pack, id) };
    let members = counts.into_iter().enumerate().filter(|&(_, count)| count > 0).map(member);
    members.filter(|member| member.strength > 0.0).map(|member| Class(vec![member])).collect()
}

/// What a move saves in health beside a plain attack, against the foe that it suits best.
fn strength(plan: &Plan, state: &State, foes: &[&Foe], largest_pack: u32, id: usize) -> f64 {
    if plan.moves[id].only_heals() {
        return trial::healing(Action::Use(id), &plan.moves).min(state.stats.health().into());
    }
    let gain = |foe: &&Foe| {
        let matchup = Matchup { hero: &state.stats, foe, moves: &plan.moves };
        let start = Duel::new(Vitals::against(state.stats.health().div_ceil(2), foe), Poison::default());
        let [own, plain] =
            [Action::Use(id), Action::Attack].map(|first| Exchange::of(matchup, start, first, 4));
        let struck = f64::from(plan.moves[id].targets.min(largest_pack));
        let gain =
            plain.taken - own.taken + (struck * own.dealt - plain.dealt) * Exchange::whole(matchup).price();
        // A block is for the monster's worst round, which the first seldom is.
        gain.max(f64::from(plan.moves[id].block.min(foe.stats().attack().most())) / 2.0)
    };
    foes.iter().map(gain).fold(0.0, f64::max)
}

fn sort_of(each: &Move) -> [bool; 6] {
    [
        each.only_heals(),
        each.targets > 1,
        each.damage.is_some() || each.combo.is_some(),
        each.block > 0,
        each.poison > 0,
        each.stun.hits() > 0,
    ]
}

/// Merges, caps and at last drops classes until their combinations are few enough. Returns them with the cap.
fn merged(plan: &Plan, mut classes: Vec<Class>, heals: u32, layers: u64) -> (Vec<Class>, u32) {
    const MOST_COMPARED: usize = 64;
    let sort = |class: &Class| sort_of(&plan.moves[class.0[0].id]);
    classes.sort_by(|a, b| sort(a).cmp(&sort(b)).then(a.0[0].strength.total_cmp(&b.0[0].strength)));
    let mut cap = u32::try_from(layers.saturating_sub(1)).unwrap_or(u32::MAX);
    loop {
        if combinations(&classes, heals, cap) <= layers {
            return (classes, cap);
        }
        let gap = |at: usize| classes[at].typical().strength / classes[at - 1].typical().strength;
        let pairs = (1..classes.len()).filter(|&at| sort(&classes[at]) == sort(&classes[at - 1]));
        let nearest = pairs.take(MOST_COMPARED).min_by(|&a, &b| gap(a).total_cmp(&gap(b)));
        let worth = |at: usize| classes[at].typical().strength * f64::from(classes[at].count());
        let weakest = (0..classes.len()).min_by(|&a, &b| worth(a).total_cmp(&worth(b)));
        match (nearest.filter(|&at| gap(at) < ALIKE || cap <= 5 || classes.len() > 6), weakest) {
            (Some(at), _) => {
                let stronger = classes.remove(at);
                classes[at - 1].0.extend(stronger.0);
            }
            (None, Some(at)) if cap <= 1 => drop(classes.remove(at)),
            (None, _) => cap = cap * 3 / 4,
        }
    }
}

fn combinations(classes: &[Class], heals: u32, cap: u32) -> u64 {
    let counts = classes.iter().map(Class::count).chain([heals]);
    counts.fold(1, |all, count| all.saturating_mul(u64::from(count.min(cap)) + 1))
}
