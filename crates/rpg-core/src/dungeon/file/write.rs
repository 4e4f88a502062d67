//! Writing a dungeon as TOML, leaving out whatever a reader would fill in.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::Fault;
use crate::combat::Hero;
use crate::combat::file::{HeroEntry, write_foe, write_kinds, write_move};
use crate::dungeon::model::{Dungeon, Exit, Expansion, Group, Item, Plan, Room};
use crate::file::{self, Table};
use crate::monster::Move;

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
        let kinds = write_kinds(plan.rooms.iter().flat_map(|room| &room.monsters), plan.hero.stats())?;
        let mut builder = self.to_builder();
        let (rooms, loot) = (core::mem::take(&mut builder.rooms), builder.loot.take());
        let hero = HeroEntry { hero: plan.hero.clone(), starting_health: builder.starting_health };
        let hero = Table::of(hero, Hero::default().into());
        let mut top = Table::of(builder, Self::builder(""));
        top.put("loot", plan.loot.is_empty().then(|| "[]".into()));

        let mut text = top.lines();
        if !hero.lines().is_empty() {
            text += &hero.section("[hero]");
        }
        text += &kinds;
        text.extend(rooms.into_iter().enumerate().map(|(at, each)| room(plan, at, each)));
        text.extend(loot.iter().flatten().map(|each| item(each).section("[[loot]]")));
        file::within_limit(text)
    }
}

fn room(plan: &Plan, at: usize, mut room: Room) -> String {
    let (groups, items) = (room.groups(), core::mem::take(&mut room.items));
    room.exits.retain(|exit| !is_implied(plan, at, exit));
    let mut table = Table::of(room, Room::new(""));
    table.put("monsters", (!groups.is_empty()).then(|| file::list(groups.iter().map(monster))));
    table.put("items", (!items.is_empty()).then(|| file::list(items.iter().map(|each| item(each).short()))));
    table.subsection("rooms", &plan.rooms[at].id)
}

/// Whether the room that it leads to, which is written earlier, says all that there is to say of it.
fn is_implied(plan: &Plan, at: usize, exit: &Exit) -> bool {
    let Some(door) = plan.doors.get(at, exit.direction) else { return false };
    let back = plan.doors.get(door.to, exit.direction.opposite());
    let is_plain = exit.name.is_none() && !exit.one_way && !exit.secret;
    is_plain && door.to < at && back.is_some_and(|back| !back.one_way)
}

fn monster(Group { foe, drops, count }: &Group) -> String {
    let (mut table, drops) =
        (write_foe(foe, *count), Vec::from_iter(drops.iter().map(|each| item(each).short())));
    table.put("drops", (!drops.is_empty()).then(|| format!("[{}]", drops.join(", "))));
    table.short()
}

fn item(item: &Item) -> Table {
    let mut table = Table::of(item.clone(), Item::new(""));
    table.put("use", item.use_move().map(|used| write_move(Move { name: String::new(), ..used.clone() })));
    table
}
