//! A way out of a room, as its author wrote it.

use alloc::string::String;

use super::direction::Direction;
use super::source::{Reference, Source};

/// A way out of a room.
///
/// ```
/// use rpg_core::dungeon::{Direction, Exit, Room};
///
/// let chute = Exit::new(Direction::Down, "pit").with_name("chute").one_way().secret();
/// let cellar = Room::new("cellar").with_passage(chute);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Exit {
    pub(crate) direction: Direction,
    pub(crate) to: Reference,
    pub(crate) key: Option<Reference>,
    pub(crate) name: Option<Reference>,
    pub(crate) one_way: bool,
    pub(crate) secret: bool,
    pub(crate) when: Option<Reference>,
    pub(crate) blocked: String,
    pub(crate) blocked_source: Source,
}

impl Exit {
    /// An open exit to the room with the id `to`. The way back is implied.
    pub fn new(direction: Direction, to: impl Into<String>) -> Self {
        let (key, name, one_way, secret, when, blocked, blocked_source) = Default::default();
        Self { direction, to: Reference::new(to), key, name, one_way, secret, when, blocked, blocked_source }
    }

    /// The same exit, locked from both sides until the hero carries the item of this name.
    pub fn with_key(self, key: impl Into<String>) -> Self {
        Self { key: Some(Reference::new(key)), ..self }
    }

    /// The same exit with a name, such as `ladder`, that is shown for it and can be typed for it.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(Reference::new(name)), ..self }
    }

    /// The same exit, implying no way back.
    pub fn one_way(self) -> Self {
        Self { one_way: true, ..self }
    }

    /// The same exit, hidden on this side until the hero searches the room or comes in by it.
    pub fn secret(self) -> Self {
        Self { secret: true, ..self }
    }

    /// The same exit, hidden on this side unless a condition holds.
    pub fn when(self, condition: impl Into<String>) -> Self {
        Self { when: Some(Reference::new(condition)), ..self }
    }

    /// The same exit, shown with a reason and not hidden while its [`when`](Self::when) does not hold.
    pub fn blocked(self, reason: impl Into<String>) -> Self {
        Self { blocked: reason.into(), ..self }
    }

    /// The condition that it needs, as it was written.
    pub fn condition(&self) -> Option<&str> {
        self.when.as_ref().map(|when| when.name.as_str())
    }

    /// The side of the room that it is on.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// The [id](super::Room::id) of the room that it leads to.
    pub fn to(&self) -> &str {
        &self.to.name
    }

    /// The name of the item that unlocks it, if it has a lock.
    pub fn key(&self) -> Option<&str> {
        self.key.as_ref().map(|key| key.name.as_str())
    }

    /// Its own name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_ref().map(|name| name.name.as_str())
    }

    /// Whether it implies no way back.
    pub fn is_one_way(&self) -> bool {
        self.one_way
    }

    /// Whether it has to be found. [`DungeonGame::exits_of`](crate::dungeon::DungeonGame::exits_of) knows whether it has been.
    pub fn is_secret(&self) -> bool {
        self.secret
    }

    /// How it differs from a plain door, in words: "secret", "one way", both or neither.
    pub fn traits(&self) -> impl Iterator<Item = &str> {
        self.is_secret().then_some("secret").into_iter().chain(self.is_one_way().then_some("one way"))
    }
}
