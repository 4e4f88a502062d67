//! A room as its author wrote it.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Direction, Item};
use crate::dice::Chance;
use crate::fault::Place;
use crate::monster::Foe;

/// A room as it is before the hero comes. [`DungeonGame`](super::DungeonGame) knows what is left in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    pub(crate) id: String,
    pub(crate) name: Option<String>,
    pub(crate) description: String,
    pub(crate) effect: i32,
    pub(crate) once: bool,
    pub(crate) loot: Chance,
    pub(crate) items: Vec<Item>,
    pub(crate) monsters: Vec<Foe>,
    pub(crate) exits: Vec<Exit>,
    pub(crate) source: Source,
    /// One for each monster, in a room read from a file.
    pub(crate) monster_sources: Source<Vec<Place>>,
}

/// Where in a file something was written. Comparisons ignore it: the same dungeon may be laid out in many ways.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Source<T = Option<Place>>(pub T);

impl<T> PartialEq for Source<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Source<T> {}

/// A name that refers to a room or an item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reference {
    pub name: String,
    pub source: Source,
}

impl Reference {
    pub(crate) fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), source: Source(None) }
    }
}

/// A way out of a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exit {
    pub(crate) direction: Direction,
    pub(crate) to: Reference,
    pub(crate) key: Option<Reference>,
}

impl Exit {
    /// The side of the room that it is on.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// The [id](Room::id) of the room that it leads to.
    pub fn to(&self) -> &str {
        &self.to.name
    }

    /// The name of the item that unlocks it, if it has a lock.
    pub fn key(&self) -> Option<&str> {
        self.key.as_ref().map(|key| key.name.as_str())
    }
}

impl Room {
    /// An empty room. Exits, the start and the goal refer to it by `id`.
    pub fn new(id: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            name: None,
            description: String::new(),
            effect: 0,
            once: false,
            loot: Chance::percent(0),
            items: Vec::new(),
            monsters: Vec::new(),
            exits: Vec::new(),
            source: Source::default(),
            monster_sources: Source::default(),
        }
    }

    /// The same room with a name for the player, in place of its id.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()).filter(|name| *name != self.id), ..self }
    }

    /// The same room with a description.
    #[must_use]
    pub fn with_description(self, description: impl Into<String>) -> Self {
        Self { description: description.into(), ..self }
    }

    /// The same room, healing (or, if negative, hurting) by this much on every entry.
    #[must_use]
    pub fn with_effect(self, health: i32) -> Self {
        Self { effect: health, once: false, ..self }
    }

    /// Like [`with_effect`](Self::with_effect), on the first entry only.
    #[must_use]
    pub fn with_effect_once(self, health: i32) -> Self {
        Self { effect: health, once: true, ..self }
    }

    /// The same room with a chance of one item from the loot table, rolled on first entry.
    #[must_use]
    pub fn with_loot(self, chance: Chance) -> Self {
        Self { loot: chance, ..self }
    }

    /// The same room with one more item.
    #[must_use]
    pub fn with_item(mut self, item: Item) -> Self {
        self.items.push(item);
        self
    }

    /// The same room with one more monster.
    #[must_use]
    pub fn with_monster(mut self, foe: impl Into<Foe>) -> Self {
        self.monsters.push(foe.into());
        self
    }

    /// The same room with an exit to the room with the id `to`. The way back is implied.
    #[must_use]
    pub fn with_exit(mut self, direction: Direction, to: impl Into<String>) -> Self {
        self.exits.push(Exit { direction, to: Reference::new(to), key: None });
        self
    }

    /// Like [`with_exit`](Self::with_exit), locked from both sides until the hero carries the item named `key`.
    #[must_use]
    pub fn with_locked_exit(
        mut self,
        direction: Direction,
        to: impl Into<String>,
        key: impl Into<String>,
    ) -> Self {
        self.exits.push(Exit { direction, to: Reference::new(to), key: Some(Reference::new(key)) });
        self
    }

    /// What the dungeon calls it.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// What the player calls it.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.id)
    }

    /// Its description, which may be empty.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The health that entering gives or, if negative, takes.
    pub fn effect(&self) -> i32 {
        self.effect
    }

    /// Whether the effect is for the first entry only.
    pub fn is_effect_once(&self) -> bool {
        self.once
    }

    /// The chance of a random item.
    pub fn loot(&self) -> Chance {
        self.loot
    }

    /// The items placed here.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The monsters placed here.
    pub fn monsters(&self) -> &[Foe] {
        &self.monsters
    }

    /// The exits. In a built dungeon these include the implied ways back, in the order of [`Direction::ALL`].
    pub fn exits(&self) -> &[Exit] {
        &self.exits
    }
}
