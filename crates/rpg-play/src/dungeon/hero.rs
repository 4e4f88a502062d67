//! What `stats` and `inventory` show.

use rpg_core::dungeon::{DungeonGame, Label};
use rpg_core::monster::Move;

use super::{choices, tabletop};
use crate::rows::{Rows, described, health};
use crate::text::{GOLD, KEY, Medium, STRONG, Style, Text, paint};

pub fn inventory(game: &DungeonGame, medium: Medium) -> Text {
    match game.inventory().len() {
        0 => "You carry nothing.".into(),
        _ => game.inventory().map(|item| described(paint(GOLD, item), item.description(), medium)).collect(),
    }
}

/// With no monsters, heals are shown only while one would be of use.
pub fn shows_heals(game: &DungeonGame) -> bool {
    !game.dungeon().is_peaceful() || (game.heals() > 0 && game.hero().health() < game.hero().max_health())
}

pub fn stats(game: &DungeonGame, medium: Medium) -> Text {
    let (who, hero) = (game.dungeon().hero(), game.hero());
    let mut rows = Rows::new(medium);
    rows.text += described(paint(STRONG, who.name()), who.description(), medium);
    let (view, moves) = (game.view(), game.moves());
    if game.dungeon().health_matters() {
        rows.add("Health", health(hero, medium));
    }
    for (at, variable) in view.story.iter().flat_map(choices::shown_variables).enumerate() {
        rows.add(if at == 0 { "Story" } else { "" }, paint(GOLD, variable));
    }
    for condition in game.battle().map(|battle| battle.hero_view().conditions).unwrap_or_default() {
        let summary =
            if condition.summary.is_empty() { String::new() } else { format!(" ({})", condition.summary) };
        rows.add("", paint(Style::of(condition.bearing), &condition.label) + summary);
    }
    let (fights, stats) = (!game.dungeon().is_peaceful(), hero.stats());
    let numbers = [
        ("Attack", fights.then(|| hero.attack().to_string())),
        ("Defense", fights.then(|| hero.defense().to_string())),
        ("To hit", stats.to_hit().filter(|_| fights).map(|bonus| format!("{bonus:+}"))),
        ("Armor", (fights && stats.armor() != 10).then(|| stats.armor().to_string())),
        ("Heals", shows_heals(game).then(|| game.heals().to_string())),
        ("Escapes", (fights && who.escapes() > 0).then(|| game.escapes().to_string())),
    ];
    for (label, number) in numbers {
        number.into_iter().for_each(|number| rows.add(label, number));
    }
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
