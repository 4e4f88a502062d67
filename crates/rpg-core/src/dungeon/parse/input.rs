//! What a line of input can ask for, beside a command.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::command::{Command, word_for_key};
use crate::ParseCommandError;
use crate::dungeon::model::Direction;
use crate::text::fold;

/// What a line that a player typed asks for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Input {
    /// A command to apply.
    Command(Command),
    /// Show the room.
    Look,
    /// Show the rooms seen so far.
    Map,
    /// Show what the hero carries.
    Inventory,
    /// Show the hero's stats.
    Stats,
    /// Show the room's exits.
    Exits,
    /// Describe these things: all that the words fit best, and at least one.
    Examine(Vec<Thing>),
}

/// Something that can be examined.
///
/// A number is a place from 0, not an id, and holds only until the next command. A [view](crate::dungeon::DungeonGame::view)
/// lists monsters, items and moves in the same order as the game does.
///
/// ```
/// use rpg_core::dungeon::{Dungeon, Input, Room, Thing};
/// use rpg_core::monster::{Goblin, Troll};
/// use rpg_core::{Setup, dice::SeededDice};
///
/// let den = Room::new("den").with_monster(Goblin).with_monster(Troll);
/// let game = Dungeon::builder("Den").start("den").goal("den").room(den).build()?.start(&mut SeededDice::new(7));
/// assert_eq!(game.interpret("x troll")?, Input::Examine(vec![Thing::Monster(1)]));
/// assert_eq!(game.view().room.monsters[1].label, "Troll");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Thing {
    /// The hero.
    Hero,
    /// One of the [`monsters`](crate::dungeon::DungeonGame::monsters).
    Monster(usize),
    /// One of the room's [`items`](crate::dungeon::DungeonGame::items).
    Item(usize),
    /// An item in the [`inventory`](crate::dungeon::DungeonGame::inventory).
    Carried(usize),
    /// One of the [`moves`](crate::dungeon::DungeonGame::moves).
    Move(usize),
    /// The room's exit on this side.
    Exit(Direction),
    /// One of the room's [`scenery`](crate::view::RoomView::scenery).
    Scenery(usize),
    /// Something that the room's prose mentions, and that is nothing special.
    Mentioned,
}

impl Input {
    /// Reads a line that does not [examine](examined), as it is meant outside a battle and where no exit has a name.
    pub(crate) fn parse(line: &str) -> Result<Self, ParseCommandError> {
        Ok(match word_for_key(&fold(line), false) {
            "m" | "map" => Self::Map,
            "i" | "inv" | "inventory" => Self::Inventory,
            "stats" => Self::Stats,
            "exits" => Self::Exits,
            _ => Self::Command(line.parse()?),
        })
    }
}

/// What a folded line asks to look at, if it does: no words for the room.
pub(crate) fn examined(line: &str) -> Option<&str> {
    let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
    match verb {
        "l" | "look" if rest == "at" => Some(""),
        "l" | "look" => Some(rest.strip_prefix("at ").unwrap_or(rest)),
        "x" | "examine" => Some(rest),
        _ => None,
    }
}

/// A folded line with the usual word for its verb, if it has a rarer one. An exit may have those in its name.
pub(crate) fn reworded(line: &str) -> Option<String> {
    let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
    match verb {
        "grab" => Some(format!("take {rest}")),
        "inspect" | "read" => Some(format!("examine {rest}")),
        _ => None,
    }
}

/// What a folded line asks to open, if it does. Keys work by themselves, so all that can be done is to look.
pub(crate) fn opened(line: &str) -> Option<&str> {
    let line = line.split_once(" with ").map_or(line, |(line, _key)| line);
    let (verb, rest) = line.split_once(' ').unwrap_or((line, "door"));
    matches!(verb, "open" | "unlock").then_some(rest)
}

/// Whether a line means something at every prompt of a front end, wherever the hero is.
pub(crate) fn is_command(line: &str) -> bool {
    let words = fold(line);
    matches!(words.as_str(), "hint" | "undo" | "quit" | "q" | "exit")
        || matches!(words.split(' ').next(), Some("help" | "?" | "save"))
        || examined(&words).is_some()
        || Input::parse(line).is_ok()
}

/// Whether a name for an exit already means something else. `up` and `down` do only where there are such stairs.
pub(crate) fn is_taken(name: &str, direction: Direction, has_exit: impl Fn(Direction) -> bool) -> bool {
    match name.parse() {
        Ok(Command::Go(way)) => way != direction && (!way.is_vertical() || has_exit(way)),
        // That is only for a battle, where no exit can be used.
        Ok(Command::End) => false,
        // A dungeon with no choices may have called an exit this.
        Ok(Command::Choose(_)) => false,
        _ => is_command(name),
    }
}
