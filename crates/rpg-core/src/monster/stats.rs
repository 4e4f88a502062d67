//! The numbers that describe a fighter.

use crate::dice::Roll;
use crate::limits::{self, SetupError};

/// A fighter's full health, attack and defense.
///
/// A fight, arena or dungeon refuses stats whose health is 0, or that are over [`Stats::LIMIT`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stats {
    health: u32,
    pub(crate) attack: Roll,
    defense: u32,
}

impl Stats {
    /// The largest number that any stat may be set to. Boosts can take a hero past it, as far as `u32::MAX`.
    pub const LIMIT: u32 = limits::STAT_LIMIT;

    /// Stats with no defense.
    pub const fn new(health: u32, attack: Roll) -> Self {
        Self { health, attack, defense: 0 }
    }

    /// The same stats with another full health.
    #[must_use]
    pub const fn with_health(self, health: u32) -> Self {
        Self { health, ..self }
    }

    /// The same stats with another attack.
    #[must_use]
    pub const fn with_attack(self, attack: Roll) -> Self {
        Self { attack, ..self }
    }

    /// The same stats with another defense.
    #[must_use]
    pub const fn with_defense(self, defense: u32) -> Self {
        Self { defense, ..self }
    }

    /// Health when unhurt.
    #[inline]
    pub const fn health(&self) -> u32 {
        self.health
    }

    /// The roll for a blow, before any multiplier.
    #[inline]
    pub const fn attack(&self) -> Roll {
        self.attack
    }

    /// What is taken off each blow received.
    #[inline]
    pub const fn defense(&self) -> u32 {
        self.defense
    }

    pub(crate) fn check(&self) -> Result<(), SetupError> {
        limits::stat("health", self.health, 1)?;
        // A boosted roll taken from a game in progress can be past the limit that constructors keep.
        limits::stat("attack", self.attack.most(), 0)?;
        limits::stat("defense", self.defense, 0)
    }
}

/// A view of the hero or a monster as they are now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fighter {
    health: u32,
    stats: Stats,
}

impl Fighter {
    #[inline]
    pub(crate) const fn new(health: u32, stats: Stats) -> Self {
        Self { health, stats }
    }

    /// Health now. A fighter is dead at 0.
    #[inline]
    pub const fn health(&self) -> u32 {
        self.health
    }

    /// Health when unhurt.
    #[inline]
    pub const fn max_health(&self) -> u32 {
        self.stats.health
    }

    /// The roll for a blow, boosts included.
    #[inline]
    pub const fn attack(&self) -> Roll {
        self.stats.attack
    }

    /// What is taken off each blow received, boosts included.
    #[inline]
    pub const fn defense(&self) -> u32 {
        self.stats.defense
    }
}
