//! What `examine` and `exits` show.

use rpg_core::dungeon::{DungeonGame, Exit, Thing};

use super::{hero, screen};
use crate::rows::{Rows, described, labelled};
use crate::text::{GOLD, Medium, Text, paint};

pub fn things(game: &DungeonGame, things: &[Thing], medium: Medium) -> Text {
    let (fights, monster_labels) = (Vec::from_iter(game.fights()), game.monster_labels());
    let (items, item_labels) = (Vec::from_iter(game.items()), game.item_labels());
    let (moves, move_labels) = (game.moves(), game.move_labels());
    let carried = Vec::from_iter(game.inventory());
    let describe = |thing: &Thing| match *thing {
        Thing::Monster(at) => {
            let foe = fights[at].foe();
            let ability = foe.ability().map(|ability| format!("; {ability}")).unwrap_or_default();
            described(screen::monster(&fights[at], monster_labels[at]) + ability, foe.description(), medium)
        }
        Thing::Item(at) => {
            described(paint(GOLD, labelled(items[at], item_labels[at])), items[at].description(), medium)
        }
        Thing::Carried(at) => {
            described(paint(GOLD, carried[at]) + ", carried", carried[at].description(), medium)
        }
        Thing::Move(at) => described(hero::usable(&moves[at], move_labels[at]), "", medium),
        Thing::Exit(side) => {
            rows(game, game.exits_of(game.room()).filter(|exit| exit.direction() == side), medium)
        }
        _ => hero::stats(game, medium),
    };
    things.iter().map(describe).collect()
}

pub fn exits(game: &DungeonGame, medium: Medium) -> Text {
    let rows = rows(game, game.exits_of(game.room()), medium);
    if rows.is_empty() { "You see no way out.".into() } else { rows }
}

fn rows<'a>(game: &DungeonGame, exits: impl Iterator<Item = &'a Exit>, medium: Medium) -> Text {
    let mut rows = Rows::new(medium);
    for exit in exits {
        let unseen = if game.has_seen(exit.to()) { "" } else { ", unexplored" };
        rows.add("Exit", screen::exit(game, exit) + unseen);
        if let Some(key) = exit.key() {
            let when = if game.is_locked(exit) { "once" } else { "since" };
            rows.aside(format!("It opens as you go through, {when} you have the {key}.").into());
        }
    }
    rows.text
}
