//! What the hero and a monster have in common.

use crate::dice::Roll;
use crate::monster::Fighter;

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
}

impl FighterView {
    pub(crate) fn of(fighter: Fighter) -> Self {
        Self {
            health: fighter.health(),
            max_health: fighter.max_health(),
            attack: fighter.attack(),
            defense: fighter.defense(),
        }
    }
}
