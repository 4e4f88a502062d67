//! A dungeon game as JSON.

use rpg_core::combat::Fight;
use rpg_core::dungeon::{DungeonGame, Room};
use serde_json::{Value, json};

use crate::play::fighter_json;

/// The hero and this room. Nothing in it grows with the game, so a long game's output stays linear.
pub fn now(game: &DungeonGame) -> Value {
    let hero = json!({ "name": game.dungeon().hero().name(), "heals": game.heals(), "carried": game.inventory().len() });
    let mut here = room(game, game.room());
    here["description"] = game.room().description().into();
    here["effect"] = game.room().effect().into();
    here["items"] = json!(game.items().collect::<Vec<_>>());
    here["monsters"] = game.fights().map(monster).collect();
    json!({
        "game": "dungeon",
        "hero": fighter_json(game.hero(), hero),
        "room": here,
        "battle": game.battle().map(monster),
    })
}

pub fn seen(game: &DungeonGame) -> Value {
    json!({ "map": game.seen().map(|seen| room(game, seen)).collect::<Vec<_>>() })
}

fn room(game: &DungeonGame, room: &Room) -> Value {
    let exits = room.exits().iter().map(|exit| {
        json!({
            "direction": exit.direction(),
            "to": game.has_seen(exit.to()).then(|| exit.to()),
            "key": exit.key(),
            "locked": game.is_locked(exit),
        })
    });
    json!({ "id": room.id(), "name": room.name(), "exits": exits.collect::<Vec<_>>() })
}

fn monster(fight: Fight) -> Value {
    let foe = fight.foe();
    let about = json!({ "name": foe.name(), "kind": foe.kind(), "description": foe.description(), "ability": foe.ability() });
    fighter_json(fight.monster(), about)
}
