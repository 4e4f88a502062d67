//! A pack whose battle is too large for the tables, as one monster.

use crate::combat::{Entrant, Roster};
use crate::dice::Roll;
use crate::dungeon::model::{Plan, Room};
use crate::dungeon::odds::thumb::trial::{Exchange, Matchup};
use crate::monster::{Foe, Goblin, Stats};

/// The ways that a pack's healths can stand, beyond which comparing plans would take too long.
const MOST_WAYS: f64 = 600.0;

/// The one monster takes as many rounds to beat as the pack, and deals as much in them.
pub(super) fn merge_if_large(room: &mut Room, plan: &Plan, hero: &Stats) {
    if !room.together || room.monsters.len() < 2 {
        return;
    }
    let member = Entrant::member(*hero, [].into(), None);
    let roster = Roster::new([member].into_iter().chain(room.monsters.iter().map(Entrant::foe)).collect());
    let sides = roster.sides();
    if sides.health_combinations(sides.runs(|_| true).into_iter()) <= MOST_WAYS {
        return;
    }
    let fight =
        |foe: &Foe| (Exchange::whole(Matchup { hero, foe, moves: &plan.moves }), foe.stats().health());
    let pack = Exchange::with_pack(room.monsters.iter().map(fight));
    let blow = f64::from(hero.attack().least().midpoint(hero.attack().most()).max(1));
    let health = ((pack.rounds * blow) as u32).clamp(1, Stats::LIMIT);
    let [least, most] = [0.5, 1.5]
        .map(|share| (share * pack.taken_each_round()) as u32)
        .map(|blow| blow.saturating_add(hero.defense()));
    let attack = Roll::range(least, most.saturating_add(1)).unwrap_or(Roll::fixed(Stats::LIMIT));
    room.monsters =
        [Foe::new(Goblin).without_ability().with_stats(Stats::new(health, attack).with_armor(0))].into();
    room.drops.iter_mut().for_each(|dropped| dropped.monster = 0);
    room.together = false;
}
