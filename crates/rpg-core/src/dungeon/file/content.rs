//! What each table of a dungeon file means.

use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;

use toml::de::DeTable;

use crate::combat::Hero;
use crate::combat::file::{Doubts, FoeEntry, HeroEntry, Kinds};
use crate::dungeon::model::{
    Direction, Dungeon, DungeonBuilder, Exit, Expansion, Group, Item, Reference, Room,
};
use crate::file::{Reader, Value, in_order, set};
use crate::limits;
use crate::monster::move_checks::Role;
use crate::monster::{Bestiary, Goblin};
use crate::uncompared::Uncompared;

/// What the rooms of a file are read with.
struct Context<'b> {
    kinds: Kinds<'b>,
    hero: Hero,
    of_hero: Doubts,
    of_monsters: Doubts,
    expansion: Expansion,
}

impl<'a> Reader<'a> {
    pub(super) fn dungeon(&mut self, root: &DeTable<'a>, bestiary: &Bestiary) -> DungeonBuilder {
        let mut builder = Dungeon::builder("");
        if root.is_empty() {
            self.findings
                .error(None, "the file is empty; a dungeon needs `title`, `start`, `goal` and `rooms`");
            return builder;
        }
        if let Some(party) = root.get("party").filter(|_| !root.contains_key("rooms")) {
            self.refuse(party, "this file has a `party`, so it is an encounter and not a dungeon");
            return builder;
        }
        let [title, start, goal, victory, defeat, hero, monsters, rooms, loot] = self.fields(
            root,
            "the dungeon",
            ["title", "start", "goal", "victory", "defeat", "hero", "monsters", "rooms", "loot"],
        );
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
        builder = set(builder, defeat.and_then(|v| self.prose(v, "`defeat`")), DungeonBuilder::defeat);
        if let Some(table) = hero.and_then(|hero| self.table(hero, "`hero`", "[hero]")) {
            HeroEntry { hero: builder.hero, starting_health: builder.starting_health } =
                self.hero(Hero::default(), table, "the hero");
        }
        let mut context = Context {
            kinds: self.kinds(monsters, bestiary),
            hero: builder.hero.clone(),
            of_hero: Doubts::default(),
            of_monsters: Doubts::default(),
            expansion: Expansion::default(),
        };
        context.of_hero.hero(&builder.hero, hero);
        builder.loot =
            loot.map(|loot| self.items(loot, "the dungeon's `loot`", "[[loot]] entries", &mut context));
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
                Room { source: Uncompared(Some(self.place(id.span()))), ..Room::new(id.get_ref().as_ref()) };
            let table = self.table(room, "a room", "[rooms.gate]");
            self.whole &= table.is_some();
            builder.rooms.push(set(empty, table, |empty, table| self.room(empty, table, &mut context)));
        }
        self.warn_of(&context.of_hero, &context.of_monsters);
        builder
    }

    fn room(&mut self, mut room: Room, table: &DeTable<'a>, context: &mut Context<'_>) -> Room {
        let keys = [
            "name",
            "description",
            "exits",
            "effect",
            "effect_text",
            "once",
            "loot",
            "items",
            "monsters",
            "together",
        ];
        let [name, description, exits, effect, effect_text, once, loot, items, monsters, together] =
            self.fields(table, "a room", keys);
        room = set(room, name.and_then(|v| self.name(v, "`name`")), Room::with_name);
        room.description = description.and_then(|v| self.prose(v, "`description`")).unwrap_or_default();
        room = set(room, effect.and_then(|v| self.change(v, "`effect`")), Room::with_effect);
        room.effect_text = effect_text.and_then(|v| self.prose(v, "`effect_text`")).unwrap_or_default();
        room.once = once.and_then(|v| self.flag(v, "`once`")).unwrap_or(false);
        room.together = together.and_then(|v| self.flag(v, "`together`")).unwrap_or(false);
        room.exits = exits.map(|v| self.exits(v)).unwrap_or_default();
        room.items = items
            .map(|v| self.items(v, "`items`", "[{ name = \"Brass Key\" }]", context))
            .unwrap_or_default();
        for value in monsters.map(|v| self.list(v, "`monsters`", "[\"goblin\"]")).unwrap_or_default() {
            if let Some(group) = self.group(value, context).filter(|_| !context.expansion.is_past_limit()) {
                let added = context.expansion.add(&mut room, group);
                self.check(value, added);
                room.monster_sources.0.resize(room.monsters.len(), self.place(value.span()));
            }
        }
        set(room, loot.and_then(|v| self.chance(v, "a room's `loot`")), Room::with_loot)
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
        let [to, key, name, one_way, secret] =
            self.short_or_long(value, "an exit", ["to", "key", "name", "one_way", "secret"]);
        let name = name.and_then(|name| self.reference(name, "an exit's `name`"));
        let [one_way, secret] = [(one_way, "`one_way`"), (secret, "`secret`")]
            .map(|(value, what)| value.and_then(|v| self.flag(v, what)).unwrap_or(false));
        let key = key.and_then(|key| self.reference(key, "`key`"));
        Some(Exit { direction, to: self.reference(to?, "an exit's room")?, key, name, one_way, secret })
    }

    fn items(
        &mut self,
        value: &Value<'a>,
        what: &str,
        example: &str,
        context: &mut Context<'_>,
    ) -> Vec<Item> {
        self.list(value, what, example).iter().filter_map(|item| self.item(item, context)).collect()
    }

    fn item(&mut self, value: &Value<'a>, context: &mut Context<'_>) -> Option<Item> {
        let [name, description, health, attack, defense, used] = self.short_or_long(
            value,
            "an item",
            ["name", "description", "health", "attack", "defense", "use"],
        );
        let name = name.and_then(|v| self.name(v, "an item's name"));
        let description = description.and_then(|v| self.prose(v, "`description`")).unwrap_or_default();
        let [health, attack, defense] =
            [(health, "a `health` boost"), (attack, "an `attack` boost"), (defense, "a `defense` boost")]
                .map(|(value, what)| value.and_then(|v| self.stat(v, what, 0)).unwrap_or(0));
        let used = used.and_then(|value| {
            let used = self.moves(core::slice::from_ref(value), Role::Item, context.hero.skills())?.pop()?;
            context.of_hero.one_move(&used, value, context.hero.stats());
            Some(used)
        });
        let item = Item::new(name?).with_description(description).with_health(health);
        Some(set(item.with_attack(attack).with_defense(defense), used, Item::with_use))
    }

    fn group(&mut self, value: &Value<'a>, context: &mut Context<'_>) -> Option<Group> {
        let FoeEntry { foe, count, drops } = self.foe_entry(value, &context.kinds, &mut context.of_monsters);
        let drops = drops.map(|v| self.items(v, "`drops`", "[\"Brass Key\"]", context)).unwrap_or_default();
        // The keys that it drops are lost with it, and would be missed for no fault of theirs.
        let foe = foe.or_else(|| (!drops.is_empty()).then(|| Goblin.into()))?;
        Some(Group { foe, drops: drops.into_iter().map(Arc::new).collect(), count })
    }

    fn reference(&mut self, value: &Value<'a>, what: &str) -> Option<Reference> {
        Some(Reference { name: self.name(value, what)?, source: Uncompared(Some(self.place(value.span()))) })
    }
}
