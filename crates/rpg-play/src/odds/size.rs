//! What makes a dungeon too large to solve.

use std::collections::HashMap;

use rpg_core::dungeon::{Dungeon, Item, Room};
use rpg_core::monster::Move;

use crate::check::sure_items;
use crate::words::count;

/// Something that multiplies the states.
struct Cause {
    factor: f64,
    words: String,
}

/// A sentence with the largest causes first.
pub fn what_is_large(dungeon: &Dungeon) -> String {
    let mut causes: Vec<_> = [
        side_rooms(dungeon),
        spending(dungeon),
        loot(dungeon),
        fights(dungeon),
        mending(dungeon),
        packs(dungeon),
        tabletop(dungeon),
        story(dungeon),
    ]
    .into();
    causes.sort_by(|one, other| other.factor.total_cmp(&one.factor));
    let least = causes[0].factor.min(30.0);
    let words: Vec<_> =
        causes.into_iter().filter(|cause| cause.factor >= least).map(|cause| cause.words).collect();
    format!("What makes it large: {}.", words.join("; "))
}

/// Every room with something in it, and a branch for each exit past the two of a corridor.
fn side_rooms(dungeon: &Dungeon) -> Cause {
    let rooms = dungeon.rooms();
    let filled = rooms.iter().filter(|room| !room.monsters().is_empty() || !room.items().is_empty()).count();
    let branches: usize = rooms.iter().map(|room| room.exits().len().saturating_sub(2)).sum();
    let words = format!("{} with monsters or items", count(filled, "room"));
    match branches.min(filled) {
        0 => Cause { factor: filled as f64, words },
        open => Cause {
            factor: (open as f64).exp2(),
            words: format!("{words}, which can be cleared in many orders"),
        },
    }
}

fn spending(dungeon: &Dungeon) -> Cause {
    let mut items = HashMap::<&Move, u32>::new();
    for used in dungeon.rooms().iter().flat_map(sure_items).filter_map(Item::use_move) {
        *items.entry(used).or_default() += 1;
    }
    let skills = dungeon.hero().skills().iter().filter_map(Move::uses);
    let skills = skills.chain(dungeon.hero().profile().slots().iter().copied());
    let heals = dungeon.health_matters().then(|| dungeon.hero().heals());
    let mut counts: Vec<_> = items.into_values().chain(skills).chain(heals).collect();
    counts.retain(|&uses| uses > 0);
    counts.sort_unstable();
    let slots = if dungeon.hero().profile().slots().is_empty() { "" } else { "slot, " };
    let (kinds, uses) =
        (count(counts.len(), "kind"), count(counts.iter().copied().map(u64::from).sum::<u64>(), "use"));
    Cause {
        factor: counts.iter().map(|&uses| f64::from(uses) + 1.0).product(),
        words: format!("{kinds} of heal, {slots}counted skill or usable item, with {uses} in all"),
    }
}

fn loot(dungeon: &Dungeon) -> Cause {
    let rooms = dungeon.rooms().iter().filter(|room| room.loot().hits() > 0).count();
    Cause { factor: (rooms as f64).powi(3), words: format!("random loot in {}", count(rooms, "room")) }
}

fn fights(dungeon: &Dungeon) -> Cause {
    let hero = dungeon.hero().stats().health();
    let largest = dungeon.rooms().iter().flat_map(Room::monsters).max_by_key(|foe| foe.stats().health());
    let (name, health) = largest.map_or(("", 0), |foe| (foe.name(), foe.stats().health()));
    Cause {
        // Beside a fight of 100 against 100.
        factor: f64::from(hero) * f64::from(health.max(1)) / 1e4,
        words: match health {
            0 => format!("a hero of {hero} health"),
            _ => format!("a hero of {hero} health against `{name}`, of {health}"),
        },
    }
}

fn packs(dungeon: &Dungeon) -> Cause {
    let ways =
        |room: &Room| room.monsters().iter().skip(1).map(|foe| f64::from(foe.stats().health())).product();
    let packs = dungeon.rooms().iter().filter(|room| room.is_together());
    let largest = packs.map(|room| (room, ways(room))).max_by(|one, other| f64::total_cmp(&one.1, &other.1));
    largest.map_or(Cause { factor: 0.0, words: String::new() }, |(room, factor)| Cause {
        factor,
        words: format!("a pack of {} in `{}`", room.monsters().len(), room.id()),
    })
}

/// Only a few of a story's variables matter at once, as a rule.
fn story(dungeon: &Dungeon) -> Cause {
    let (variables, choices) = (dungeon.variables().len(), dungeon.choices().count());
    Cause {
        factor: if dungeon.is_story() { ((variables + choices / 4).min(20) as f64).exp2() } else { 0.0 },
        words: format!("a story of {} and {}", count(variables, "variable"), count(choices, "choice")),
    }
}

fn tabletop(dungeon: &Dungeon) -> Cause {
    let words = "the turns and conditions of the tabletop's rules".into();
    Cause { factor: if dungeon.is_tabletop() { 30.0 } else { 0.0 }, words }
}

/// A fight in which both sides can regain health is one large set of equations.
fn mending(dungeon: &Dungeon) -> Cause {
    let free =
        dungeon.hero().skills().iter().filter(|skill| skill.uses().is_none() && skill.restores_health());
    // At the tabletop, a heal has other prices than its uses.
    let skills = if dungeon.is_tabletop() { 0 } else { free.count() };
    let words = format!("{} that can heal without limit", count(skills, "skill"));
    Cause { factor: if skills == 0 { 0.0 } else { 100.0 }, words }
}
