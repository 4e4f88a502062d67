//! An exit, as far as it is known.

use alloc::string::String;
use alloc::vec::Vec;

use crate::dungeon::model::{Direction, Exit, Room};
use crate::dungeon::play::DungeonGame;

/// A way out of a room. In a game, a secret one has no view until it has been found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ExitView {
    /// The side of the room that it is on.
    pub direction: Direction,
    /// The id of the room that it leads to. In a game, `None` until that room has been seen.
    pub to: Option<String>,
    /// The name of the item that unlocks it, if it has a lock.
    pub key: Option<String>,
    /// Whether it has a lock; in a game, one whose key the hero does not carry.
    pub locked: bool,
    /// Its own name, if it has one.
    pub name: Option<String>,
    /// Whether it implies no way back.
    pub one_way: bool,
    /// Whether it is one that has to be found.
    pub secret: bool,
    /// In a game, why it cannot be used, while its `when` does not hold.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub blocked: Option<String>,
}

impl ExitView {
    pub(super) fn as_written(exit: &Exit) -> Self {
        Self {
            direction: exit.direction(),
            to: Some(exit.to().into()),
            key: exit.key().map(Into::into),
            locked: exit.key().is_some(),
            name: exit.name().map(Into::into),
            one_way: exit.is_one_way(),
            secret: exit.is_secret(),
            blocked: None,
        }
    }

    pub(super) fn known(game: &DungeonGame, room: &Room) -> Vec<Self> {
        let known = |exit: &Exit| {
            let written = Self::as_written(exit);
            let id = game.dungeon.0.ids.get(room.id());
            let blocked = id.and_then(|&id| game.shut_reason(id, exit.direction()));
            Self {
                to: written.to.filter(|to| game.has_seen(to)),
                locked: game.is_locked(exit),
                blocked,
                ..written
            }
        };
        game.exits_of(room).map(known).collect()
    }
}
