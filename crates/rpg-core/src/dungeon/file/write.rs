//! Writing a dungeon as TOML, leaving out whatever a reader would fill in.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::mem::take;

use crate::Fault;
use crate::combat::Hero;
use crate::combat::file::{HeroEntry, write_foe, write_kinds, write_move};
use crate::dungeon::model::{
    Choice, Dungeon, Ending, Exit, Expansion, Group, Item, Outcome, Plan, Room, Variable,
};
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
        let (rooms, loot) = (take(&mut builder.rooms), builder.loot.take());
        let hero = HeroEntry { hero: plan.hero.clone(), starting_health: builder.starting_health };
        let hero = Table::of(hero, Hero::default().into());
        let mut top = Table::of(builder, Self::builder(""));
        top.put("loot", plan.loot.is_empty().then(|| "[]".into()));

        let mut text = top.lines();
        if !hero.lines().is_empty() {
            text += &hero.section("[hero]");
        }
        if !plan.variables.is_empty() {
            text += "\n[variables]\n";
            text.extend(plan.variables.iter().map(|each| file::pair(each.name(), &variable(each)) + "\n"));
        }
        for ending in &plan.endings {
            text += &Table::of(ending.clone(), Ending::new("")).subsection("endings", ending.id());
        }
        text += &kinds;
        text.extend(rooms.into_iter().enumerate().map(|(at, each)| room(plan, at, each)));
        text.extend(loot.iter().flatten().map(|each| item(each).section("[[loot]]")));
        file::within_limit(text)
    }
}

fn room(plan: &Plan, at: usize, mut room: Room) -> String {
    let (groups, items) = (room.groups(), take(&mut room.items));
    room.exits.retain(|exit| !is_implied(plan, at, exit));
    let path = file::path("rooms", &room.id);
    let lists =
        [("on_entry", &mut room.on_entry), ("on_clear", &mut room.on_clear), ("choices", &mut room.choices)];
    let story = lists.map(|(key, list)| choices(&file::path(&path, key), take(list)));
    let mut table = Table::of(room, Room::new(""));
    table.put("monsters", (!groups.is_empty()).then(|| file::list(groups.iter().map(monster))));
    table.put("items", (!items.is_empty()).then(|| file::list(items.iter().map(|each| item(each).short()))));
    table.section(&format!("[{path}]")) + &story.concat()
}

fn variable(variable: &Variable) -> String {
    // Its start is always written, since that says whether it is a flag.
    let unlike = if variable.is_flag() { Variable::counter("", 0) } else { Variable::flag("", false) };
    Table::of(variable.clone(), unlike).short()
}

/// Each under a heading of its own.
fn choices(path: &str, list: Vec<Choice>) -> String {
    let section = |Written { table, below }| table.section(&format!("[[{path}]]")) + &below;
    list.into_iter().map(|each| section(choice(path, each))).collect()
}

/// A choice or an outcome.
struct Written {
    table: Table,
    /// The sections for what does not fit in an inline table, which TOML keeps to one line.
    below: String,
}

fn choice(path: &str, mut choice: Choice) -> Written {
    let (mut otherwise, replies) = (take(&mut choice.otherwise), take(&mut choice.outcome.choices));
    let gifts = take(&mut choice.outcome.give);
    let mut written = outcome(path, Table::of(choice, Choice::event()), &gifts, replies);
    if otherwise != Outcome::new() {
        let (path, gifts) = (file::path(path, "otherwise"), take(&mut otherwise.give));
        let (is_short, replies) = (otherwise.choices.is_empty(), take(&mut otherwise.choices));
        let Written { table, below } = outcome(&path, Table::of(otherwise, Outcome::new()), &gifts, replies);
        match is_short {
            true => written.table.put("otherwise", Some(table.inline())),
            false => written.below += &(table.section(&format!("[{path}]")) + &below),
        }
    }
    written
}

fn outcome(path: &str, mut table: Table, gifts: &[Item], replies: Vec<Choice>) -> Written {
    // A name alone would be warned of, if another item has it.
    table.put(
        "give",
        (!gifts.is_empty()).then(|| file::in_line(gifts.iter().map(|each| item(each).inline()))),
    );
    let path = file::path(path, "choices");
    if replies.iter().any(|reply| reply.outcome.choices.len() + reply.otherwise.choices.len() > 0) {
        return Written { table, below: choices(&path, replies) };
    }
    let inline = |reply| choice(&path, reply).table.inline();
    table.put("choices", (!replies.is_empty()).then(|| file::list(replies.into_iter().map(inline))));
    Written { table, below: String::new() }
}

/// Whether the room that it leads to, which is written earlier, says all that there is to say of it.
fn is_implied(plan: &Plan, at: usize, exit: &Exit) -> bool {
    let Some(door) = plan.doors.get(at, exit.direction) else { return false };
    let back = plan.doors.get(door.to, exit.direction.opposite());
    let is_plain = exit.name.is_none() && !exit.one_way && !exit.secret && exit.when.is_none();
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
