//! What to do about a monster: strike, heal or flee.

use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::trial::{self, Exchange, Worst};
use super::trial::{Duel, Matchup, Poison, Vitals};
use crate::combat::Action;
use crate::dungeon::model::{Plan, RoomId};
use crate::dungeon::play::State;

/// A move is followed for long enough to see most of what its poison or stun is worth.
const HORIZON: u32 = 5;
/// A monster is tried at so many levels of its health.
const LEVELS: u32 = 4;
/// A monster that counts its rounds would fill any cache.
const CACHE_LIMIT: usize = 1 << 17;

/// A monster by its room and its place there, and the hero's stats by all that an item can change.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pairing(RoomId, usize, [u32; 3]);

#[derive(Default)]
pub(super) struct Tactics {
    fights: HashMap<Pairing, Exchange, FixedState>,
    worst: HashMap<(Pairing, Duel, Action), Worst, FixedState>,
    /// Most rounds ask what the one before did, and comparing is quicker than hashing.
    last_worst: Option<((Pairing, Duel, Action), Worst)>,
    exchanges: HashMap<(Pairing, Duel, Action, u32), Exchange, FixedState>,
    /// What a heal restores, and then each of the plan's moves: 0 unless it only heals.
    healing: Vec<f64>,
}

fn cached<K: core::hash::Hash + Eq, V: Copy>(
    cache: &mut HashMap<K, V, FixedState>,
    key: K,
    measure: impl FnOnce() -> V,
) -> V {
    if cache.len() >= CACHE_LIMIT {
        cache.clear();
    }
    *cache.entry(key).or_insert_with(measure)
}

fn pairing(state: &State, room: RoomId, monster: usize) -> Pairing {
    let stats = &state.stats;
    Pairing(room, monster, [stats.health(), stats.attack().most(), stats.defense()])
}

/// The battle as it is tried: near enough to the real one, and the same for many.
fn rounded<'a>(plan: &'a Plan, state: &'a State, at: usize) -> (Pairing, Matchup<'a>, Duel) {
    let (foe, Duel { vitals, poison, .. }) = (state.foe(plan, at), state.battle(plan, at));
    let full = foe.stats().health();
    let monster = vitals.monster.next_multiple_of(full.div_ceil(LEVELS)).min(full);
    let battle = Duel::new(Vitals { hero: state.stats.health(), monster, ..vitals }, poison);
    (
        pairing(state, state.room, state.monsters[at]),
        Matchup { hero: &state.stats, foe, moves: &plan.moves },
        battle,
    )
}

fn is_allowed(plan: &Plan, state: &State, act: Action) -> bool {
    state.allows(plan, act).is_ok()
}

fn missing(state: &State) -> f64 {
    (state.stats.health() - state.health).into()
}

impl Tactics {
    fn fight(&mut self, plan: &Plan, state: &State, room: RoomId, monster: usize) -> Exchange {
        let matchup =
            Matchup { hero: &state.stats, foe: &plan.rooms[room].monsters[monster], moves: &plan.moves };
        cached(&mut self.fights, pairing(state, room, monster), || Exchange::whole(matchup))
    }

    fn fight_here(&mut self, plan: &Plan, state: &State, at: usize) -> Exchange {
        self.fight(plan, state, state.room, state.monsters[at])
    }

    fn worst(&mut self, plan: &Plan, state: &State, at: usize, act: Action) -> Worst {
        let (pairing, matchup, battle) = rounded(plan, state, at);
        let key = (pairing, battle, act);
        if let Some((last, worst)) = &self.last_worst
            && *last == key
        {
            return *worst;
        }
        let worst = cached(&mut self.worst, key, || Worst::of(matchup, battle, act));
        self.last_worst = Some((key, worst));
        worst
    }

    fn exchange(&mut self, plan: &Plan, state: &State, at: usize, act: Action, rounds: u32) -> Exchange {
        let (pairing, matchup, mut battle) = rounded(plan, state, at);
        // Leaves room for a move to heal or drain.
        battle.vitals.hero -= battle.vitals.hero / 4;
        let measure = || Exchange::of(matchup, battle, act, rounds);
        cached(&mut self.exchanges, (pairing, battle, act, rounds), measure)
    }

    /// The health that all of a room's monsters would cost the hero as they are now.
    pub(super) fn cost_of_room(&mut self, plan: &Plan, state: &State, room: RoomId) -> f64 {
        let monsters = plan.rooms[room].monsters.iter().enumerate();
        let fights = monsters.map(|(id, foe)| (self.fight(plan, state, room, id), foe.stats().health()));
        match plan.rooms[room].together {
            true => Exchange::with_pack(fights).taken,
            false => fights.map(|(fight, health)| fight.price() * f64::from(health)).sum(),
        }
    }

    fn cost_to_finish(&mut self, plan: &Plan, state: &State, at: usize) -> f64 {
        let mut fight = |at| (self.fight_here(plan, state, at), state.battle(plan, at).vitals.monster);
        if state.faces_pack(plan) {
            return Exchange::with_pack(state.enemies(plan, at).map(fight)).taken;
        }
        let (fight, health) = fight(at);
        fight.price() * f64::from(health)
    }

    /// Of a pack, the one that hurts most for the health that it has left.
    pub(super) fn target(&mut self, plan: &Plan, state: &State, at: usize) -> usize {
        if !state.faces_pack(plan) {
            return at;
        }
        let grace = |at| {
            let fight = self.fight_here(plan, state, at);
            let rounds =
                f64::from(state.battle(plan, at).vitals.monster) * fight.rounds / fight.dealt.max(1.0);
            (at, rounds / fight.taken_each_round().max(0.01))
        };
        state
            .enemies(plan, at)
            .map(grace)
            .min_by(|one, other| one.1.total_cmp(&other.1))
            .map_or(at, |(at, _)| at)
    }

    /// The most that the others of a pack can deal in a round.
    fn worst_of_others(&mut self, plan: &Plan, state: &State, at: usize) -> u32 {
        let others = state.enemies(plan, at).filter(|&other| other != at);
        others.map(|other| self.worst(plan, state, other, Action::Flee).taken).fold(0, u32::saturating_add)
    }

    /// Each thing the hero has that only heals, spent or not, with what it restores.
    fn heals(&mut self, plan: &Plan, state: &State) -> impl Iterator<Item = (Action, f64)> {
        if self.healing.is_empty() {
            let actions = [Action::Heal].into_iter().chain((0..plan.moves.len()).map(Action::Use));
            self.healing.extend(
                actions.map(
                    |act| if act.only_heals(&plan.moves) { trial::healing(act, &plan.moves) } else { 0.0 },
                ),
            );
        }
        let moves = state.usable(plan).map(|id| (Action::Use(id), self.healing[id + 1]));
        [(Action::Heal, self.healing[0])].into_iter().chain(moves).filter(|&(_, size)| size > 0.0)
    }

    /// The hero's health, and all that they can still regain by counted heals.
    pub(super) fn reserve(&mut self, plan: &Plan, state: &State) -> f64 {
        let most = f64::from(state.stats.health());
        let worth =
            |(act, size): (Action, f64)| size.min(most) * f64::from(state.supplies.left(act).unwrap_or(0));
        f64::from(state.health) + self.heals(plan, state).map(worth).sum::<f64>()
    }

    pub(super) fn largest_heal(&mut self, plan: &Plan, state: &State) -> Option<(Action, f64)> {
        let heals = self.heals(plan, state).filter(|&(act, _)| is_allowed(plan, state, act));
        heals.max_by(|one, other| one.1.total_cmp(&other.1))
    }

    fn smallest_heal(&mut self, plan: &Plan, state: &State) -> Option<f64> {
        self.heals(plan, state).map(|(_, size)| size).min_by(f64::total_cmp)
    }

    /// A heal that costs neither a turn nor a use.
    pub(super) fn free_heal(&mut self, plan: &Plan, state: &State) -> Option<Action> {
        if state.opponent().is_some() || plan.hero.skills().is_empty() {
            return None;
        }
        let mut acts = self.heals(plan, state).map(|(act, _)| act);
        acts.find(|&act| state.supplies.left(act).is_none() && is_allowed(plan, state, act))
    }

    /// Heals before a battle if that wastes less than a round would cost, and at any time if the next round could kill.
    pub(super) fn heal(&mut self, plan: &Plan, state: &State, at: usize) -> Option<Action> {
        let is_free = state.opponent().is_none();
        if is_free && 2.0 * missing(state) >= self.smallest_heal(plan, state)? {
            let is_needed = self.cost_to_finish(plan, state, at) >= state.health.into();
            let may_waste = if is_needed { self.fight_here(plan, state, at).taken_each_round() } else { 0.0 };
            let fits = |&(act, size): &(Action, f64)| {
                size <= missing(state) + may_waste.min(size / 2.0) && is_allowed(plan, state, act)
            };
            if let Some((act, _)) = self.heals(plan, state).find(fits) {
                return Some(act);
            }
        }
        let worst = self.worst(plan, state, at, Action::Attack);
        let taken = if worst.dealt >= state.battle(plan, at).vitals.monster { 0 } else { worst.taken };
        if taken.saturating_add(self.worst_of_others(plan, state, at)) < state.health {
            return None;
        }
        let (act, size) = self.largest_heal(plan, state)?;
        let mut gains_ground = || {
            let taken = state.enemies(plan, at).map(|at| self.fight_here(plan, state, at).taken_each_round());
            size.min(missing(state)) > taken.sum::<f64>() + 0.5
        };
        (is_free || gains_ground()).then_some(act)
    }

    /// Whether the fight looks lost, and this is about the last round in which fleeing is safe.
    pub(super) fn should_flee(&mut self, plan: &Plan, state: &State, at: usize) -> bool {
        if state.way_back.is_none() || state.supplies.escapes == 0 {
            return false;
        }
        let (cost, reserve) = (self.cost_to_finish(plan, state, at), self.reserve(plan, state));
        let parting = self
            .worst(plan, state, at, Action::Flee)
            .taken
            .saturating_add(self.worst_of_others(plan, state, at));
        cost > reserve && (cost > 2.0 * reserve || state.health / 2 <= parting)
    }

    /// The move that saves the most health over a plain attack. Counted ones are kept for the goal, or for danger.
    pub(super) fn strike(&mut self, plan: &Plan, state: &State, at: usize) -> Action {
        if plan.moves.is_empty() {
            return Action::Attack;
        }
        let moves = state.usable(plan).filter(|&id| {
            let used = &plan.moves[id];
            used.aims() || state.opponent().is_some() && !used.only_heals()
        });
        let mut acts = moves.map(Action::Use).filter(|&act| is_allowed(plan, state, act)).peekable();
        if acts.peek().is_none() {
            return Action::Attack;
        }
        let Duel { vitals, .. } = state.battle(plan, at);
        let plain_worst = self.worst(plan, state, at, Action::Attack);
        if plain_worst.dealt >= vitals.monster {
            return Action::Attack;
        }
        let (mut rounds, mut plain) = (HORIZON, self.exchange(plan, state, at, Action::Attack, HORIZON));
        // A monster that outheals plain attacks would undo any one move in the rounds after it.
        if plain.dealt <= 0.0 {
            (rounds, plain) = (1, self.exchange(plan, state, at, Action::Attack, 1));
        }
        let fight = self.fight_here(plan, state, at);
        let may_spend =
            state.room == plan.goal || self.cost_to_finish(plan, state, at) > 0.6 * f64::from(state.health);
        let mut best = (Action::Attack, 0.05 * fight.taken_each_round());
        for act in acts.filter(|&act| may_spend || state.supplies.left(act).is_none()) {
            let (tried, worst) =
                (self.exchange(plan, state, at, act, rounds), self.worst(plan, state, at, act));
            // A harmless monster has to fall too.
            let reach = if let Action::Use(id) = act { plan.moves[id].targets } else { 1 };
            let struck = state.enemies(plan, at).take(reach as usize).count() as f64;
            let saved =
                plain.taken - tried.taken + (struck * tried.dealt - plain.dealt) * fight.price().max(0.01);
            let is_rash = worst.taken >= state.health && worst.taken > plain_worst.taken;
            // A move that only defends would never end the fight, so it is kept for an unusually bad round.
            let stalls = state.supplies.left(act).is_none()
                && !hurts(plan, state, act)
                && (vitals.memory == 0 || saved < fight.taken_each_round() / 2.0);
            if saved > best.1 && !is_rash && !stalls {
                best = (act, saved);
            }
        }
        best.0
    }
}

fn hurts(plan: &Plan, state: &State, act: Action) -> bool {
    let poison = state.opponent().map_or(Poison::default(), |at| state.battle(plan, at).poison);
    let hurts = |part: &crate::monster::Move| part.damage.is_some() || part.poison > poison.monster;
    matches!(act, Action::Use(id) if plan.moves[id].parts().iter().any(hurts))
}
