//! What each table of a dungeon file means.

use alloc::format;
use alloc::vec::Vec;

use toml::de::DeTable;

use super::values::{Reader, Value, in_order};
use crate::combat::{Hero, limits};
use crate::dungeon::room::Source;
use crate::dungeon::{Direction, Dungeon, DungeonBuilder, Exit, Item, Room};
use crate::monster::{Foe, Stats};

/// Applies a setting that was present and valid.
fn set<T, V>(thing: T, value: Option<V>, with: impl FnOnce(T, V) -> T) -> T {
    match value {
        Some(value) => with(thing, value),
        None => thing,
    }
}

impl<'a> Reader<'a> {
    pub(super) fn dungeon(&mut self, root: &DeTable<'a>) -> DungeonBuilder {
        let mut builder = Dungeon::builder("");
        if root.is_empty() {
            self.findings
                .error(None, "the file is empty; a dungeon needs `title`, `start`, `goal` and `rooms`");
            return builder;
        }
        let [title, start, goal, victory, hero, rooms, loot] =
            self.fields(root, "the dungeon", ["title", "start", "goal", "victory", "hero", "rooms", "loot"]);
        for (value, key) in [(title, "title"), (start, "start"), (goal, "goal")] {
            if value.is_none() {
                let message = format!("`{key}` is missing; write {key} = \"…\" above the first [table]");
                self.findings.error(Some(self.place(0..0)), message);
            }
        }
        builder.title = title.and_then(|title| self.name(title, "`title`")).unwrap_or_default();
        builder.start = start.and_then(|start| self.reference(start, "`start`"));
        builder.goal = goal.and_then(|goal| self.reference(goal, "`goal`"));
        builder = set(builder, victory.and_then(|v| self.prose(v, "`victory`")), DungeonBuilder::victory);
        builder = set(builder, hero.and_then(|hero| self.hero(hero)), DungeonBuilder::hero);
        builder.loot = loot.map(|loot| self.items(loot, "the dungeon's `loot`", "[[loot]] entries"));
        // A faulty entry has been reported, and must not also be taken for an empty table.
        if loot.is_some_and(|loot| loot.get_ref().as_array().is_none_or(|entries| !entries.is_empty())) {
            builder.loot.take_if(|items| items.is_empty());
        }

        let rooms = rooms.map(|rooms| self.table(rooms, "`rooms`", "[rooms.gate]"));
        if rooms.is_some_and(|table| table.is_none()) {
            // With no rooms read, "unknown room" would only be noise.
            (builder.start, builder.goal) = (None, None);
        }
        let rooms = rooms.flatten();
        // One past the limit is enough to be refused, and the rest need not be read.
        for (id, room) in rooms.map(in_order).unwrap_or_default().into_iter().take(Dungeon::MAX_ROOMS + 1) {
            self.check(id, limits::name(id.get_ref()));
            let empty =
                Room { source: Source(Some(self.place(id.span()))), ..Room::new(id.get_ref().as_ref()) };
            let table = self.table(room, "a room", "[rooms.gate]");
            self.whole &= table.is_some();
            builder.rooms.push(set(empty, table, |empty, table| self.room(empty, table)));
        }
        builder
    }

    fn hero(&mut self, value: &Value<'a>) -> Option<Hero> {
        let table = self.table(value, "`hero`", "[hero]")?;
        let [name, description, health, attack, defense, heals] =
            self.fields(table, "the hero", ["name", "description", "health", "attack", "defense", "heals"]);
        let mut hero = Hero::default();
        hero = set(hero, name.and_then(|v| self.name(v, "`name`")), Hero::with_name);
        hero = set(hero, description.and_then(|v| self.prose(v, "`description`")), Hero::with_description);
        hero = set(hero, health.and_then(|v| self.stat(v, "`health`", 1)), Hero::with_health);
        hero = set(hero, attack.and_then(|v| self.roll(v)), Hero::with_attack);
        hero = set(hero, defense.and_then(|v| self.stat(v, "`defense`", 0)), Hero::with_defense);
        Some(set(hero, heals.and_then(|v| self.stat(v, "`heals`", 0)), Hero::with_heals))
    }

    fn room(&mut self, mut room: Room, table: &DeTable<'a>) -> Room {
        let keys = ["name", "description", "exits", "effect", "once", "loot", "items", "monsters"];
        let [name, description, exits, effect, once, loot, items, monsters] =
            self.fields(table, "a room", keys);
        room = set(room, name.and_then(|v| self.name(v, "`name`")), Room::with_name);
        room.description = description.and_then(|v| self.prose(v, "`description`")).unwrap_or_default();
        room.effect = effect
            .and_then(|v| self.whole_number(v, "`effect`", -i64::from(Stats::LIMIT)))
            .unwrap_or(0) as i32;
        room.once = once.and_then(|v| self.flag(v, "`once`")).unwrap_or(false);
        room.exits = exits.map(|v| self.exits(v)).unwrap_or_default();
        room.items =
            items.map(|v| self.items(v, "`items`", "[{ name = \"Brass Key\" }]")).unwrap_or_default();
        for value in monsters.map(|v| self.list(v, "`monsters`", "[\"goblin\"]")).unwrap_or_default() {
            if let Some(foe) = self.monster(value) {
                room.monsters.push(foe);
                room.monster_sources.0.push(self.place(value.span()));
            }
        }
        set(room, loot.and_then(|v| self.chance(v)), Room::with_loot)
    }

    fn exits(&mut self, value: &Value<'a>) -> Vec<Exit> {
        let table = self.table(value, "`exits`", "{ north = \"hall\" }");
        self.whole &= table.is_some();
        let values = table.map(|table| self.fields(table, "the exits", Direction::NAMES)).unwrap_or_default();
        let mut exits = Vec::new();
        for (direction, value) in Direction::ALL.into_iter().zip(values) {
            let Some(value) = value else { continue };
            match self.exit(direction, value) {
                Some(exit) => exits.push(exit),
                None => self.whole = false,
            }
        }
        exits
    }

    fn exit(&mut self, direction: Direction, value: &Value<'a>) -> Option<Exit> {
        let [to, key] = self.short_or_long(value, "an exit", ["to", "key"]);
        let key = key.and_then(|key| self.reference(key, "`key`"));
        Some(Exit { direction, to: self.reference(to?, "an exit's room")?, key })
    }

    fn items(&mut self, value: &Value<'a>, what: &str, example: &str) -> Vec<Item> {
        self.list(value, what, example).iter().filter_map(|item| self.item(item)).collect()
    }

    fn item(&mut self, value: &Value<'a>) -> Option<Item> {
        let [name, description, health, attack, defense] =
            self.short_or_long(value, "an item", ["name", "description", "health", "attack", "defense"]);
        let name = name.and_then(|v| self.name(v, "an item's name"));
        let description = description.and_then(|v| self.prose(v, "`description`")).unwrap_or_default();
        let [health, attack, defense] =
            [(health, "a `health` boost"), (attack, "an `attack` boost"), (defense, "a `defense` boost")]
                .map(|(value, what)| value.and_then(|v| self.stat(v, what, 0)).unwrap_or(0));
        Some(
            Item::new(name?)
                .with_description(description)
                .with_health(health)
                .with_attack(attack)
                .with_defense(defense),
        )
    }

    fn monster(&mut self, value: &Value<'a>) -> Option<Foe> {
        let [kind, name, description, health, attack, defense] = self.short_or_long(
            value,
            "a monster",
            ["kind", "name", "description", "health", "attack", "defense"],
        );
        let foe = kind.and_then(|v| {
            let kind = self.string(v, "a monster's kind")?;
            self.check(v, self.bestiary.foe(kind))
        });
        let name = name.and_then(|v| self.name(v, "`name`"));
        let description = description.and_then(|v| self.prose(v, "`description`"));
        let health = health.and_then(|v| self.stat(v, "`health`", 1));
        let attack = attack.and_then(|v| self.roll(v));
        let defense = defense.and_then(|v| self.stat(v, "`defense`", 0));

        let foe = set(set(foe?, name, Foe::with_name), description, Foe::with_description);
        let foe = set(
            set(set(foe, health, Foe::with_health), attack, Foe::with_attack),
            defense,
            Foe::with_defense,
        );
        // The defaults of a user's monster have been through no check yet.
        self.check(value, limits::foe(&foe)).map(|()| foe)
    }

    /// A table that needs its first key, or that key's value alone: `"goblin"` for `{ kind = "goblin" }`.
    fn short_or_long<'t, const N: usize>(
        &mut self,
        value: &'t Value<'a>,
        whose: &str,
        known: [&str; N],
    ) -> [Option<&'t Value<'a>>; N] {
        let Some(table) = value.get_ref().as_table() else {
            return core::array::from_fn(|at| (at == 0).then_some(value));
        };
        let values = self.fields(table, whose, known);
        self.check(value, values[0].ok_or_else(|| format!("{whose} needs `{}`", known[0])));
        values
    }
}
