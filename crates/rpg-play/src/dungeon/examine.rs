//! What `examine` and `exits` show.

use rpg_core::dungeon::{DungeonGame, Thing};
use rpg_core::view::ExitView;

use super::{hero, screen};
use crate::rows::{Rows, described, labelled};
use crate::text::{GOLD, Medium, Text, paint, reflow};

pub fn things(game: &DungeonGame, things: &[Thing], medium: Medium) -> Text {
    let (fights, monster_labels) = (Vec::from_iter(game.fights()), game.monster_labels());
    let (items, item_labels) = (Vec::from_iter(game.items()), game.item_labels());
    let (moves, move_labels) = (game.moves(), game.move_labels());
    let carried = Vec::from_iter(game.inventory());
    let room = game.view().room;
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
        Thing::Exit(side) => rows(game, room.exits.iter().filter(|exit| exit.direction == side), medium),
        Thing::Scenery(at) if !room.scenery[at].description.is_empty() => {
            medium.wrapped(reflow(&room.scenery[at].description)) + "\n"
        }
        Thing::Scenery(_) | Thing::Mentioned => "You see nothing special about it.\n".into(),
        _ => hero::stats(game, medium),
    };
    things.iter().map(describe).collect()
}

pub fn exits(game: &DungeonGame, medium: Medium) -> Text {
    let rows = rows(game, game.view().room.exits.iter(), medium);
    if rows.is_empty() { "You see no way out.".into() } else { rows }
}

fn rows<'a>(game: &DungeonGame, exits: impl Iterator<Item = &'a ExitView>, medium: Medium) -> Text {
    let mut rows = Rows::new(medium);
    for exit in exits {
        let unseen = if exit.to.is_some() { "" } else { ", unexplored" };
        rows.add("Exit", screen::exit(game, exit) + unseen);
        if let Some(key) = &exit.key {
            let when = if exit.locked { "once" } else { "since" };
            rows.aside(format!("It opens as you go through, {when} you have the {key}.").into());
        }
    }
    rows.text
}
