//! Things to pick up.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::variable::{Changes, Named, Value};
use crate::combat::SetupError;
use crate::limits;
use crate::monster::move_checks::{self, Role};
use crate::monster::{Move, Stats};

/// Something to pick up. Its boosts apply from then on, and its name opens any door that asks for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[must_use]
pub struct Item {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) health: u32,
    pub(crate) attack: u32,
    pub(crate) defense: u32,
    #[cfg_attr(
        feature = "serde",
        serde(rename = "use", serialize_with = "summary", skip_serializing_if = "Option::is_none")
    )]
    used: Option<Box<Move>>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) changes: Changes,
}

#[cfg(feature = "serde")]
fn summary<S: serde::Serializer>(used: &Option<Box<Move>>, serializer: S) -> Result<S::Ok, S::Error> {
    serde::Serialize::serialize(&used.as_ref().map(|used| used.summary()), serializer)
}

impl Item {
    /// An item with no description and no boost.
    pub fn new(name: impl Into<String>) -> Self {
        let (description, health, attack, defense, used, changes) = Default::default();
        Self { name: name.into(), description, health, attack, defense, used, changes }
    }

    /// The same item with a description.
    pub fn with_description(self, description: impl Into<String>) -> Self {
        Self { description: description.into(), ..self }
    }

    /// The same item, raising current and maximum health alike by this much.
    pub fn with_health(self, health: u32) -> Self {
        Self { health, ..self }
    }

    /// The same item, adding this much to the attack roll.
    pub fn with_attack(self, attack: u32) -> Self {
        Self { attack, ..self }
    }

    /// The same item, adding this much defense.
    pub fn with_defense(self, defense: u32) -> Self {
        Self { defense, ..self }
    }

    /// The same item, carried until it is used once to make a move. The move takes the item's name.
    pub fn with_use(self, used: Move) -> Self {
        Self { used: Some(Box::new(Move { name: self.name.clone(), ..used })), ..self }
    }

    /// The same item, [setting](super::Outcome::set) a variable when the hero gets it.
    pub fn set(mut self, variable: impl Into<String>, value: impl Into<Value>) -> Self {
        self.changes.set.push(Named::new(variable, value.into()));
        self
    }

    /// The same item, [adding](super::Outcome::add) to a counter when the hero gets it.
    pub fn add(mut self, counter: impl Into<String>, amount: i32) -> Self {
        self.changes.add.push(Named::new(counter, amount));
        self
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

    /// The move that using it makes, if it can be used.
    pub fn use_move(&self) -> Option<&Move> {
        self.used.as_deref()
    }

    pub(crate) fn boosts(&self) -> bool {
        [self.health, self.attack, self.defense] != [0; 3]
    }

    /// Takes away its boosts and its use.
    pub(crate) fn make_useless(&mut self) {
        (self.health, self.attack, self.defense, self.used) = (0, 0, 0, None);
    }

    pub(crate) fn boost(&self, stats: Stats) -> Stats {
        stats
            .with_health(stats.health().saturating_add(self.health))
            .with_attack(stats.attack().plus(self.attack))
            .with_defense(stats.defense().saturating_add(self.defense))
    }

    /// Without its boosts, and never below the hero's own stats.
    pub(crate) fn unboost(&self, stats: Stats, own: &Stats) -> Stats {
        stats
            .with_health(stats.health().saturating_sub(self.health).max(own.health()))
            .with_attack(stats.attack().less(self.attack, own.attack()))
            .with_defense(stats.defense().saturating_sub(self.defense).max(own.defense()))
    }

    pub(crate) fn check(&self, skills: &[Move]) -> Result<(), SetupError> {
        limits::name(&self.name)?;
        limits::prose(&self.description)?;
        limits::stat("a health boost", self.health, 0)?;
        limits::stat("an attack boost", self.attack, 0)?;
        limits::stat("a defense boost", self.defense, 0)?;
        move_checks::check(self.use_move().map(core::slice::from_ref).unwrap_or_default(), Role::Item, skills)
    }
}

/// The name, any boosts and any use: `Iron Sword (+5 attack)`.
impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let boosts = [(self.health, "health"), (self.attack, "attack"), (self.defense, "defense")];
        let boosts: Vec<_> = boosts
            .iter()
            .filter(|(by, _)| *by > 0)
            .map(|(by, what)| alloc::format!("+{by} {what}"))
            .chain(self.use_move().map(|used| alloc::format!("use: {}", used.summary())))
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
