//! The dungeon's commands, and the keys and words for them.

use alloc::format;
use alloc::string::ToString;
use core::fmt;
use core::str::FromStr;

use crate::ParseCommandError;
use crate::dungeon::model::Direction;
use crate::naming::Pick;
use crate::text::{fold, word_or_initial};

/// What the hero does. A command can cost a turn; an [`Input`](super::Input) that only looks at the game never does.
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
    /// Use a skill, or an item that is carried. One that aims begins a battle, as an attack does.
    Use {
        /// The skill or item, among [`DungeonGame::moves`](crate::dungeon::DungeonGame::moves).
        what: Pick,
        /// The monster to aim at.
        on: Pick,
    },
    /// Spend an escape, to take the monster's move and go back to the last room.
    Flee,
    /// Find this room's secret exits.
    Search,
    /// End the turn with something unspent, in a battle by the tabletop's rules.
    End,
    /// Make one of a story's open choices. A number is its place among them, from 1.
    Choose(Pick),
}

/// What a misspelt word may have been, beside a direction.
const VERBS: [&str; 7] = ["take", "attack", "heal", "use", "flee", "search", "choose"];
const QUERIES: [&str; 6] = ["look", "examine", "exits", "map", "inventory", "stats"];

/// What the number keys stand for, from 1.
pub(crate) const KEYS: [&str; 9] =
    ["north", "south", "east", "west", "take", "attack", "heal", "inventory", "stats"];

/// What the first keys stand for in a battle.
const BATTLE_KEYS: [&str; 2] = ["attack", "heal"];

/// The word that a number key stands for. Any other text stands for itself.
pub(crate) fn word_for_key(text: &str, in_battle: bool) -> &str {
    let &[digit @ b'1'..=b'9'] = text.as_bytes() else { return text };
    let at = usize::from(digit - b'1');
    BATTLE_KEYS.get(at).filter(|_| in_battle).unwrap_or(&KEYS[at])
}

impl Command {
    /// The command that this one's text would parse to, so that a saved game replays as it was played.
    pub(crate) fn normal(self) -> Self {
        match self {
            Self::Take(Pick::Name(name)) => Self::take(&fold(&name)),
            Self::Attack(Pick::Name(name)) => Self::Attack(Pick::from_folded(&fold(&name))),
            Self::Choose(Pick::Name(name)) => Self::Choose(Pick::from_folded(&fold(&name))),
            Self::Use { .. } => self.to_string().parse().unwrap_or(self),
            other => other,
        }
    }

    /// Whether it picks something by a name.
    pub(crate) fn has_name(&self) -> bool {
        let is_name = |pick| matches!(pick, &Pick::Name(_));
        match self {
            Self::Take(pick) | Self::Attack(pick) | Self::Choose(pick) => is_name(pick),
            Self::Use { what, on } => is_name(what) || is_name(on),
            _ => false,
        }
    }

    fn take(what: &str) -> Self {
        if what == "all" { Self::TakeAll } else { Self::Take(Pick::from_folded(what)) }
    }
}

/// Reads `north`, `n`, `up`, `u`, `take iron sword`, `take all`, `attack goblin 2`, `heal`, `use bomb on troll`, `flee`,
/// `search`, `end`, `choose 2`, and keys 1 to 7 as they are outside a battle, in any letter case. For a player's lines, use
/// [`DungeonGame::interpret`](crate::dungeon::DungeonGame::interpret).
impl FromStr for Command {
    type Err = ParseCommandError;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let folded = fold(line);
        let (verb, rest) = folded.split_once(' ').unwrap_or((&folded, ""));
        let verb = word_for_key(verb, false);
        if let (way, "") | ("go", way) = (verb, rest)
            && let Some(at) = word_or_initial(way, &Direction::NAMES)
        {
            return Ok(Self::Go(Direction::ALL[at]));
        }
        Ok(match (verb, rest) {
            ("t" | "take" | "get", what) => Self::take(what),
            ("pick", what) if what == "up" || what.starts_with("up ") => {
                Self::take(what["up".len()..].trim_start())
            }
            ("a" | "attack" | "fight" | "kill", whom) => Self::Attack(Pick::from_folded(whom)),
            ("choose", which) => Self::Choose(Pick::from_folded(which)),
            ("heal", "") => Self::Heal,
            ("use" | "drink" | "cast", words) => {
                let (what, on) = Pick::what_and_on(words);
                Self::Use { what, on }
            }
            ("flee" | "run" | "escape", "") | ("run", "away") => Self::Flee,
            ("search", "" | "room" | "the room") => Self::Search,
            ("end", "" | "turn") => Self::End,
            ("equip" | "wear", _) => {
                return Err(ParseCommandError(
                    "An item's boosts work by themselves, from the moment that you take it.".into(),
                ));
            }
            _ => {
                return Err(ParseCommandError::unknown(
                    line,
                    &[&Direction::NAMES[..], &VERBS, &QUERIES].concat(),
                ));
            }
        })
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Go(direction) => direction.fmt(f),
            Self::TakeAll => f.pad("take all"),
            Self::Heal => f.pad("heal"),
            Self::Flee => f.pad("flee"),
            Self::Search => f.pad("search"),
            Self::End => f.pad("end"),
            Self::Choose(pick) => f.pad(&format!("choose{}", pick.after(""))),
            Self::Take(pick) => f.pad(&format!("take{}", pick.after(""))),
            Self::Attack(pick) => f.pad(&format!("attack{}", pick.after(""))),
            Self::Use { what, on } => f.pad(&format!("use{}{}", what.after(""), on.after(" on"))),
        }
    }
}
