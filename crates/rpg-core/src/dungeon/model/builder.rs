//! Putting a dungeon together.

use alloc::string::String;
use alloc::vec::Vec;

use super::ending::Ending;
use super::item::{Item, default_loot};
use super::plan::Dungeon;
use super::room::Room;
use super::source::{Reference, Source};
use super::variable::Variable;
use crate::combat::Hero;

/// A [`Dungeon`] in the making. It needs a start, a goal or a winning ending, and the rooms that join them.
#[derive(Clone, Debug)]
#[must_use]
pub struct DungeonBuilder {
    pub(crate) title: String,
    pub(crate) victory: String,
    pub(crate) defeat: String,
    pub(crate) victory_source: Source,
    pub(crate) defeat_source: Source,
    pub(crate) hero: Hero,
    pub(crate) starting_health: Option<u32>,
    /// Where a file would give the hero's `heals`, if it does not.
    pub(crate) unwritten_heals: Source,
    pub(crate) start: Option<Reference>,
    pub(crate) goal: Option<Reference>,
    pub(crate) rooms: Vec<Room>,
    pub(crate) loot: Option<Vec<Item>>,
    pub(crate) variables: Vec<Variable>,
    pub(crate) endings: Vec<Ending>,
    /// The id of the ending that it is [played for](Dungeon::played_for).
    pub(crate) aim: Option<String>,
    /// Whether its story has been checked before, as that of a save has, and need not be explored again.
    pub(crate) is_trusted: bool,
}

impl Dungeon {
    /// A dungeon with no rooms yet, and the default hero and loot.
    pub fn builder(title: impl Into<String>) -> DungeonBuilder {
        DungeonBuilder {
            title: title.into(),
            victory: "You win!".into(),
            defeat: String::new(),
            victory_source: Source::default(),
            defeat_source: Source::default(),
            hero: Hero::default(),
            starting_health: None,
            unwritten_heals: Source::default(),
            start: None,
            goal: None,
            rooms: Vec::new(),
            loot: None,
            variables: Vec::new(),
            endings: Vec::new(),
            aim: None,
            is_trusted: false,
        }
    }

    /// A builder that would build this dungeon again, to change it first.
    ///
    /// ```
    /// # #[cfg(feature = "toml")] {
    /// use rpg_core::dungeon::Dungeon;
    ///
    /// let wounded = Dungeon::classic().to_builder().starting_health(40).build().unwrap();
    /// # }
    /// ```
    pub fn to_builder(&self) -> DungeonBuilder {
        let plan = &*self.0;
        DungeonBuilder {
            title: plan.title.clone(),
            victory: plan.victory.clone(),
            defeat: plan.defeat.clone(),
            victory_source: Source::default(),
            defeat_source: Source::default(),
            hero: plan.hero.clone(),
            starting_health: Some(plan.starting_health).filter(|&health| health < plan.hero.stats().health()),
            unwritten_heals: Source::default(),
            start: Some(Reference::new(self.start_room().id())),
            goal: plan.has_goal.then(|| Reference::new(self.goal_room().id())),
            rooms: plan.rooms.clone(),
            loot: Some(plan.loot.clone()).filter(|loot| *loot != default_loot()),
            variables: plan.variables.clone(),
            endings: plan.endings.clone(),
            aim: plan.aim.map(|ending| plan.endings[ending].id().into()),
            is_trusted: plan.aim.is_some(),
        }
    }
}

impl DungeonBuilder {
    /// Sets the id of the room where the hero starts.
    pub fn start(self, id: impl Into<String>) -> Self {
        Self { start: Some(Reference::new(id)), ..self }
    }

    /// Sets the id of the room where the hero wins.
    pub fn goal(self, id: impl Into<String>) -> Self {
        Self { goal: Some(Reference::new(id)), ..self }
    }

    /// Sets what a win says, in place of "You win!".
    pub fn victory(self, message: impl Into<String>) -> Self {
        Self { victory: message.into(), ..self }
    }

    /// Sets what a loss says, before "Game Over".
    pub fn defeat(self, message: impl Into<String>) -> Self {
        Self { defeat: message.into(), ..self }
    }

    /// Starts the hero wounded, as on a later floor of a longer game.
    pub fn starting_health(self, health: u32) -> Self {
        Self { starting_health: Some(health), ..self }
    }

    /// Replaces each room added so far with what a function makes of it.
    pub fn map_rooms(self, change: impl FnMut(Room) -> Room) -> Self {
        Self { rooms: self.rooms.into_iter().map(change).collect(), ..self }
    }

    /// Sets the hero.
    pub fn hero(self, hero: Hero) -> Self {
        Self { hero, ..self }
    }

    /// Adds a room.
    pub fn room(mut self, room: Room) -> Self {
        self.rooms.push(room);
        self
    }

    /// Adds a flag or a counter for its story.
    pub fn variable(mut self, variable: Variable) -> Self {
        self.variables.push(variable);
        self
    }

    /// Adds an ending. With one that wins, the dungeon needs no goal.
    pub fn ending(mut self, ending: Ending) -> Self {
        self.endings.push(ending);
        self
    }

    /// Adds an item to the loot table. The first replaces the default table.
    pub fn loot(mut self, item: Item) -> Self {
        self.loot.get_or_insert_default().push(item);
        self
    }
}
