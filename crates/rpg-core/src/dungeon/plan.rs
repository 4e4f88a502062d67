//! A checked dungeon, shared by every game played in it.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::doors::{Doors, KeyId};
use super::room::Source;
use super::{Item, Room};
use crate::Fault;
use crate::combat::Hero;
use crate::text::fold;

/// A dungeon that has passed every check. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dungeon(pub(crate) Arc<Plan>);

/// A room's place in [`Plan::rooms`].
pub(crate) type RoomId = usize;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub title: String,
    pub victory: String,
    pub hero: Hero,
    pub rooms: Vec<Room>,
    pub ids: BTreeMap<String, RoomId>,
    pub doors: Doors,
    pub start: RoomId,
    pub goal: RoomId,
    pub loot: Vec<Item>,
    pub warnings: Source<Vec<Fault>>,
}

impl Plan {
    /// The locks that a room's own items open.
    pub(crate) fn keys_in(&self, room: RoomId) -> Vec<KeyId> {
        self.rooms[room].items.iter().filter_map(|item| self.key(item)).collect()
    }

    /// The lock that an item opens, if any.
    pub(crate) fn key(&self, item: &Item) -> Option<KeyId> {
        if self.doors.keys.is_empty() { None } else { self.doors.keys.get(&fold(item.name())).copied() }
    }
}

impl Dungeon {
    /// The most rooms that a dungeon may have.
    pub const MAX_ROOMS: usize = 20_000;

    /// Its title.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// The hero who plays it.
    pub fn hero(&self) -> &Hero {
        &self.0.hero
    }

    /// Every room, in the order written.
    pub fn rooms(&self) -> &[Room] {
        &self.0.rooms
    }

    /// The room with an [id](Room::id).
    pub fn room(&self, id: &str) -> Option<&Room> {
        self.0.ids.get(id).map(|&room| &self.0.rooms[room])
    }

    /// The room where the hero starts.
    pub fn start_room(&self) -> &Room {
        &self.0.rooms[self.0.start]
    }

    /// The room where the hero wins, once no monster is left in it.
    pub fn goal_room(&self) -> &Room {
        &self.0.rooms[self.0.goal]
    }

    /// What is odd but playable: rooms that cannot be reached.
    pub fn warnings(&self) -> &[Fault] {
        &self.0.warnings.0
    }
}
