//! What `stats` and `inventory` show.

use rpg_core::dungeon::{DungeonGame, Label};
use rpg_core::monster::Move;

use super::tabletop;
use crate::rows::{Rows, described, health};
use crate::text::{GOLD, KEY, Medium, STRONG, Style, Text, paint};

pub fn inventory(game: &DungeonGame, medium: Medium) -> Text {
    match game.inventory().len() {
        0 => "You carry nothing.".into(),
        _ => game.inventory().map(|item| described(paint(GOLD, item), item.description(), medium)).collect(),
    }
}

pub fn stats(game: &DungeonGame, medium: Medium) -> Text {
    let (who, hero) = (game.dungeon().hero(), game.hero());
    let mut rows = Rows::new(medium);
    rows.text += described(paint(STRONG, who.name()), who.description(), medium);
    rows.add("Health", health(hero, medium));
    for condition in game.battle().map(|battle| battle.hero_view().conditions).unwrap_or_default() {
        let summary =
            if condition.summary.is_empty() { String::new() } else { format!(" ({})", condition.summary) };
        rows.add("", paint(Style::of(condition.bearing), &condition.label) + summary);
    }
    rows.add("Attack", hero.attack().to_string());
    rows.add("Defense", hero.defense().to_string());
    if let Some(bonus) = hero.stats().to_hit() {
        rows.add("To hit", format!("{bonus:+}"));
    }
    if hero.stats().armor() != 10 {
        rows.add("Armor", hero.stats().armor().to_string());
    }
    rows.add("Heals", game.heals().to_string());
    if who.escapes() > 0 {
        rows.add("Escapes", game.escapes().to_string());
    }
    let (view, moves) = (game.view(), game.moves());
    tabletop::add_supplies(&view, &mut rows);
    let own =
        moves.iter().zip(game.move_labels()).zip(&view.hero.moves).filter(|(_, shown)| shown.base.is_none());
    for (at, ((each, label), _)) in own.enumerate() {
        rows.add(if at == 0 { "Use" } else { "" }, usable(each, label));
    }
    rows.text
}

/// A skill or an item, with what it does and how often it still can.
pub fn usable(each: &Move, label: Label<'_>) -> Text {
    let left = each.uses().map(|uses| format!("; {uses} left")).unwrap_or_default();
    paint(KEY, label) + format!(" ({}{left})", each.summary())
}
