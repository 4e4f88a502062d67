//! The dungeon with plain fighters in place of its own, for a route to be planned on.

use alloc::sync::Arc;
use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::lookahead::{candidates, weigh};
use super::rest;
use crate::Status;
use crate::combat::{Battle, HERO, Hero, MONSTER, Silence, Supplies};
use crate::dice::{Roll, SeededDice};
use crate::dungeon::model::{Dungeon, Item, Plan, RoomId};
use crate::dungeon::play::{ResolvedCommand, State};
use crate::game::Log;
use crate::learn::{Spread, best_of};
use crate::monster::{Damage, DataMonster, FightKey, Foe, Move, Stats};
use crate::solve::{Budget, Progress, SolveError};

const MOST_BATTLES: u64 = 24;
const MOST_ROUNDS: u64 = 30;
/// Of the budget, in units of work for each battle that is tried.
const WORK_A_BATTLE: u64 = 500_000;
const MOST_RESTS: usize = 20;

/// What one monster alone takes from the hero, on average.
#[derive(Clone, Copy)]
pub(super) struct Toll {
    /// Its place among the different monsters.
    pub sort: usize,
    pub rounds: f32,
    pub damage: f32,
}

pub(super) struct Sketch {
    pub dungeon: Dungeon,
    /// By room, and by monster.
    pub tolls: Vec<Vec<Toll>>,
    pub sorts: Vec<Toll>,
}

impl Sketch {
    pub(super) fn new(dungeon: &Dungeon, budget: &Budget) -> Result<Self, SolveError> {
        let plan = &*dungeon.0;
        let mut firsts = HashMap::<FightKey, (usize, RoomId, usize), FixedState>::default();
        for (id, room) in plan.rooms.iter().enumerate() {
            for (monster, foe) in room.monsters.iter().enumerate() {
                let sort = firsts.len();
                firsts.entry(foe.fight_key()).or_insert((sort, id, monster));
            }
        }
        let mut met = Vec::from_iter(firsts.values().copied());
        met.sort_unstable();
        let battles = (budget.work() / WORK_A_BATTLE / met.len().max(1) as u64).clamp(2, MOST_BATTLES);
        let sorts = budget.map(met, |(sort, room, monster)| {
            budget.report(Progress::default()).map(|()| toll(plan, (sort, room, monster), battles))
        });
        let sorts = sorts.into_iter().collect::<Result<Vec<_>, _>>()?;
        let sort_of = |foe: &Foe| firsts[&foe.fight_key()].0;
        let tolls =
            plan.rooms.iter().map(|room| room.monsters.iter().map(|foe| sorts[sort_of(foe)]).collect());

        // The plan has nothing to spend, so what the hero can heal makes every blow the lighter.
        let (stats, mut sketch) = (plain(*plan.hero.stats()), plan.clone());
        let lightness = stats.health() as f32 / (stats.health() as f32 + 0.8 * healing(plan));
        let foes = Vec::from_iter(sorts.iter().map(|toll| plain_foe(toll, &stats, lightness)));
        sketch.hero = Hero::new(plan.hero.name(), stats);
        for room in &mut sketch.rooms {
            room.monsters.iter_mut().for_each(|foe| *foe = foes[sort_of(foe)].clone());
            room.items.iter_mut().for_each(|item| *item = plain_item(item));
            room.drops.iter_mut().for_each(|drop| drop.item = plain_item(&drop.item).into());
        }
        sketch.loot.iter_mut().for_each(|item| *item = plain_item(item));
        sketch.index();
        Ok(Self { dungeon: Dungeon(Arc::new(sketch)), tolls: tolls.collect(), sorts })
    }

    /// A game as the sketch has it: with no battle in hand, and nothing to spend.
    pub(super) fn state(state: &State) -> State {
        State {
            supplies: Supplies::default(),
            stats: plain(state.stats),
            inventory: Vec::new(),
            used: Vec::new(),
            keys: state.keys.clone(),
            visits: state.visits.clone(),
            monsters: state.monsters.clone(),
            combat: None,
            way_back: None,
            ..*state
        }
    }
}

/// The hero cannot fall in these battles, and only strikes. In every other one they have nothing left to spend.
fn toll(plan: &Plan, (sort, room, monster): (usize, RoomId, usize), battles: u64) -> Toll {
    let (mut state, dice) = (State::new(plan), &mut SeededDice::with_stream(u64::MAX - 2, sort as u64));
    let (full, roster) = (state.stats.health(), plan.duel_roster(room, monster));
    (state.stats.health, state.health) = (Stats::LIMIT + full, Stats::LIMIT + full);
    let spent = State {
        supplies: Supplies { spent: [u32::MAX; 200].into(), ..Supplies::default() },
        ..state.clone()
    };
    let (sides, mut rounds, mut damage) = (roster.sides_with(&state.stats), 0, 0.0);
    for state in [&state, &spent].into_iter().cycle().take(battles as usize) {
        let (mut battle, mut turns, last) = (state.stocked(sides), 0, rounds + MOST_ROUNDS);
        sides.open(&mut battle, false, dice, &mut Silence);
        rounds += 1 + sides.play(&mut battle, None, dice, &mut Silence);
        while sides.status(&battle) == Status::Playing && rounds < last && turns < 4 * MOST_ROUNDS {
            let (mut all, worth) =
                (candidates(sides, &battle, true), |it: &Battle| -(sides.health(it, MONSTER) as f32));
            for each in &mut all {
                let dice = Spread::each(Spread::FULL / 2, Spread::SHIFTS[0]);
                each.worth = weigh((sides, &battle), each.choice, dice, &worth).0;
            }
            rounds += sides.play(&mut battle, Some(best_of(&all).choice), dice, &mut Silence);
            turns += 1;
        }
        rounds = rounds.min(last);
        damage += (state.health - sides.health(&battle, HERO)).min(3 * full) as f32;
    }
    Toll { sort, rounds: rounds as f32 / battles as f32, damage: damage / battles as f32 }
}

/// About all the health that the hero can get back between battles.
fn healing(plan: &Plan) -> f32 {
    let (mut state, dice, mut total) = (State::new(plan), &mut SeededDice::new(0), 0.0);
    for _ in 0..MOST_RESTS {
        state.health = 1;
        let Some(action) = rest::heal(plan, &state, false) else { break };
        state.execute(plan, ResolvedCommand::Rest(action), dice, &mut Log::discarded());
        total += state.health.saturating_sub(1) as f32;
    }
    total
}

fn plain(stats: Stats) -> Stats {
    Stats::new(stats.health(), stats.attack()).with_defense(stats.defense())
}

/// It strikes as often as the real one has turns, and as hard.
fn plain_foe(toll: &Toll, hero: &Stats, lightness: f32) -> Foe {
    let within = |number: f32| (libm::roundf(number) as u32).clamp(1, Stats::LIMIT);
    let blow = ((hero.attack().least() + hero.attack().most()) as f32 / 2.0).max(1.0);
    // A blow deals at least 1, so a monster that deals less strikes less often.
    let damage = lightness * toll.damage;
    let strikes = toll.rounds.min(damage).max(0.5);
    let [least, most] = [0.3, 1.7].map(|share| within(hero.defense() as f32 + share * damage / strikes));
    let stats =
        Stats::new(within(blow * (strikes + 0.5)), Roll::range(least, most).unwrap_or(Roll::fixed(least)));
    DataMonster::builder("sketch", stats).build().expect("its stats are within the limits").into()
}

/// With a use that heals as much, or else that is worth a second blow.
fn plain_item(item: &Item) -> Item {
    match item.use_move().map(|used| used.heal) {
        None => item.clone(),
        Some(Some(heal)) => item.clone().with_use(Move::new("").with_heal(heal)),
        Some(None) => item.clone().with_use(Move::new("").with_damage(Damage::Attack).with_times(2)),
    }
}
