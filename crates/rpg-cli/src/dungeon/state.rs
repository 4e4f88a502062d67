//! A dungeon game as JSON.

use rpg_core::combat::Fight;
use rpg_core::dungeon::{DungeonGame, Item, Label, Room};
use rpg_core::monster::Move;
use serde_json::{Value, json};

use crate::play::fighter_json;

/// The hero and this room. It holds no history, so a long game's output stays linear.
pub fn now(game: &DungeonGame) -> Value {
    let usable = |each: &Move| json!({ "name": each.name(), "summary": each.summary(), "uses": each.uses() });
    let mut hero = json!({
        "name": game.dungeon().hero().name(),
        "heals": game.heals(),
        "carried": game.inventory().len(),
        "escapes": game.escapes(),
        "moves": game.moves().iter().map(usable).collect::<Vec<_>>(),
        "poison": super::hero::poison(game),
    });
    let mut here = room(game, game.room());
    here["description"] = game.room().description().into();
    here["effect"] = game.room().effect().into();
    here["effect_roll"] = game.room().effect_roll().map(ToString::to_string).into();
    here["items"] = game.items().zip(game.item_ids()).map(item).collect();
    here["monsters"] = game.fights().zip(game.monster_ids()).map(monster).collect();
    add_labels(&mut here["items"], game.item_labels());
    add_labels(&mut here["monsters"], game.monster_labels());
    add_labels(&mut hero["moves"], game.move_labels());
    json!({
        "game": "dungeon",
        "hero": fighter_json(game.hero(), hero),
        "room": here,
        "battle": game.battle().zip(game.opponent_id()).map(monster),
    })
}

fn add_labels(list: &mut Value, labels: Vec<Label<'_>>) {
    for (object, label) in list.as_array_mut().into_iter().flatten().zip(labels) {
        object["label"] = label.to_string().into();
    }
}

pub fn seen(game: &DungeonGame) -> Value {
    json!({ "map": game.seen().map(|seen| room(game, seen)).collect::<Vec<_>>() })
}

fn room(game: &DungeonGame, room: &Room) -> Value {
    let exits = game.exits_of(room).map(|exit| {
        json!({
            "direction": exit.direction(),
            "to": game.has_seen(exit.to()).then(|| exit.to()),
            "key": exit.key(),
            "locked": game.is_locked(exit),
            "name": exit.name(),
            "one_way": exit.is_one_way(),
            "secret": exit.is_secret(),
        })
    });
    json!({ "id": room.id(), "name": room.name(), "exits": exits.collect::<Vec<_>>() })
}

fn item((item, id): (&Item, usize)) -> Value {
    let mut object = json!(item);
    object["id"] = id.into();
    object
}

fn monster((fight, id): (Fight, usize)) -> Value {
    let foe = fight.foe();
    let about = json!({
        "id": id,
        "name": foe.name(),
        "proper": foe.has_proper_name(),
        "kind": foe.kind(),
        "description": foe.description(),
        "ability": foe.ability(),
        "poison": fight.monster_poison(),
        "announced": fight.announced(),
    });
    fighter_json(fight.monster(), about)
}
