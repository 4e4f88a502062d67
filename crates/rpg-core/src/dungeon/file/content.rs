//! What each table of a dungeon file means.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use toml::de::DeTable;

use super::moves::Kinds;
use super::values::{Reader, Value, in_order, set};
use crate::combat::Hero;
use crate::dice::Change;
use crate::dungeon::model::{
    Direction, Dungeon, DungeonBuilder, Exit, Group, Item, MOST_COUNT, Room, Source,
};
use crate::limits;
use crate::monster::move_checks::Role;
use crate::monster::{Foe, Goblin, Stats, UnknownKind};
use crate::text::kind_letters;

impl<'a> Reader<'a> {
    pub(super) fn dungeon(&mut self, root: &DeTable<'a>) -> DungeonBuilder {
        let mut builder = Dungeon::builder("");
        if root.is_empty() {
            self.findings
                .error(None, "the file is empty; a dungeon needs `title`, `start`, `goal` and `rooms`");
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
        let hero = hero.and_then(|hero| self.table(hero, "`hero`", "[hero]"));
        builder = set(builder, hero, |builder, table| self.hero(builder, table));
        let kinds = monsters.map(|monsters| self.kinds(monsters)).unwrap_or_default();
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
            builder.rooms.push(set(empty, table, |empty, table| self.room(empty, table, &kinds)));
        }
        builder
    }

    fn hero(&mut self, mut builder: DungeonBuilder, table: &DeTable<'a>) -> DungeonBuilder {
        let keys = [
            "name",
            "description",
            "health",
            "starting_health",
            "attack",
            "defense",
            "heals",
            "escapes",
            "skills",
        ];
        let [name, description, health, starting_health, attack, defense, heals, escapes, skills] =
            self.fields(table, "the hero", keys);
        let mut hero = Hero::default();
        hero = set(hero, name.and_then(|v| self.name(v, "`name`")), Hero::with_name);
        hero = set(hero, description.and_then(|v| self.prose(v, "`description`")), Hero::with_description);
        hero = set(hero, health.and_then(|v| self.stat(v, "`health`", 1)), Hero::with_health);
        hero = set(hero, attack.and_then(|v| self.roll(v, "`attack`")), Hero::with_attack);
        hero = set(hero, defense.and_then(|v| self.stat(v, "`defense`", 0)), Hero::with_defense);
        hero = set(hero, heals.and_then(|v| self.stat(v, "`heals`", 0)), Hero::with_heals);
        hero = set(hero, escapes.and_then(|v| self.stat(v, "`escapes`", 0)), Hero::with_escapes);
        let skills = skills
            .map(|v| self.list(v, "`skills`", "[{ name = \"Sleep\", stun = 0.6 }]"))
            .unwrap_or_default();
        builder.hero = self.moves(skills, Role::Skill).into_iter().flatten().fold(hero, Hero::with_skill);
        if let Some(value) = starting_health {
            builder.starting_health = self.stat(value, "`starting_health`", 1);
            self.check(value, builder.check_starting_health());
        }
        builder
    }

    fn room(&mut self, mut room: Room, table: &DeTable<'a>, kinds: &Kinds) -> Room {
        let keys =
            ["name", "description", "exits", "effect", "effect_text", "once", "loot", "items", "monsters"];
        let [name, description, exits, effect, effect_text, once, loot, items, monsters] =
            self.fields(table, "a room", keys);
        room = set(room, name.and_then(|v| self.name(v, "`name`")), Room::with_name);
        room.description = description.and_then(|v| self.prose(v, "`description`")).unwrap_or_default();
        room = set(room, effect, |room, value| self.effect(room, value));
        room.effect_text = effect_text.and_then(|v| self.prose(v, "`effect_text`")).unwrap_or_default();
        room.once = once.and_then(|v| self.flag(v, "`once`")).unwrap_or(false);
        room.exits = exits.map(|v| self.exits(v)).unwrap_or_default();
        room.items =
            items.map(|v| self.items(v, "`items`", "[{ name = \"Brass Key\" }]")).unwrap_or_default();
        for value in monsters.map(|v| self.list(v, "`monsters`", "[\"goblin\"]")).unwrap_or_default() {
            if let Some(group) = self.group(value, kinds).filter(|_| !self.expansion.is_past_limit()) {
                let added = self.expansion.add(&mut room, group);
                self.check(value, added);
                room.monster_sources.0.resize(room.monsters.len(), self.place(value.span()));
            }
        }
        set(room, loot.and_then(|v| self.chance(v, "a room's `loot`")), Room::with_loot)
    }

    fn effect(&mut self, room: Room, value: &Value<'a>) -> Room {
        let Some(text) = value.get_ref().as_str() else {
            let fixed = self.whole_number(value, "`effect`", -i64::from(Stats::LIMIT));
            return room.with_effect(fixed.unwrap_or(0) as i32);
        };
        set(room, self.written_roll::<Change>(value, text), Room::with_effect)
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

    fn items(&mut self, value: &Value<'a>, what: &str, example: &str) -> Vec<Item> {
        self.list(value, what, example).iter().filter_map(|item| self.item(item)).collect()
    }

    fn item(&mut self, value: &Value<'a>) -> Option<Item> {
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
        let used = used.and_then(|v| self.moves(core::slice::from_ref(v), Role::Item)?.pop());
        let item = Item::new(name?).with_description(description).with_health(health);
        Some(set(item.with_attack(attack).with_defense(defense), used, Item::with_use))
    }

    fn group(&mut self, value: &Value<'a>, kinds: &Kinds) -> Option<Group> {
        let keys = [
            "kind",
            "name",
            "description",
            "health",
            "attack",
            "defense",
            "proper",
            "ability",
            "count",
            "drops",
        ];
        let [kind, name, description, health, attack, defense, proper, ability, count, drops] =
            self.short_or_long(value, "a monster", keys);
        let foe = kind.and_then(|v| self.foe(v, kinds));
        let name = name.and_then(|v| self.name(v, "`name`"));
        let description = description.and_then(|v| self.prose(v, "`description`"));
        let health = health.and_then(|v| self.stat(v, "`health`", 1));
        let attack = attack.and_then(|v| self.roll(v, "`attack`"));
        let defense = defense.and_then(|v| self.stat(v, "`defense`", 0));
        let proper = proper.and_then(|v| self.flag(v, "`proper`"));
        let ability = ability.and_then(|v| self.flag(v, "`ability`"));
        let count =
            count.and_then(|v| self.number_in(v, "`count`", 1..=MOST_COUNT.into())).unwrap_or(1) as u32;
        let drops = drops.map(|v| self.items(v, "`drops`", "[\"Brass Key\"]")).unwrap_or_default();
        // The keys that it drops are lost with it, and would be missed for no fault of theirs.
        let foe = foe.or_else(|| (!drops.is_empty()).then(|| Goblin.into()))?;

        let foe = set(set(foe, name, Foe::with_name), description, Foe::with_description);
        let foe = set(set(foe, health, Foe::with_health), attack, Foe::with_attack);
        let foe = set(set(foe, defense, Foe::with_defense), proper, Foe::with_proper_name);
        let foe = if ability == Some(false) { foe.without_ability() } else { foe };
        // The defaults of a user's monster have been through no check yet.
        if foe.data().is_none() {
            self.check(value, foe.check())?;
        }
        Some(Group { foe, drops: drops.into_iter().map(Arc::new).collect(), count })
    }

    /// A file's own kind hides the bestiary's.
    fn foe(&mut self, value: &Value<'a>, kinds: &Kinds) -> Option<Foe> {
        let kind = self.string(value, "a monster's kind")?;
        if let Some(own) = kinds.get(&kind_letters(kind).collect::<String>()) {
            return own.foe.clone();
        }
        let foe = self.bestiary.foe(kind).ok();
        if foe.is_none() {
            // Suggestions take time, so there are none for faults past those that will be shown.
            let own = kinds.values().map(|own| own.id.as_str()).take(if self.findings.is_full() {
                0
            } else {
                usize::MAX
            });
            self.refuse(value, UnknownKind::new(kind, own.chain(self.bestiary.kinds())));
        }
        foe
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
