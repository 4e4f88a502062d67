//! Saving this crate's games, each through a stored form of its own.

use alloc::string::String;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::envelope::{Envelope, Form, GameKind, History, Restored};
use super::json;
use crate::arena::ArenaGame;
use crate::combat::Fight;
use crate::dungeon::DungeonGame;
use crate::maze::MazeGame;
use crate::monster::Bestiary;
use crate::{Fault, Faults, Game, Playthrough};

/// A game that is stored apart from its own types, so that those can change.
pub(super) trait Stored: Game {
    const KIND: GameKind;
    type Setup: Serialize + DeserializeOwned;
    type State: Serialize + DeserializeOwned;

    fn store(play: &Playthrough<Self>) -> Result<(Self::Setup, Self::State), Fault>;
    fn restore(setup: Self::Setup, state: Self::State, bestiary: &Bestiary)
    -> Result<Restored<Self>, Faults>;

    /// Refuses monsters that a save would confuse with others.
    fn check_kinds(_: &Playthrough<Self>) -> Result<(), Fault> {
        Ok(())
    }

    /// As in [`Form`].
    fn resolve_names(&self, _: &mut History<Self>) {}
}

impl<G: Stored> Form for G {
    const KIND: GameKind = <G as Stored>::KIND;
    type Played = G;

    fn resolve_names(game: &G, history: &mut History<G>) {
        Stored::resolve_names(game, history);
    }
}

type Save<G> = Envelope<G, <G as Stored>::Setup, <G as Stored>::State>;

fn close<G: Stored>(play: &Playthrough<G>) -> Result<Save<G>, Fault> {
    G::check_kinds(play)?;
    let (setup, state) = G::store(play)?;
    Ok(Envelope::new(play, setup, state))
}

pub(super) fn open<G: Stored>(save: Save<G>, bestiary: &Bestiary) -> Result<Playthrough<G>, Faults> {
    save.open(|setup, state| G::restore(setup, state, bestiary))
}

fn read<'de, G: Stored, D: Deserializer<'de>>(
    from: D,
    bestiary: &Bestiary,
) -> Result<Playthrough<G>, D::Error> {
    open(Save::deserialize(from)?, bestiary).map_err(de::Error::custom)
}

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
        }

        impl Serialize for Playthrough<$game> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                close(self).map_err(ser::Error::custom)?.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for Playthrough<$game> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                read(deserializer, &Bestiary::standard())
            }
        }
    )*};
}

saved!(ArenaGame, DungeonGame, Fight, MazeGame);

macro_rules! with_monsters {
    ($($game:ty),*) => {$(
        impl Playthrough<$game> {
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
    )*};
}

with_monsters!(ArenaGame, DungeonGame, Fight);
