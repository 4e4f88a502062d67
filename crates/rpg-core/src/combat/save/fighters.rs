//! The stored form of a hero.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::moves::StoredMove;
use crate::combat::hero::Hero;
use crate::dice::Roll;
use crate::monster::Stats;
use crate::stored::{StoredChance, Text, added};

/// The stats that format 3 added.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredTraits {
    armor: u32,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) to_hit: Option<i32>,
    /// These two are a hero's, and are left out where they are 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dodge: Option<StoredChance>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    regenerate: Option<u32>,
}

impl Default for StoredTraits {
    fn default() -> Self {
        Self { armor: Stats::USUAL_ARMOR, to_hit: None, dodge: None, regenerate: None }
    }
}

impl StoredTraits {
    pub(crate) fn new(stats: &Stats) -> Self {
        Self {
            armor: stats.armor(),
            to_hit: stats.to_hit(),
            dodge: (stats.dodge.hits() > 0).then(|| stats.dodge.into()),
            regenerate: (stats.regeneration > 0).then_some(stats.regeneration),
        }
    }

    /// Onto fresh stats.
    pub(crate) fn restore(self, stats: Stats) -> Stats {
        let mut stats = self.to_hit.into_iter().fold(stats.with_armor(self.armor), Stats::with_to_hit);
        stats.dodge = self.dodge.map_or(stats.dodge, |dodge| dodge.0);
        stats.regeneration = self.regenerate.unwrap_or(0);
        stats
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredHero {
    name: String,
    description: String,
    health: u32,
    attack: Text<Roll>,
    defense: u32,
    heals: u32,
    #[serde(default)]
    pub starting_health: Option<u32>,
    #[serde(default)]
    escapes: u32,
    #[serde(default)]
    skills: Vec<StoredMove>,
    #[serde(default, deserialize_with = "added")]
    traits: StoredTraits,
}

impl StoredHero {
    pub(crate) fn new(hero: &Hero, starting_health: u32) -> Self {
        Self {
            name: hero.name().into(),
            description: hero.description().into(),
            health: hero.stats().health(),
            attack: Text(hero.stats().attack()),
            defense: hero.stats().defense(),
            heals: hero.heals(),
            starting_health: Some(starting_health),
            escapes: hero.escapes(),
            skills: hero.skills().iter().map(StoredMove::new).collect(),
            traits: StoredTraits::new(hero.stats()),
        }
    }

    pub(crate) fn restore(self) -> Hero {
        let stats = self.traits.restore(Stats::new(self.health, self.attack.0).with_defense(self.defense));
        let hero = Hero::new(self.name, stats).with_description(self.description);
        let hero = hero.with_heals(self.heals).with_escapes(self.escapes);
        self.skills
            .into_iter()
            .map(|skill| skill.restore(stats.to_hit().is_some()))
            .fold(hero, Hero::with_skill)
    }
}
