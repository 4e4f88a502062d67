//! The dungeon's commands, and the keys and words for them.

use core::fmt;
use core::str::FromStr;

use super::{Direction, DungeonGame, Pick};
use crate::ParseCommandError;
use crate::text::fold;

/// What the hero does. A command can cost a turn; an [`Input`] that only looks at the game never does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Command {
    /// Leave by an exit.
    Go(Direction),
    /// Pick up an item.
    Take(Pick),
    /// Pick up every item in the room.
    TakeAll,
    /// Strike a monster, which begins a battle or goes on with it.
    Attack(Pick),
    /// Spend a heal to regain up to 50 health.
    Heal,
}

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
}

const WORDS: [&str; 11] =
    ["north", "south", "east", "west", "take", "attack", "heal", "look", "map", "inventory", "stats"];

impl DungeonGame {
    /// Reads a line as a player means it now: in a battle, keys 1 and 2 attack and heal instead of moving.
    ///
    /// # Errors
    /// If the line is neither a key nor a known word.
    pub fn interpret(&self, line: &str) -> Result<Input, ParseCommandError> {
        Ok(match fold(line).as_str() {
            "1" if self.in_battle() => Input::Command(Command::Attack(Pick::Only)),
            "2" if self.in_battle() => Input::Command(Command::Heal),
            words if matches!(words.split(' ').next(), Some("l" | "look" | "examine")) => Input::Look,
            "m" | "map" => Input::Map,
            "8" | "i" | "inventory" => Input::Inventory,
            "9" | "stats" => Input::Stats,
            _ => Input::Command(line.parse()?),
        })
    }
}

impl Command {
    /// The command that this one's text would parse to, so that a saved game replays as it was played.
    pub(crate) fn normal(self) -> Self {
        match self {
            Self::Take(Pick::Name(name)) => Self::take(&fold(&name)),
            Self::Attack(Pick::Name(name)) => Self::Attack(Pick::from_folded(&fold(&name))),
            other => other,
        }
    }

    fn take(what: &str) -> Self {
        if what == "all" { Self::TakeAll } else { Self::Take(Pick::from_folded(what)) }
    }
}

/// Reads `north`, `n`, `take iron sword`, `take all`, `attack goblin 2`, `heal`, and keys 1 to 7 as they are outside
/// a battle, in any letter case. For a player's lines, use [`DungeonGame::interpret`].
impl FromStr for Command {
    type Err = ParseCommandError;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let folded = fold(line);
        let (verb, rest) = folded.split_once(' ').unwrap_or((&folded, ""));
        Ok(match (verb, rest) {
            ("1" | "n" | "north", "") | ("go", "n" | "north") => Self::Go(Direction::North),
            ("2" | "s" | "south", "") | ("go", "s" | "south") => Self::Go(Direction::South),
            ("3" | "e" | "east", "") | ("go", "e" | "east") => Self::Go(Direction::East),
            ("4" | "w" | "west", "") | ("go", "w" | "west") => Self::Go(Direction::West),
            ("5" | "t" | "take" | "get", what) => Self::take(what),
            ("pick", what) if what == "up" || what.starts_with("up ") => {
                Self::take(what["up".len()..].trim_start())
            }
            ("6" | "a" | "attack" | "fight" | "kill", whom) => Self::Attack(Pick::from_folded(whom)),
            ("7" | "heal", "") => Self::Heal,
            ("use" | "drink" | "equip" | "wear", _) => {
                return Err(ParseCommandError(
                    "An item works by itself, from the moment that you take it.".into(),
                ));
            }
            _ => return Err(ParseCommandError::unknown(line, &WORDS)),
        })
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, pick) = match self {
            Self::Go(direction) => return direction.fmt(f),
            Self::TakeAll => return f.pad("take all"),
            Self::Heal => return f.pad("heal"),
            Self::Take(pick) => ("take", pick),
            Self::Attack(pick) => ("attack", pick),
        };
        match pick {
            Pick::Only => f.pad(verb),
            Pick::Nth(position) => f.pad(&alloc::format!("{verb} #{position}")),
            Pick::Name(name) => f.pad(&alloc::format!("{verb} {name}")),
        }
    }
}
