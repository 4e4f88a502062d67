//! Saved games, as JSON. Needs the `serde` feature.
//!
//! A save holds the arena or the dungeon itself, the seed, the commands, and the state with the dice. Loading uses
//! the state, and checks that a game could be in it.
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

mod arena;
mod dungeon;
mod dungeon_state;
mod envelope;
mod parts;

use alloc::string::String;

use crate::arena::ArenaGame;
use crate::dungeon::DungeonGame;
use crate::monster::Bestiary;
use crate::{Fault, Faults, Playthrough};
use envelope::GameKind;

/// A game that has been read from a save.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "it is matched and taken apart as soon as it is made")]
pub enum SavedGame {
    /// An arena game.
    Arena(Playthrough<ArenaGame>),
    /// A dungeon game.
    Dungeon(Playthrough<DungeonGame>),
}

impl SavedGame {
    /// The longest save, in bytes.
    pub const MAX_FILE_BYTES: usize = 64 << 20;

    /// Reads a save, whose monsters may be of any kind in the bestiary.
    ///
    /// # Errors
    /// If it is damaged, is from a newer format, names an unknown kind of monster, or has an impossible state.
    pub fn from_json(text: &str, bestiary: &Bestiary) -> Result<Self, Faults> {
        match envelope::kind(text)? {
            GameKind::Arena => envelope::read(text, bestiary).map(Self::Arena),
            GameKind::Dungeon => envelope::read(text, bestiary).map(Self::Dungeon),
        }
    }

    /// Whether text is a save of any format version, sound or not. Ask before writing over a file.
    pub fn is_save(text: &str) -> bool {
        envelope::has_header(text)
    }

    /// The game, if it is an arena's.
    pub fn into_arena(self) -> Option<Playthrough<ArenaGame>> {
        if let Self::Arena(play) = self { Some(play) } else { None }
    }

    /// The game, if it is a dungeon's.
    pub fn into_dungeon(self) -> Option<Playthrough<DungeonGame>> {
        if let Self::Dungeon(play) = self { Some(play) } else { None }
    }
}

impl Playthrough<ArenaGame> {
    /// The game as a save, for [`SavedGame::from_json`].
    ///
    /// # Errors
    /// If the save would be too large to load.
    pub fn to_json(&self) -> Result<String, Fault> {
        envelope::write(self)
    }
}

impl Playthrough<DungeonGame> {
    /// The game as a save, for [`SavedGame::from_json`].
    ///
    /// # Errors
    /// If the save would be too large to load.
    pub fn to_json(&self) -> Result<String, Fault> {
        envelope::write(self)
    }
}
