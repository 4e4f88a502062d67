//! What a room holds, in words.

use std::collections::HashSet;

use rpg_core::dungeon::{Dungeon, Exit, Item, Room};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    Monster,
    Key,
    Item,
    Healing,
    Damage,
    Exit,
    Stairs,
}

pub struct Contents<'a> {
    dungeon: &'a Dungeon,
    keys: HashSet<String>,
}

fn folded(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

impl<'a> Contents<'a> {
    pub fn new(dungeon: &'a Dungeon) -> Self {
        let keys = dungeon.rooms().iter().flat_map(Room::exits).filter_map(Exit::key).map(folded).collect();
        Self { dungeon, keys }
    }

    /// "start" or "goal".
    pub fn role(&self, room: &Room) -> Option<&'static str> {
        let roles = [("goal", self.dungeon.goal_room()), ("start", self.dungeon.start_room())];
        roles.into_iter().find(|(_, other)| other.id() == room.id()).map(|(role, _)| role)
    }

    pub fn of(&self, room: &Room) -> Vec<(Sort, String)> {
        let mut lines = Vec::from_iter(effect(room));
        let monsters: Vec<_> = room.monsters().iter().map(|foe| (foe.name(), foe.stats())).collect();
        for alike in monsters.chunk_by(|one, other| one == other) {
            let (name, stats) = alike[0];
            let count = if alike.len() > 1 { format!("{} × ", alike.len()) } else { String::new() };
            lines.push((Sort::Monster, format!("{count}{name} ({} HP, {})", stats.health(), stats.attack())));
        }
        lines.extend(
            (room.is_together() && monsters.len() > 1).then(|| (Sort::Monster, "all together".into())),
        );
        let item = |item: &Item, note: &str| {
            (
                if self.keys.contains(&folded(item.name())) { Sort::Key } else { Sort::Item },
                format!("{item}{note}"),
            )
        };
        lines.extend(room.items().iter().map(|lying| item(lying, "")));
        for (at, foe) in room.monsters().iter().enumerate() {
            lines
                .extend(room.drops(at).map(|dropped| item(dropped, &format!(", dropped by {}", foe.name()))));
        }
        match (room.loot().hits(), room.loot().out_of()) {
            (0, _) => {}
            (_, 1) => lines.push((Sort::Item, "random loot".into())),
            _ => lines.push((Sort::Item, format!("random loot, {}", room.loot()))),
        }
        lines
    }

    /// An exit in full: `north (down) to Pit, secret, one way, needs Brass Key`.
    pub fn exit(&self, exit: &Exit) -> String {
        let to = self.dungeon.room(exit.to()).map_or(exit.to(), Room::name);
        let mut text = format!("{} to {to}", exit_name(exit));
        text.extend(exit.traits().map(|each| format!(", {each}")));
        text.extend(exit.key().map(|key| format!(", needs {key}")));
        text
    }
}

pub fn exit_name(exit: &Exit) -> String {
    let direction = exit.direction();
    exit.name().map_or_else(|| direction.to_string(), |name| format!("{direction} ({name})"))
}

fn effect(room: &Room) -> Option<(Sort, String)> {
    let (sort, verb) = match room.effect().most() {
        0 => return None,
        1.. => (Sort::Healing, "heals"),
        _ => (Sort::Damage, "hurts"),
    };
    let size = room.effect().roll();
    Some((sort, format!("{verb} {size}, {}", if room.is_effect_once() { "once" } else { "every entry" })))
}
