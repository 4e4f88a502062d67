//! Saved games, as JSON or in any other `serde` format. Needs the `serde` feature.
//!
//! A save holds the seed, the commands, and the state with the dice. For this crate's games it also holds the arena,
//! dungeon, encounter, fight or maze itself. Loading uses the state, and checks that a game could be in it.
//!
//! A [`Playthrough`] is `Serialize` and `Deserialize` for those five games, and for any [`Game`] of yours that is.
//!
//! ```
//! use rpg_core::arena::{Action, Arena};
//! use rpg_core::{Playthrough, monster::Bestiary, save::SavedGame};
//!
//! let mut play = Playthrough::new(&Arena::classic(), 7);
//! play.apply(Action::Attack)?;
//! let text = play.to_json()?;
//!
//! let mut resumed = SavedGame::from_json(&text, &Bestiary::standard())?.into_arena().expect("an arena was saved");
//! assert_eq!(resumed.apply(Action::Berserk)?, play.apply(Action::Berserk)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod custom;
mod games;

use serde::de::DeserializeOwned;

use crate::arena::ArenaGame;
use crate::combat::Fight;
use crate::dungeon::DungeonGame;
use crate::encounter::EncounterGame;
use crate::maze::MazeGame;
use crate::monster::Bestiary;
use crate::stored::{self, ANOTHER_GAME, GameKind, json};
use crate::{Fault, Faults, Game, Playthrough};

/// A game that has been read from a save.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "it is matched and taken apart as soon as it is made")]
pub enum SavedGame {
    /// An arena game.
    Arena(Playthrough<ArenaGame>),
    /// A dungeon game.
    Dungeon(Playthrough<DungeonGame>),
    /// An encounter.
    Encounter(Playthrough<EncounterGame>),
    /// A single fight.
    Fight(Playthrough<Fight>),
    /// A maze game.
    Maze(Playthrough<MazeGame>),
}

impl SavedGame {
    /// The longest save, in bytes.
    pub const MAX_FILE_BYTES: usize = json::MAX_BYTES;

    /// Reads a save of one of this crate's games, whose monsters may be of any kind in the bestiary.
    ///
    /// # Errors
    /// If it is damaged, is from a newer format, names an unknown kind of monster, or has an impossible state. Also
    /// if it can be told that the bestiary has another monster under a saved kind.
    pub fn from_json(text: &str, bestiary: &Bestiary) -> Result<Self, Faults> {
        match json::kind(text)? {
            GameKind::Arena => stored::open(json::parse(text)?, bestiary).map(Self::Arena),
            GameKind::Dungeon => stored::open(json::parse(text)?, bestiary).map(Self::Dungeon),
            GameKind::Encounter => stored::open(json::parse(text)?, bestiary).map(Self::Encounter),
            GameKind::Fight => stored::open(json::parse(text)?, bestiary).map(Self::Fight),
            GameKind::Maze => stored::open(json::parse(text)?, bestiary).map(Self::Maze),
            kind @ GameKind::Custom => {
                let why = format_args!("{ANOTHER_GAME} {kind}, which only that program can load");
                Err(Fault::error(None, why).into())
            }
        }
    }

    /// Whether text is a save of any format version, sound or not. Ask before writing over a file.
    pub fn is_save(text: &str) -> bool {
        json::has_header(text)
    }

    /// The game, if it is an arena's.
    pub fn into_arena(self) -> Option<Playthrough<ArenaGame>> {
        if let Self::Arena(play) = self { Some(play) } else { None }
    }

    /// The game, if it is a dungeon's.
    pub fn into_dungeon(self) -> Option<Playthrough<DungeonGame>> {
        if let Self::Dungeon(play) = self { Some(play) } else { None }
    }

    /// The game, if it is an encounter's.
    pub fn into_encounter(self) -> Option<Playthrough<EncounterGame>> {
        if let Self::Encounter(play) = self { Some(play) } else { None }
    }

    /// The game, if it is a single fight.
    pub fn into_fight(self) -> Option<Playthrough<Fight>> {
        if let Self::Fight(play) = self { Some(play) } else { None }
    }

    /// The game, if it is a maze's.
    pub fn into_maze(self) -> Option<Playthrough<MazeGame>> {
        if let Self::Maze(play) = self { Some(play) } else { None }
    }
}

impl<G: Game> Playthrough<G>
where
    Self: DeserializeOwned,
{
    /// Reads a save of this game. It knows only the standard monsters; for others, see [`SavedGame::from_json`].
    ///
    /// # Errors
    /// If it is damaged, is from a newer format, is of another game, or has an impossible state.
    pub fn from_json(text: &str) -> Result<Self, Faults> {
        json::kind(text)?;
        Ok(json::parse(text)?)
    }
}
