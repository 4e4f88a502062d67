//! What each monster costs the hero, as some trial battles show.

use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::lookahead::{candidates, weigh};
use super::rest;
use crate::Status;
use crate::combat::{Battle, HERO, MONSTER, Silence, Supplies};
use crate::dice::SeededDice;
use crate::dungeon::model::{Plan, RoomId};
use crate::dungeon::play::{ResolvedCommand, State};
use crate::game::Log;
use crate::learn::{Spread, best_of};
use crate::monster::{FightKey, Foe, Stats};
use crate::short::Short;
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

pub(super) struct Tolls {
    pub sorts: Vec<Toll>,
    /// And then by monster.
    pub by_room: Vec<Vec<Toll>>,
    /// About all that the hero can heal between battles by what a route does not plan, such as spells.
    pub other_healing: f32,
}

impl Tolls {
    pub(super) fn new(plan: &Plan, budget: &Budget) -> Result<Self, SolveError> {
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
        let toll_of = |foe: &Foe| sorts[firsts[&foe.fight_key()].0];
        let by_room = plan.rooms.iter().map(|room| room.monsters.iter().map(toll_of).collect()).collect();
        Ok(Self { by_room, sorts, other_healing: other_healing(plan) })
    }
}

/// The hero cannot fall in these battles, and only strikes. In every other one they have nothing left to spend.
fn toll(plan: &Plan, (sort, room, monster): (usize, RoomId, usize), battles: u64) -> Toll {
    let (mut state, dice) = (State::new(plan), &mut SeededDice::with_stream(u64::MAX - 2, sort as u64));
    let (full, roster) = (state.stats.health(), plan.duel_roster(room, monster));
    (state.stats.health, state.health) = (Stats::LIMIT + full, Stats::LIMIT + full);
    let spent = State {
        supplies: Supplies { spent: Short([u32::MAX; 200].into()), ..Supplies::default() },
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

fn other_healing(plan: &Plan) -> f32 {
    let (mut state, dice, mut total) = (State::new(plan), &mut SeededDice::new(0), 0.0);
    for _ in 0..MOST_RESTS {
        state.health = 1;
        let Some(action) = rest::heal(plan, &state, false) else { break };
        state.execute(plan, ResolvedCommand::Rest(action), dice, &mut Log::discarded());
        total += state.health.saturating_sub(1) as f32;
    }
    total
}
