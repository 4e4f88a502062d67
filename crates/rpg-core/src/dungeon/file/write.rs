//! Writing a dungeon as TOML, leaving out whatever a reader would fill in.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::Fault;
use crate::combat::Hero;
use crate::combat::file::write;
use crate::dice::Chance;
use crate::dungeon::model::{Dungeon, Exit, Expansion, Group, Item, Plan, Room, default_loot};
use crate::file::{self, Table};

impl Dungeon {
    /// The dungeon as a file, which [`from_toml`](Self::from_toml) reads back equal.
    ///
    /// A [`DataMonster`](crate::monster::DataMonster) is written whole. One written in Rust is named by its kind, so the reader's bestiary must
    /// have it.
    ///
    /// # Errors
    /// If two different monsters share a kind, one of yours in Rust has the kind of a standard one, or the text
    /// would be past a limit for a file.
    pub fn to_toml(&self) -> Result<String, Fault> {
        let plan = &*self.0;
        Expansion::check(&plan.rooms)?;
        let kinds = write::kinds(plan.rooms.iter().flat_map(|room| &room.monsters), plan.hero.stats())?;
        let mut top = Table::default();
        top.text("title", &plan.title)
            .text("start", self.start_room().id())
            .text("goal", self.goal_room().id());
        top.text_unless("victory", &plan.victory, "You win!").text_unless("defeat", &plan.defeat, "");
        if plan.loot.is_empty() {
            top.put("loot", "[]".into());
        }
        let mut text = top.lines();

        let hero = write::hero(&plan.hero, plan.starting_health, &Hero::default());
        if !hero.is_empty() {
            text += &hero.section("[hero]");
        }
        text += &kinds;
        for (at, each) in plan.rooms.iter().enumerate() {
            text += &room(plan, at, each).section(&format!("[rooms.{}]", Table::key(&each.id)));
        }
        if plan.loot != default_loot() {
            text.extend(plan.loot.iter().map(|each| item(each).section("[[loot]]")));
        }
        file::within_limit(text)
    }
}

fn room(plan: &Plan, at: usize, room: &Room) -> Table {
    let mut table = Table::default();
    table.text_unless("name", room.name(), &room.id).text_unless("description", &room.description, "");
    if !room.effect.roll().is_fixed() {
        table.text("effect", &room.effect.to_string());
    } else if room.effect.most() != 0 {
        table.put("effect", room.effect.to_string());
    }
    table.text_unless("effect_text", &room.effect_text, "").flag("once", room.once, false);
    table.chance("loot", room.loot, Chance::percent(0));
    table.list("monsters", room.groups().iter().map(|group| monster(group).short()));
    table.flag("together", room.together, false);
    table.list("items", room.items.iter().map(|each| item(each).short()));

    let mut exits = Table::default();
    for exit in room.exits.iter().filter(|exit| !is_implied(plan, at, exit)) {
        let mut long = Table::default();
        long.text("to", exit.to()).text_unless("key", exit.key().unwrap_or_default(), "");
        long.text_unless("name", exit.name().unwrap_or_default(), "");
        long.flag("one_way", exit.one_way, false).flag("secret", exit.secret, false);
        exits.put(crate::dungeon::model::Direction::NAMES[exit.direction.index()], long.short());
    }
    if !exits.is_empty() {
        table.put("exits", exits.inline());
    }
    table
}

/// Whether the room that it leads to, which is written earlier, says all that there is to say of it.
fn is_implied(plan: &Plan, at: usize, exit: &Exit) -> bool {
    let Some(door) = plan.doors.get(at, exit.direction) else { return false };
    let back = plan.doors.get(door.to, exit.direction.opposite());
    let is_plain = exit.name.is_none() && !exit.one_way && !exit.secret;
    is_plain && door.to < at && back.is_some_and(|back| !back.one_way)
}

fn monster(Group { foe, drops, count }: &Group) -> Table {
    let mut table = write::foe(foe, *count);
    if !drops.is_empty() {
        let drops: Vec<_> = drops.iter().map(|each| item(each).short()).collect();
        table.put("drops", format!("[{}]", drops.join(", ")));
    }
    table
}

fn item(item: &Item) -> Table {
    let mut table = Table::default();
    table.text("name", item.name()).text_unless("description", item.description(), "");
    table.number("health", item.health(), 0).number("attack", item.attack(), 0).number(
        "defense",
        item.defense(),
        0,
    );
    item.use_move().iter().for_each(|used| table.put("use", write::one_move(used, false).inline()));
    table
}
