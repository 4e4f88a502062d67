//! The numbers that describe a fighter.

use crate::dice::{Chance, Roll};
use crate::limits::{self, SetupError};

/// A fighter's full health, attack and defense; and for d20 rules, its armor and its bonus to hit.
///
/// A fight, arena or dungeon refuses stats whose health is 0, or that are over [`Stats::LIMIT`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Stats {
    pub(crate) health: u32,
    pub(crate) attack: Roll,
    pub(crate) defense: u32,
    pub(crate) armor: u32,
    pub(crate) to_hit: Option<i32>,
    /// These two are a hero's. A monster's code decides its own.
    pub(crate) dodge: Chance,
    pub(crate) regeneration: u32,
}

impl Stats {
    /// The largest number that any stat may be set to. Boosts can take a hero past it, as far as `u32::MAX`.
    pub const LIMIT: u32 = limits::STAT_LIMIT;

    pub(crate) const USUAL_ARMOR: u32 = 10;

    /// Stats with no defense, an armor of 10, and an attack that needs no roll to hit.
    pub const fn new(health: u32, attack: Roll) -> Self {
        let (armor, dodge) = (Self::USUAL_ARMOR, Chance::percent(0));
        Self { health, attack, defense: 0, armor, to_hit: None, dodge, regeneration: 0 }
    }

    /// The same stats with another full health.
    pub const fn with_health(self, health: u32) -> Self {
        Self { health, ..self }
    }

    /// The same stats with another attack.
    pub const fn with_attack(self, attack: Roll) -> Self {
        Self { attack, ..self }
    }

    /// The same stats with another defense.
    pub const fn with_defense(self, defense: u32) -> Self {
        Self { defense, ..self }
    }

    /// The same stats with another armor: what a roll to hit must reach.
    pub const fn with_armor(self, armor: u32) -> Self {
        Self { armor, ..self }
    }

    /// The same stats, whose attack lands only if d20 plus this reaches the target's armor. A 1 never lands. A 20
    /// always does, and the attack's dice are then rolled twice.
    pub const fn with_to_hit(self, bonus: i32) -> Self {
        Self { to_hit: Some(bonus), ..self }
    }

    /// What a roll to hit this fighter must reach.
    #[inline]
    pub const fn armor(&self) -> u32 {
        self.armor
    }

    /// What the attack adds to its d20, if it needs a roll to hit.
    #[inline]
    pub const fn to_hit(&self) -> Option<i32> {
        self.to_hit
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
        limits::stat("defense", self.defense, 0)?;
        limits::stat("armor", self.armor, 0)?;
        limits::bonus("`to_hit`", self.to_hit.unwrap_or(0))?;
        limits::stat("regeneration", self.regeneration, 0)
    }
}

/// A view of a hero or a monster as they are now.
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

    /// All of its stats, boosts included.
    #[inline]
    pub const fn stats(&self) -> &Stats {
        &self.stats
    }
}
