//! One monster as an arena or a dungeon holds it.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use core::fmt;

use super::{Guard, Monster, Stats, Strike, Turn};
use crate::dice::Roll;

/// A [`Monster`] with the name and stats that it has in one place.
///
/// Whatever takes a foe also takes a bare monster, so you need this only to change something:
///
/// ```
/// use rpg_core::monster::{Foe, Troll};
///
/// let keeper = Foe::new(Troll).with_name("Bridge Troll").with_health(60);
/// assert_eq!((keeper.name(), keeper.stats().health()), ("Bridge Troll", 60));
/// ```
#[derive(Clone)]
pub struct Foe {
    pub(super) monster: Arc<dyn Monster>,
    name: Option<Box<str>>,
    description: Box<str>,
    stats: Stats,
    uses_ability: bool,
}

impl Foe {
    /// A monster with its own name and its default stats.
    pub fn new(monster: impl Monster + 'static) -> Self {
        let stats = monster.default_stats();
        Self { monster: Arc::new(monster), name: None, description: "".into(), stats, uses_ability: true }
    }

    /// The same foe under another name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into().into()), ..self }
    }

    /// The same foe with a description for the player.
    #[must_use]
    pub fn with_description(self, description: impl Into<String>) -> Self {
        Self { description: description.into().into(), ..self }
    }

    /// The same foe with another full health.
    #[must_use]
    pub fn with_health(self, health: u32) -> Self {
        Self { stats: self.stats.with_health(health), ..self }
    }

    /// The same foe with another attack: its roll before any ability multiplies it.
    #[must_use]
    pub fn with_attack(self, attack: Roll) -> Self {
        Self { stats: self.stats.with_attack(attack), ..self }
    }

    /// The same foe with another defense.
    #[must_use]
    pub fn with_defense(self, defense: u32) -> Self {
        Self { stats: self.stats.with_defense(defense), ..self }
    }

    /// The same foe with its ability off: it hits for one plain roll, and takes every blow.
    #[must_use]
    pub fn without_ability(self) -> Self {
        Self { uses_ability: false, ..self }
    }

    /// What the player calls it.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_else(|| self.monster.name())
    }

    /// Its kind as files write it, in lower case with hyphens: `frost-queen`.
    pub fn kind(&self) -> String {
        crate::text::fold(self.monster.kind()).replace(' ', "-")
    }

    /// Its description, which may be empty.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Its [`Monster::ability`], unless that is off.
    pub fn ability(&self) -> Option<&str> {
        self.monster.ability().filter(|_| self.uses_ability)
    }

    /// The stats in force.
    #[inline]
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    #[inline]
    pub(crate) fn strike(&self, turn: &mut Turn<'_>) -> Strike {
        if self.uses_ability { self.monster.strike(turn) } else { Strike::hit(turn.roll_attack()) }
    }

    #[inline]
    pub(crate) fn defend(&self, blow: u32, turn: &mut Turn<'_>) -> Guard {
        if self.uses_ability { self.monster.defend(blow, turn) } else { Guard::Take }
    }

    /// Equal for foes that are sure to fight alike, for as long as both exist.
    pub(crate) fn conduct(&self) -> Conduct {
        let monster = Arc::as_ptr(&self.monster).cast::<()>().addr();
        Conduct { monster, stats: self.stats, uses_ability: self.uses_ability }
    }
}

/// All that decides how a foe fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Conduct {
    monster: usize,
    stats: Stats,
    pub uses_ability: bool,
}

impl<M: Monster + 'static> From<M> for Foe {
    fn from(monster: M) -> Self {
        Self::new(monster)
    }
}

/// Behaviour cannot be compared, so foes are equal when their kinds, text and stats are.
impl PartialEq for Foe {
    fn eq(&self, other: &Self) -> bool {
        self.monster.kind() == other.monster.kind()
            && self.name() == other.name()
            && (&self.description, self.stats, self.uses_ability)
                == (&other.description, other.stats, other.uses_ability)
    }
}

impl Eq for Foe {}

impl fmt::Debug for Foe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Foe")
            .field("kind", &self.monster.kind())
            .field("name", &self.name())
            .field("stats", &self.stats)
            .field("uses_ability", &self.uses_ability)
            .finish_non_exhaustive()
    }
}
