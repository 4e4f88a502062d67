//! What each fight costs the hero, and what each thing that they could spend is worth, as trial battles show.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::fitness::{Losses, thinned};
use crate::combat::Action;
use crate::dice::{Dice, SeededDice};
use crate::dungeon::explore::Stride;
use crate::dungeon::model::{Dungeon, Plan, RoomId};
use crate::dungeon::odds::audit::damage_before_falling;
use crate::dungeon::odds::rush;
use crate::dungeon::odds::slip::slip;
use crate::dungeon::play::{ResolvedCommand, State, Visit};
use crate::game::Log;
use crate::monster::{FightKey, Stats};
use crate::short::Short;

const BATTLES: u64 = 192;
/// For comparing two ways to fight.
const FEW_BATTLES: u64 = 32;
const MOST_TURNS: u32 = 400;
/// A heal in a battle costs a turn, and some of it is often wasted.
const OF_A_HEAL: f32 = 0.8;
/// The hero has this much health in a trial, and twice as much at most.
const HALF: u32 = 1 << 30;

/// A place in [`Tolls::losses`].
pub(super) type TollId = usize;

pub(super) struct Tolls {
    /// With no story, so that nothing follows a battle.
    plan: Plan,
    mistakes: f64,
    known: HashMap<(Vec<FightKey>, bool, Stats, Stride), TollId, FixedState>,
    pub losses: Vec<Losses>,
    /// In health, for one use of each counted move that the story does not watch.
    worths: BTreeMap<usize, f32>,
    /// The units of work so far.
    pub work: usize,
}

#[derive(Clone, Copy)]
struct Tactic {
    first: Option<Action>,
    usual: Action,
    /// Whether the battle ends after a round.
    flees: bool,
}

impl Tolls {
    pub(super) fn new(dungeon: &Dungeon, mistakes: f64) -> Self {
        let (plan, (known, losses, worths)) = (&*dungeon.0, Default::default());
        let mut tolls = Self { plan: plan.bare(), mistakes, known, losses, worths, work: 0 };
        let harm = |room: &RoomId| {
            plan.rooms[*room]
                .monsters
                .iter()
                .map(|foe| damage_before_falling(foe.stats(), plan.hero.stats()))
                .max()
        };
        let hardest = (0..plan.rooms.len()).max_by_key(harm).filter(|room| harm(room).is_some());
        let is_spent = |&id: &usize| {
            (id >= plan.skills || plan.moves[id].uses.is_some()) && plan.watched_kinds(id).is_empty()
        };
        let full = plan.hero.stats().health() as f32;
        for (count, id) in (0..plan.moves.len()).filter(is_spent).enumerate() {
            let worth = match hardest.filter(|_| count < 50) {
                _ if plan.moves[id].only_heals() => healing(plan, Action::Use(id)),
                Some(room) => tolls.saving(room, id).min(full),
                None => 0.0,
            };
            tolls.worths.insert(id, worth);
        }
        tolls
    }

    /// What one use of a move saves in a room's battles.
    fn saving(&mut self, room: RoomId, id: usize) -> f32 {
        let mut state = State {
            room,
            monsters: Short(VecDeque::from_iter(0..self.plan.rooms[room].monsters.len())),
            ..State::new(&self.plan)
        };
        state.visits.insert(room, Visit::new(&self.plan.rooms[room], true, None));
        state.supplies.uses.insert(id, 1);
        let usual = Tactic { first: None, usual: Action::Attack, flees: false };
        let [without, with] =
            [usual, Tactic { first: Some(Action::Use(id)), ..usual }].map(|tactic| self.mean(&state, tactic));
        (without - with).max(0.0)
    }

    /// Of all that the hero has to spend, but what the story counts.
    pub(super) fn reserve(&self, state: &State) -> f32 {
        let uses = state
            .supplies
            .uses
            .iter()
            .map(|(id, &count)| count as f32 * self.worths.get(id).copied().unwrap_or(0.0));
        uses.sum::<f32>() + state.supplies.heals as f32 * healing(&self.plan, Action::Heal)
    }

    /// Of those, and of one of each item that there is.
    pub(super) fn most_reserve(&self, dungeon: &Dungeon) -> f32 {
        let items = dungeon.items().filter_map(|item| self.worths.get(&dungeon.0.move_of(item)?));
        let (own, full) = (self.reserve(&State::new(&self.plan)), self.plan.hero.stats().health() as f32);
        own + (3.0 * items.sum::<f32>()).min(2.0 * full)
    }

    /// `None` for a stride with no fight in it.
    pub(super) fn of(&mut self, state: &State, stride: Stride) -> Option<TollId> {
        let first = match stride {
            Stride::Open | Stride::Do(_) => return None,
            Stride::Spend(id) => Some(Action::Use(id)),
            Stride::Slay(_) | Stride::Flee => None,
        };
        let mut state = state.clone();
        let fought = if first.is_some() && !state.faces_pack(&self.plan) { 1 } else { usize::MAX };
        state.monsters.truncate(fought);
        let foes = (0..state.monsters.len()).map(|at| state.foe(&self.plan, at).fight_key()).collect();
        let key = (foes, state.faces_pack(&self.plan), state.stats, stride);
        if let Some(&known) = self.known.get(&key) {
            return Some(known);
        }
        let is_free = |&id: &usize| self.plan.moves[id].uses.is_none() && self.plan.moves[id].aims();
        let actions = Vec::from_iter(
            [Action::Attack]
                .into_iter()
                .chain((0..self.plan.skills).filter(is_free).take(8).map(Action::Use)),
        );
        let tactic = |usual| Tactic { first, usual, flees: stride == Stride::Flee };
        let mut best = (f32::INFINITY, Action::Attack);
        for &action in actions.iter().filter(|_| actions.len() > 1) {
            let mean = self.mean(&state, tactic(action));
            best = if mean < best.0 { (mean, action) } else { best };
        }
        let mut losses = Vec::from_iter((0..BATTLES).map(|number| self.loss(&state, tactic(best.1), number)));
        losses.sort_unstable();
        let each = losses.chunk_by(u32::eq).map(|same| (same.len() as f32 / BATTLES as f32, same[0] as f32));
        self.losses.push(thinned(&Vec::from_iter(each)));
        self.known.insert(key, self.losses.len() - 1);
        Some(self.losses.len() - 1)
    }

    fn mean(&mut self, state: &State, tactic: Tactic) -> f32 {
        (0..FEW_BATTLES).map(|number| self.loss(state, tactic, number) as f32).sum::<f32>()
            / FEW_BATTLES as f32
    }

    /// Against all of a room's living monsters, by a hero who cannot fall.
    fn loss(&mut self, state: &State, Tactic { mut first, usual, flees }: Tactic, number: u64) -> u32 {
        let (plan, dice) = (&self.plan, &mut SeededDice::with_stream(u64::MAX - 3, number));
        let mut state = State { health: HALF, way_back: None, ..state.clone() };
        (state.stats.health, state.supplies.heals) = (2 * HALF, 0);
        for _ in 0..MOST_TURNS {
            let at = state.opponent().unwrap_or(0);
            let action =
                first.take_if(|first| state.combat.is_some() || first.aims(&plan.moves)).unwrap_or(usual);
            let is_allowed = if plan.is_tabletop() {
                state.allows_at(plan, action, Some(at))
            } else {
                state.allows(plan, action)
            };
            let meant = if is_allowed.is_ok() {
                Some(ResolvedCommand::Fight(action, at))
            } else {
                rush::blow(plan, &state)
            };
            let Some(command) = slip(plan, &state, self.mistakes, dice as &mut dyn Dice).or(meant) else {
                break;
            };
            state.execute(plan, command, dice, &mut Log::discarded());
            self.work += if plan.is_tabletop() { 300 } else { 20 };
            if state.monsters.is_empty() || flees || state.health == 0 {
                return HALF.saturating_sub(state.health);
            }
        }
        HALF
    }
}

fn healing(plan: &Plan, action: Action) -> f32 {
    let (roll, full) = (action.healing(&plan.moves).roll(), plan.hero.stats().health() as f32);
    OF_A_HEAL * ((roll.least() as f32 + roll.most() as f32) / 2.0).min(0.8 * full)
}
