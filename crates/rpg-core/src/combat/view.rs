//! What the views of every game with a battle have in common.

use alloc::string::{String, ToString};

use crate::dice::Roll;
use crate::monster::{Fighter, Move};
use crate::naming::Label;

/// The numbers of the hero or a monster, boosts included.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct FighterView {
    /// Health now. A fighter is dead at 0.
    pub health: u32,
    /// Health when unhurt.
    pub max_health: u32,
    /// The roll for a blow.
    pub attack: Roll,
    /// What is taken off each blow received.
    pub defense: u32,
    /// What a roll to hit must reach.
    pub armor: u32,
    /// What the attack adds to its d20, if it needs a roll to hit.
    pub to_hit: Option<i32>,
}

impl FighterView {
    pub(crate) fn of(fighter: Fighter) -> Self {
        Self {
            health: fighter.health(),
            max_health: fighter.max_health(),
            attack: fighter.attack(),
            defense: fighter.defense(),
            armor: fighter.stats().armor(),
            to_hit: fighter.stats().to_hit(),
        }
    }
}

/// A skill, or a kind of usable item.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MoveView {
    /// Its name.
    pub name: String,
    /// Its [`Label`]: what to show, and to type after `use`.
    pub label: String,
    /// What it does, in words.
    pub summary: String,
    /// The uses left, or `None` if there is no limit.
    pub uses: Option<u32>,
}

impl MoveView {
    pub(crate) fn of(usable: &Move, label: Label<'_>, uses: Option<u32>) -> Self {
        Self { name: usable.name().into(), label: label.to_string(), summary: usable.summary(), uses }
    }
}
