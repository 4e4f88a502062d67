//! Reading a dungeon file, and what `check` says of it.

use rpg_core::dungeon::{Dungeon, Item, Room};
use rpg_core::odds::{DeadEnd, check_story, impassable_rooms};
use rpg_core::{Fault, Faults};

use crate::words::count;

pub struct Checked {
    pub dungeon: Dungeon,
    pub warnings: Vec<Fault>,
    pub dead_ends: Vec<DeadEnd>,
    /// `6 rooms, 4 monsters, 5 items: ok`.
    pub summary: String,
}

pub fn parse(text: &str) -> Result<Dungeon, Faults> {
    Dungeon::from_toml(text, &rpg_tabletop::bestiary())
}

/// Slower than [`parse`], as it also solves fights to find the rooms that no hero can pass, and explores a story
/// further.
pub fn check(text: &str) -> Result<Checked, Faults> {
    let dungeon = parse(text)?;
    let story = check_story(&dungeon)?;
    let mut warnings = [dungeon.warnings(), &impassable_rooms(&dungeon)].concat();
    warnings.retain(|warning| !story.warnings.contains(warning));
    warnings.extend(story.warnings);
    let total = |of: fn(&Room) -> usize, noun| count(dungeon.rooms().iter().map(of).sum::<usize>(), noun);
    let mut contents = vec![
        total(|_| 1, "room"),
        total(|room| room.monsters().len(), "monster"),
        total(|room| sure_items(room).chain(room.gifts()).count(), "item"),
    ];
    if dungeon.is_story() {
        contents
            .extend([count(dungeon.choices().count(), "choice"), count(dungeon.endings().len(), "ending")]);
    }
    Ok(Checked {
        summary: format!("{}: {}", contents.join(", "), verdict(&warnings)),
        dungeon,
        warnings,
        dead_ends: story.dead_ends,
    })
}

/// What is said of a file that has no errors.
pub fn verdict(warnings: &[Fault]) -> String {
    if warnings.is_empty() {
        "ok".into()
    } else {
        format!("playable, with {}", count(warnings.len(), "warning"))
    }
}

/// A room's items, and those that its monsters drop.
pub(crate) fn sure_items(room: &Room) -> impl Iterator<Item = &Item> {
    room.items().iter().chain((0..room.monsters().len()).flat_map(|monster| room.drops(monster)))
}
