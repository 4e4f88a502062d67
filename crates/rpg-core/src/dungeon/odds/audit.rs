//! Finding monsters and traps that make a dungeon unwinnable.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::exact::DungeonTables;
use crate::Fault;
use crate::combat::{Fight, RoundsTables, Start, Tables};
use crate::dungeon::check::reachable;
use crate::dungeon::model::{Dungeon, Item};
use crate::monster::{FightKey, Foe, Move, Stats};
use crate::solve::{Budget, Policy};
use crate::sorting;
use crate::text::Quoted;

/// For the whole dungeon: a second or two.
const WORK: u64 = 120_000_000;
/// Below this, a win is possible only on paper.
const HOPELESS: f64 = 1e-9;
/// Rooms that are each tested for lying on every way. One test costs a search of the dungeon.
const MOST_TESTED: usize = 100;

/// Warnings for rooms on every way to the goal that are proven to stop the hero, even with every item and heal: an
/// effect that must kill, or a monster that is beaten less than once in a billion games.
///
/// The fiercest are solved first, and those that the budget does not cover are taken to be beatable. So the lack of a
/// warning proves nothing. No monster is tried in a dungeon that uses the tabletop's rules, and nothing in a story with choices or
/// events, which may get round anything.
/// [`Solver`](crate::odds::Solver) has the true chance.
pub fn impassable_rooms(dungeon: &Dungeon) -> Vec<Fault> {
    let plan = &*dungeon.0;
    if plan.script.steers {
        return Vec::new();
    }
    let deadly = deadly_rooms(dungeon);
    let blocked = |is_deadly: &dyn Fn(usize) -> bool| {
        is_deadly(plan.goal) || !reachable(plan, is_deadly, |room| plan.keys_in(room))[plan.goal]
    };
    if deadly.is_empty() || !blocked(&|room| deadly.contains_key(&room)) {
        return Vec::new();
    }

    let warn = |room: usize, whereabouts: &str| {
        let (blocker, room) = (deadly[&room], &plan.rooms[room]);
        let id = Quoted(room.id());
        let Blocker::Monster(monster) = blocker else {
            let message =
                format!("entering room {id} kills the hero, even with every item, and {whereabouts}");
            return Fault::warning(room.source.0, message);
        };
        let name = Quoted(room.monsters[monster].name());
        let message = format!(
            "the hero's chance against {name} in room {id} is under 1 in a billion, even with every item and heal, \
             and {whereabouts}"
        );
        Fault::warning(room.monster_sources.0.get(monster).copied(), message)
    };
    let unavoidable = deadly.keys().take(MOST_TESTED).filter(|&&room| blocked(&|other| other == room));
    let mut warnings: Vec<_> =
        unavoidable.map(|&room| warn(room, "it is on every way to the goal")).collect();
    if warnings.is_empty() {
        let reached = reachable(plan, |room| deadly.contains_key(&room), |room| plan.keys_in(room));
        let met = deadly.keys().filter(|&&room| reached[room]).take(MOST_TESTED);
        warnings.extend(met.map(|&room| warn(room, "every way to the goal passes such a room")));
    }
    warnings
}

#[derive(Clone, Copy)]
enum Blocker {
    /// By its place in the room.
    Monster(usize),
    Effect,
}

fn deadly_rooms(dungeon: &Dungeon) -> BTreeMap<usize, Blocker> {
    let hero = best_possible_hero(dungeon);
    let mut foes: Vec<(usize, usize, &Foe)> = Vec::new();
    // At the tabletop, the strongest hero need not be the best.
    for (at, room) in dungeon.rooms().iter().enumerate().filter(|_| !dungeon.0.is_tabletop()) {
        foes.extend(room.monsters().iter().enumerate().map(|(monster, foe)| (at, monster, foe)));
    }
    sorting::sort_by_key(&mut foes, |(_, _, foe)| {
        core::cmp::Reverse(damage_before_falling(foe.stats(), &hero))
    });

    let mut known = HashMap::<FightKey, bool, FixedState>::default();
    let (mut work, moves) = (WORK, dungeon.0.every_move());
    // The hero need never walk back into the starting room, and its effect does not apply at the start.
    let kills = |&room: &usize| {
        let effect = dungeon.rooms()[room].effect();
        room != dungeon.0.start && effect.most() < 0 && effect.roll().least() >= hero.health()
    };
    let mut deadly: BTreeMap<_, _> =
        (0..dungeon.rooms().len()).filter(kills).map(|room| (room, Blocker::Effect)).collect();
    // Each escape buys another try.
    let tries = f64::from(dungeon.hero().escapes()) + 1.0;
    // A monster written in Rust may fall only to a weaker hero, so nothing less than the whole dungeon is proof.
    let budget = Budget::default().with_memory(256 << 20).with_work(WORK);
    let solve_whole =
        || DungeonTables::new(dungeon).with_budget(budget.clone()).win().is_ok_and(|win| win < HOPELESS);
    let mut is_unwinnable = None;
    for (room, monster, foe) in foes {
        let is_hopeless = *known.entry(foe.fight_key()).or_insert_with(|| {
            // Half of what is left, so that one huge fight does not hide the others.
            let fight = Fight::fresh(hero, dungeon.hero().heals(), moves.clone(), foe.clone());
            let (start, mut tables) = (Start::at(&fight), RoundsTables::new(&fight, &Policy::best()));
            let odds =
                tables.begin(&start, &budget.clone().with_work(work / 2)).and_then(|()| tables.odds(&start));
            work = work.saturating_sub(tables.last_cost().work());
            odds.is_ok_and(|odds| odds.win() * tries < HOPELESS)
        });
        // The rest of a pack may feed a hero who drains.
        let is_proof = foe.favours_the_strong()
            && !(dungeon.rooms()[room].together && moves.iter().any(Move::restores_health));
        if is_hopeless && (is_proof || *is_unwinnable.get_or_insert_with(solve_whole)) {
            deadly.entry(room).or_insert(Blocker::Monster(monster));
        }
    }
    deadly
}

/// Roughly the damage that a monster deals before it falls.
pub(super) fn damage_before_falling(monster: &Stats, hero: &Stats) -> u64 {
    let blow = |from: &Stats, to: &Stats| u64::from(from.attack().most().saturating_sub(to.defense()).max(1));
    u64::from(monster.health()) * blow(monster, hero) / blow(hero, monster)
}

/// With every item once, and from every room with loot the best of each boost that the table has.
pub(crate) fn best_possible_hero(dungeon: &Dungeon) -> Stats {
    let best = |boost: fn(&Item) -> u32| dungeon.0.loot.iter().map(boost).max().unwrap_or(0);
    let loot = Item::new("")
        .with_health(best(Item::health))
        .with_attack(best(Item::attack))
        .with_defense(best(Item::defense));
    let items = dungeon
        .rooms()
        .iter()
        .flat_map(|room| room.all_items().chain((room.loot().hits() > 0).then_some(&loot)));
    items.fold(*dungeon.hero().stats(), |stats, item| item.boost(stats))
}
