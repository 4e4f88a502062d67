//! What `stats` and `inventory` show.

use rpg_core::dungeon::{DungeonGame, Label};
use rpg_core::monster::Move;

use super::rows::{Rows, described, health};
use crate::look::{GOLD, KEY, POISON, STRONG, paint};

pub fn inventory(game: &DungeonGame) -> String {
    match game.inventory().len() {
        0 => "You carry nothing.".into(),
        _ => game.inventory().map(|item| described(paint(GOLD, item), item.description())).collect(),
    }
}

pub fn stats(game: &DungeonGame) -> String {
    let (who, hero) = (game.dungeon().hero(), game.hero());
    let mut rows = Rows(described(paint(STRONG, who.name()), who.description()));
    rows.add("Health", &health(hero));
    if let poison @ 1.. = poison(game) {
        rows.add("Poison", &paint(POISON, poison));
    }
    rows.add("Attack", &hero.attack_formula().to_string());
    rows.add("Defense", &hero.defense().to_string());
    rows.add("Heals", &game.heals().to_string());
    if who.escapes() > 0 {
        rows.add("Escapes", &game.escapes().to_string());
    }
    for (at, (each, label)) in game.moves().iter().zip(game.move_labels()).enumerate() {
        rows.add(if at == 0 { "Use" } else { "" }, &usable(each, label));
    }
    rows.0
}

pub fn poison(game: &DungeonGame) -> u32 {
    game.battle().map_or(0, |battle| battle.hero_poison())
}

/// A skill or an item, with what it does and how often it still can.
pub fn usable(each: &Move, label: Label<'_>) -> String {
    let left = each.uses().map(|uses| format!("; {uses} left")).unwrap_or_default();
    format!("{} ({}{left})", paint(KEY, label), each.summary())
}
