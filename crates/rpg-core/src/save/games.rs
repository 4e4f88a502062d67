//! The methods that save and load a playthrough of each of our games.

use crate::arena::ArenaGame;
use crate::combat::Fight;
use crate::dungeon::DungeonGame;
use crate::encounter::EncounterGame;
use crate::maze::MazeGame;
use crate::monster::Bestiary;
use crate::stored::{close, json, read, write};
use crate::{Fault, Playthrough};
use alloc::string::String;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

// Not generic over `Stored`, as that would overlap with what users' games get.
macro_rules! saved {
    ($($game:ty),*) => {$(
        impl Playthrough<$game> {
            /// The game as a save, for [`from_json`](Self::from_json) or [`SavedGame`](crate::save::SavedGame).
            ///
            /// # Errors
            /// If the save would be too large to load, or would not load as the same game, as when two different
            /// monsters have one kind.
            pub fn to_json(&self) -> Result<String, Fault> {
                json::write(&close(self)?)
            }

            /// Like `Deserialize`, which knows only the standard monsters, but for any kind in the bestiary. Call it
            /// from the function that a field's `#[serde(deserialize_with)]` names.
            ///
            /// # Errors
            /// As for [`SavedGame::from_json`](crate::save::SavedGame::from_json), or if it is of another game.
            pub fn deserialize_with<'de, D: Deserializer<'de>>(
                deserializer: D,
                bestiary: &Bestiary,
            ) -> Result<Self, D::Error> {
                read(deserializer, bestiary)
            }
        }

        impl Serialize for Playthrough<$game> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                write(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for Playthrough<$game> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                read(deserializer, &Bestiary::standard())
            }
        }
    )*};
}

saved!(ArenaGame, DungeonGame, EncounterGame, Fight, MazeGame);
