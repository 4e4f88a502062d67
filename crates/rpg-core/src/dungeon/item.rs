//! Things to pick up.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::combat::{SetupError, limits};
use crate::monster::Stats;

/// Something to pick up. Its boosts apply from then on, and its name opens any door that asks for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Item {
    name: String,
    description: String,
    health: u32,
    attack: u32,
    defense: u32,
}

impl Item {
    /// An item with no description and no boost.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), description: String::new(), health: 0, attack: 0, defense: 0 }
    }

    /// The same item with a description.
    #[must_use]
    pub fn with_description(self, description: impl Into<String>) -> Self {
        Self { description: description.into(), ..self }
    }

    /// The same item, raising current and maximum health alike by this much.
    #[must_use]
    pub fn with_health(self, health: u32) -> Self {
        Self { health, ..self }
    }

    /// The same item, adding this much to the attack roll.
    #[must_use]
    pub fn with_attack(self, attack: u32) -> Self {
        Self { attack, ..self }
    }

    /// The same item, adding this much defense.
    #[must_use]
    pub fn with_defense(self, defense: u32) -> Self {
        Self { defense, ..self }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its description, which may be empty.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Its boost to health.
    pub fn health(&self) -> u32 {
        self.health
    }

    /// Its boost to attack.
    pub fn attack(&self) -> u32 {
        self.attack
    }

    /// Its boost to defense.
    pub fn defense(&self) -> u32 {
        self.defense
    }

    pub(crate) fn boost(&self, stats: Stats) -> Stats {
        Stats::new(stats.health().saturating_add(self.health), stats.attack().plus(self.attack))
            .with_defense(stats.defense().saturating_add(self.defense))
    }

    pub(crate) fn check(&self) -> Result<(), SetupError> {
        limits::name(&self.name)?;
        limits::prose(&self.description)?;
        limits::stat("a health boost", self.health, 0)?;
        limits::stat("an attack boost", self.attack, 0)?;
        limits::stat("a defense boost", self.defense, 0)
    }
}

/// The name and any boosts: `Iron Sword (+5 attack)`.
impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let boosts = [(self.health, "health"), (self.attack, "attack"), (self.defense, "defense")];
        let boosts: Vec<_> = boosts
            .iter()
            .filter(|(by, _)| *by > 0)
            .map(|(by, what)| alloc::format!("+{by} {what}"))
            .collect();
        if boosts.is_empty() {
            f.write_str(&self.name)
        } else {
            write!(f, "{} ({})", self.name, boosts.join(", "))
        }
    }
}

/// The loot of a dungeon that lists none. A seed's game depends on this table and its order.
pub(crate) fn default_loot() -> Vec<Item> {
    alloc::vec![
        Item::new("Travel Bread")
            .with_description("Hard as a tile, and better than it looks.")
            .with_health(10),
        Item::new("Whetstone").with_description("Worn hollow by someone careful.").with_attack(1),
        Item::new("Leather Bracer").with_description("One of a pair. It will do.").with_defense(1),
        Item::new("Lucky Coin").with_description("Heads on both sides.").with_health(5).with_attack(1),
    ]
}
