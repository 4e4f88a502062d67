//! The keys of a dungeon, a room, an exit and an item.

use alloc::format;
use alloc::vec::Vec;

use super::notation::{EFFECT, REFERENCE};
use super::story_keys::{CONDITION, SCENERY, TEXT};
use crate::dungeon::model::{Direction, DungeonBuilder, Exit, Item, Reference, Room};
use crate::file::notation::{CHANCE, FLAG, NAME, Notation, PROSE, STAT};
use crate::file::{Foreign, Keys, Reader, Record, Table, Value};

impl Record for DungeonBuilder {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        keys.field("title", NAME, &mut self.title);
        keys.field("start", REFERENCE, &mut self.start);
        keys.field("goal", REFERENCE, &mut self.goal);
        keys.field("victory", PROSE, &mut self.victory);
        keys.place("victory", &mut self.victory_source);
        keys.field("defeat", PROSE, &mut self.defeat);
        keys.place("defeat", &mut self.defeat_source);
        ["hero", "monsters", "rooms", "loot", "variables", "endings"]
            .into_iter()
            .for_each(|key| keys.by_hand(key));
    }

    fn foreign(&self) -> &'static [Foreign] {
        &[Foreign {
            keys: &["choices"],
            why: "belong to a room; write a heading such as [[rooms.gate.choices]]",
        }]
    }
}

impl Record for Room {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        let loot = Notation { read: |reader, value, _| reader.chance(value, "a room's `loot`"), ..CHANCE };
        keys.field("name", NAME, &mut self.name);
        keys.field("description", TEXT, &mut self.description);
        keys.field("effect", EFFECT, &mut self.effect);
        keys.field("effect_text", PROSE, &mut self.effect_text);
        keys.place("effect_text", &mut self.effect_text_source);
        keys.field("once", FLAG, &mut self.once);
        keys.field("loot", loot, &mut self.loot);
        keys.by_hand("monsters");
        keys.field("together", FLAG, &mut self.together);
        keys.by_hand("items");
        keys.field("exits", EXITS, &mut self.exits);
        keys.field("scenery", SCENERY, &mut self.scenery);
        ["on_entry", "on_clear", "choices"].into_iter().for_each(|key| keys.by_hand(key));
        self.name.take_if(|name| *name == self.id);
    }

    fn foreign(&self) -> &'static [Foreign] {
        &[
            Foreign { keys: &["text"], why: "is a key of a choice or an event; a room has a `description`" },
            Foreign {
                keys: &["label", "cost", "go", "parley"],
                why: "is a key of a choice, and not of a room; put it under a heading such as [[rooms.gate.choices]]",
            },
            Foreign {
                keys: &["set", "add", "take", "give", "test", "ending"],
                why: "is a key of a choice or an event, and not of a room; put it inside on_entry = { … }",
            },
        ]
    }
}

impl Record for Exit {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        let to = Notation { read: |reader, value, _| reader.reference(value, "an exit's room"), ..REFERENCE };
        keys.field("to", to, &mut self.to);
        keys.field("key", REFERENCE, &mut self.key);
        keys.field("name", EXIT_NAME, &mut self.name);
        keys.field("one_way", FLAG, &mut self.one_way);
        keys.field("secret", FLAG, &mut self.secret);
        keys.field("when", CONDITION, &mut self.when);
        keys.field("blocked", PROSE, &mut self.blocked);
        keys.place("blocked", &mut self.blocked_source);
    }

    fn foreign(&self) -> &'static [Foreign] {
        &[Foreign {
            keys: &["label", "cost", "test", "set", "add", "take", "give", "ending"],
            why: "is a key of a choice, and not of an exit; use the room's `choices`, with `go`",
        }]
    }
}

impl Record for Item {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        let name = Notation { read: |reader, value, _| reader.name(value, "an item's name"), ..NAME };
        keys.field("name", name, &mut self.name);
        keys.field("description", PROSE, &mut self.description);
        keys.field("health", BOOST, &mut self.health);
        keys.field("attack", BOOST, &mut self.attack);
        keys.field("defense", BOOST, &mut self.defense);
        keys.by_hand("use");
        self.changes.keys(keys);
    }
}

const EXIT_NAME: Notation<Reference> =
    Notation { read: |reader, value, _| reader.reference(value, "an exit's `name`"), ..REFERENCE };

const BOOST: Notation<u32> = Notation {
    read: |reader, value, what| {
        let article = if what == "`attack`" { "an" } else { "a" };
        (STAT.read)(reader, value, &format!("{article} {what} boost"))
    },
    ..STAT
};

const EXITS: Notation<Vec<Exit>> = Notation {
    read: |reader, value, what| {
        let table = reader.table(value, what, "{ north = \"hall\" }");
        reader.whole &= table.is_some();
        let values = reader.values(table?, "the exits", Direction::NAMES.into());
        let ways = Direction::ALL.into_iter().zip(Direction::NAMES);
        Some(ways.filter_map(|(direction, key)| reader.exit(direction, values.get(key)?)).collect())
    },
    write: |exits| {
        let mut table = Table::default();
        for exit in exits {
            let (key, blank) = (Direction::NAMES[exit.direction.index()], Exit::new(exit.direction, ""));
            table.put(key, Some(Table::of(exit, blank).short()));
        }
        table.inline()
    },
};

impl<'a> Reader<'a> {
    fn exit(&mut self, direction: Direction, value: &Value<'a>) -> Option<Exit> {
        let mut exit = Exit::new(direction, "");
        let values = self.short_or_long(&mut exit, value, "an exit");
        self.fill(&mut exit, &values);
        self.whole &= !exit.to().is_empty();
        (!exit.to().is_empty()).then_some(exit)
    }
}
