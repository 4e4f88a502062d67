//! A checked dungeon, shared by every game played in it.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::doors::{Doors, KeyId};
use super::item::Item;
use super::room::{Room, RoomId};
use super::rosters::{Compiled, Rosters};
use super::source::Source;
use crate::Fault;
use crate::combat::{Hero, Roster};
use crate::monster::{Foe, Move};
use crate::text::{Quoted, did_you_mean, fold, suggestion};

/// A dungeon that has passed every check. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dungeon(pub(crate) Arc<Plan>);

/// An id that no room of a dungeon has. The message suggests the nearest that one does.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no room {}{}", Quoted(id), suggestion(nearest.as_deref()))]
pub struct UnknownRoom {
    id: String,
    nearest: Option<String>,
}

/// A move's place in [`Plan::moves`].
pub(crate) type MoveId = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub title: String,
    pub victory: String,
    pub defeat: String,
    pub hero: Hero,
    pub starting_health: u32,
    pub rooms: Vec<Room>,
    pub ids: BTreeMap<String, RoomId>,
    pub doors: Doors,
    pub start: RoomId,
    pub goal: RoomId,
    pub loot: Vec<Item>,
    pub warnings: Source<Vec<Fault>>,
    /// The hero's skills, and then each different move of an item, linked.
    pub moves: Vec<Move>,
    pub item_moves: HashMap<Move, MoveId, FixedState>,
    /// The lock that an item opens, by its name as it is spelt, so that play matches no names.
    pub item_keys: HashMap<String, KeyId, FixedState>,
    pub has_secrets: bool,
    pub rosters: Rosters,
}

impl Plan {
    /// Fills in what follows from the rooms and the hero.
    pub(crate) fn index(&mut self) {
        self.moves = Move::all_linked(self.hero.skills());
        let items = self.rooms.iter().flat_map(Room::sure_items).chain(&self.loot);
        for item in items {
            if let Some(&key) = self.doors.keys.get(&fold(item.name())) {
                self.item_keys.insert(item.name().into(), key);
            }
            if let Some(used) = item.use_move().filter(|&used| !self.item_moves.contains_key(used)) {
                self.item_moves.insert(used.clone(), self.moves.len());
                self.moves.push(used.linked(self.hero.skills()));
            }
        }
        self.has_secrets = self.rooms.iter().flat_map(Room::exits).any(|exit| exit.secret);
    }

    #[inline]
    fn compiled(&self) -> &Compiled {
        self.rosters.of(self.hero.stats(), &self.moves, self.rooms.len())
    }

    /// Of the battle with one of a room's monsters alone.
    #[inline]
    pub(crate) fn duel_roster(&self, room: RoomId, monster: usize) -> Arc<Roster> {
        self.compiled().duel(room, &self.rooms[room].monsters, monster)
    }

    pub(crate) fn pack_roster(&self, room: RoomId, alive: &VecDeque<usize>) -> Arc<Roster> {
        self.compiled().pack(room, &self.rooms[room].monsters, alive)
    }

    pub(crate) fn room_id(&self, id: &str) -> Result<RoomId, UnknownRoom> {
        let nearest = || did_you_mean(id, self.rooms.iter().map(Room::id)).map(Into::into);
        self.ids.get(id).copied().ok_or_else(|| UnknownRoom { id: id.into(), nearest: nearest() })
    }

    pub(crate) fn move_of(&self, item: &Item) -> Option<MoveId> {
        self.item_moves.get(item.use_move()?).copied()
    }

    /// The locks that a room's own items and drops open.
    pub(crate) fn keys_in(&self, room: RoomId) -> Vec<KeyId> {
        self.rooms[room].sure_items().filter_map(|item| self.key(item)).collect()
    }

    /// The lock that an item opens, if any.
    pub(crate) fn key(&self, item: &Item) -> Option<KeyId> {
        self.item_keys.get(item.name()).copied()
    }
}

impl Dungeon {
    /// The most rooms that a dungeon may have.
    pub const MAX_ROOMS: usize = 20_000;

    /// Whether it is equal to another, and their monsters are sure to fight alike.
    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        let keys = |dungeon: &Self| {
            dungeon.rooms().iter().flat_map(Room::monsters).map(Foe::fight_key).collect::<Vec<_>>()
        };
        Arc::ptr_eq(&self.0, &other.0) || (self == other && keys(self) == keys(other))
    }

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

    /// What is odd but playable: rooms that cannot be reached, and one-way exits that can strand the hero.
    pub fn warnings(&self) -> &[Fault] {
        &self.0.warnings.0
    }
}
