//! The way through the rooms, planned on a sketch of the dungeon: the same rooms, with plain fighters.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::rest::is_planned;
use super::tolls::{Toll, Tolls};
use crate::Status;
use crate::combat::{Action, Hero, Supplies};
use crate::dice::{Roll, SeededDice};
use crate::dungeon::model::{Dungeon, Item, MoveId, Plan, RoomId};
use crate::dungeon::odds::careful::{Careful, Place};
use crate::dungeon::play::{ResolvedCommand, State};
use crate::game::Log;
use crate::monster::{Damage, DataMonster, Foe, Move, Stats};
use crate::solve::{Budget, SolveError};

pub(super) struct Route {
    sketch: Dungeon,
    careful: Careful,
    /// Each real move that the sketch has, with its place there.
    moves: Vec<(MoveId, MoveId)>,
}

impl Route {
    /// The monsters are taken to deal this `share` of their tolls.
    pub(super) fn new(plan: &Plan, tolls: &Tolls, share: f32, budget: &Budget) -> Result<Self, SolveError> {
        let (stats, mut sketch) = (plain_stats(*plan.hero.stats()), plan.clone());
        let heals = (0..plan.skills).filter(|&id| is_planned(plan, Action::Use(id)));
        let mut moves = Vec::from_iter(heals.zip(0..));
        let hero = Hero::new(plan.hero.name(), stats).with_heals(plan.hero.heals());
        sketch.hero = moves.iter().fold(hero, |hero, &(id, _)| hero.with_skill(plain_move(&plan.moves[id])));

        // What the hero can heal in other ways makes every blow the lighter.
        let share = share * stats.health() as f32 / (stats.health() as f32 + 0.8 * tolls.other_healing);
        let foes = Vec::from_iter(tolls.sorts.iter().map(|toll| plain_foe(toll, &stats, share)));
        for (room, tolls) in sketch.rooms.iter_mut().zip(&tolls.by_room) {
            room.monsters = tolls.iter().map(|toll| foes[toll.sort].clone()).collect();
            room.items.iter_mut().for_each(|item| *item = plain_item(item));
            room.drops.iter_mut().for_each(|drop| drop.item = plain_item(&drop.item).into());
        }
        sketch.loot.iter_mut().for_each(|item| *item = plain_item(item));
        sketch.index();
        let place = |id| Some((id, *sketch.item_moves.get(&plain_move(&plan.moves[id]))?));
        moves.extend((plan.skills..plan.moves.len()).filter_map(place));
        let sketch = Dungeon(Arc::new(sketch));
        Ok(Self { careful: Careful::new(&sketch, 0.0, budget)?, sketch, moves })
    }

    /// Where games begin: at the one that was last followed, or else at the opening.
    pub(super) fn start(&self) -> Place {
        self.careful.start()
    }

    pub(super) fn follow(&mut self, state: &State, budget: &Budget) -> Result<(), SolveError> {
        let state = self.sketched(state);
        self.careful.follow(&self.sketch.0, &state, budget).map(drop)
    }

    /// Between battles. Of a command that begins one, only the monster counts. `None` if the game has left the route.
    pub(super) fn command(&self, plan: &Plan, state: &State, place: &mut Place) -> Option<ResolvedCommand> {
        let sketched = self.sketched(state);
        let heal = match self.careful.command(&self.sketch.0, &sketched, place)? {
            ResolvedCommand::Rest(Action::Use(own)) => {
                let held = self.moves.iter().find(|&&(id, at)| at == own && state.uses_left(id) > Some(0));
                Action::Use(held?.0)
            }
            ResolvedCommand::Rest(heal) => heal,
            command => return Some(command),
        };
        // The real move may ask for more than its plain one.
        match is_planned(plan, heal) && state.allows_at(plan, heal, None).is_ok() {
            true => Some(ResolvedCommand::Rest(heal)),
            false => self.careful.command(
                &self.sketch.0,
                &State { supplies: Supplies::default(), ..sketched },
                place,
            ),
        }
    }

    /// A game as the sketch has it, with no battle in hand.
    fn sketched(&self, state: &State) -> State {
        let mut supplies = Supplies { heals: state.supplies.heals, ..Supplies::default() };
        for &(id, at) in &self.moves {
            state.uses_left(id).inspect(|left| *supplies.uses.entry(at).or_default() += left);
        }
        State { supplies, stats: plain_stats(state.stats), combat: None, way_back: None, ..state.clone() }
    }

    /// The rooms that it fights in, in order, for a hero who is never hurt.
    pub(super) fn lairs(&self) -> Vec<RoomId> {
        let (plan, dice, log) = (&*self.sketch.0, &mut SeededDice::new(0), &mut Log::discarded());
        let (mut state, mut place, mut rooms) = (State::start(plan, dice), self.start(), Vec::new());
        for _ in 0..100 * plan.rooms.len() + 1000 {
            state.health = state.stats.health();
            let is_playing = state.status(plan) == Status::Playing;
            match is_playing.then(|| self.careful.command(plan, &state, &mut place)).flatten() {
                Some(ResolvedCommand::Fight(..)) => {
                    rooms.push(state.room);
                    (0..state.monsters.len()).for_each(|_| state.slay(plan, 0, log));
                }
                Some(command) => state.execute(plan, command, dice, log),
                None => break,
            }
        }
        rooms
    }
}

fn plain_stats(stats: Stats) -> Stats {
    Stats::new(stats.health(), stats.attack()).with_defense(stats.defense())
}

/// It strikes as often as the real one has turns, and as hard.
fn plain_foe(toll: &Toll, hero: &Stats, share: f32) -> Foe {
    let within = |number: f32| (libm::roundf(number) as u32).clamp(1, Stats::LIMIT);
    let blow = ((hero.attack().least() + hero.attack().most()) as f32 / 2.0).max(1.0);
    // A blow deals at least 1, so a monster that deals less strikes less often.
    let damage = share * toll.damage;
    let strikes = toll.rounds.min(damage).max(0.5);
    let [least, most] = [0.3, 1.7].map(|part| within(hero.defense() as f32 + part * damage / strikes));
    let attack = Roll::range(least, most).unwrap_or(Roll::fixed(least));
    let stats = Stats::new(within(blow * (strikes + 0.5)), attack);
    DataMonster::builder("sketch", stats).build().expect("its stats are within the limits").into()
}

/// One that heals as much, or else that is worth a second blow.
fn plain_move(made: &Move) -> Move {
    let blank = Move { uses: made.uses, ..Move::new(made.name()) };
    match made.heal {
        Some(heal) => blank.with_heal(heal),
        None => blank.with_damage(Damage::Attack).with_times(2),
    }
}

fn plain_item(item: &Item) -> Item {
    item.use_move().map(plain_move).into_iter().fold(item.clone(), Item::with_use)
}
