//! Reading the parts of a dungeon file that depend on one another: its hero, its kinds, and what its rooms hold.

use alloc::format;
use alloc::sync::Arc;

use toml::de::DeTable;

use super::items::Context;
use super::story::Sort;
use crate::combat::Hero;
use crate::combat::file::{Doubts, FoeEntry, HeroEntry};
use crate::dungeon::model::{Dungeon, DungeonBuilder, Group, Room};
use crate::file::{Reader, Value, in_order};
use crate::limits;
use crate::monster::{Bestiary, Goblin};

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
        let values = self.record(&mut builder, root, "the dungeon");
        builder.variables = self.variables(values.get("variables"));
        builder.endings = self.endings(values.get("endings"));
        let needed = ["title", "start"].into_iter().chain((!builder.can_be_won()).then_some("goal"));
        for key in needed.filter(|key| values.get(key).is_none()) {
            let is_story = key == "goal" && values.get("endings").or(values.get("variables")).is_some();
            let other = if is_story { ", or have an ending that wins" } else { "" };
            let message = format!("`{key}` is missing; write {key} = \"…\" above the first [table]{other}");
            self.findings.error(Some(self.place(0..0)), message);
        }
        let [hero, monsters, rooms, loot] = ["hero", "monsters", "rooms", "loot"].map(|key| values.get(key));
        let (mut kinds, mut of_hero) = (self.kinds(monsters, bestiary), Doubts::default());
        match hero.filter(|hero| self.table(hero, "`hero`", "[hero]").is_some()) {
            Some(hero) => {
                HeroEntry { hero: builder.hero, starting_health: builder.starting_health } =
                    self.hero(Hero::default(), (hero, "the hero"), &mut kinds, &mut of_hero);
            }
            None => of_hero.hero(&builder.hero, None, None),
        }
        if hero.is_none_or(|hero| hero.get_ref().get("heals").is_none()) {
            builder.unwritten_heals.0 = Some(self.place(hero.map_or(0..0, Value::span)));
        }
        let (of_monsters, expansion, bare_gifts) = Default::default();
        let mut context =
            Context { kinds, hero: builder.hero.clone(), of_hero, of_monsters, expansion, bare_gifts };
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
        for (id, value) in rooms.map(in_order).unwrap_or_default().into_iter().take(Dungeon::MAX_ROOMS + 1) {
            self.check(id, limits::name(id.get_ref()));
            let mut room = Room::new(id.get_ref().as_ref());
            room.source = self.source(id);
            match self.table(value, "a room", "[rooms.gate]") {
                Some(table) => self.room(&mut room, table, &mut context),
                None => self.whole = false,
            }
            builder.rooms.push(room);
        }
        self.warn_of(&context.of_hero, &context.of_monsters);
        let items = builder.rooms.iter().flat_map(Room::all_items).chain(builder.loot.iter().flatten());
        self.warn_of_bare_gifts(items, &context);
        builder
    }

    fn room(&mut self, room: &mut Room, table: &DeTable<'a>, context: &mut Context<'_>) {
        let values = self.record(room, table, "a room");
        if let Some(items) = values.get("items") {
            room.items = self.items(items, "`items`", "[{ name = \"Brass Key\" }]", context);
        }
        room.on_entry = self.choices(values.get("on_entry"), Sort::Event, context);
        room.on_clear = self.choices(values.get("on_clear"), Sort::Event, context);
        room.choices = self.choices(values.get("choices"), Sort::Choice, context);
        let monsters = values.get("monsters");
        for value in monsters.map(|v| self.list(v, "`monsters`", "[\"goblin\"]")).unwrap_or_default() {
            if let Some(group) = self.group(value, context).filter(|_| !context.expansion.is_past_limit()) {
                let added = context.expansion.add(room, group);
                self.check(value, added);
                room.monster_sources.0.resize(room.monsters.len(), self.place(value.span()));
            }
        }
    }

    fn group(&mut self, value: &Value<'a>, context: &mut Context<'_>) -> Option<Group> {
        let FoeEntry { foe, count, drops } =
            self.foe_entry(value, &mut context.kinds, &mut context.of_monsters);
        let drops = drops.map(|v| self.items(v, "`drops`", "[\"Brass Key\"]", context)).unwrap_or_default();
        // The keys that it drops are lost with it, and would be missed for no fault of theirs.
        let foe = foe.or_else(|| (!drops.is_empty()).then(|| Goblin.into()))?;
        Some(Group { foe, drops: drops.into_iter().map(Arc::new).collect(), count })
    }
}
