//! The stored form of a hero.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::moves::StoredMove;
use crate::combat::hero::Hero;
use crate::dice::{Chance, Roll};
use crate::monster::{Profile, Stats, is_usual};
use crate::stored::added;

/// The stats that format 3 added.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredTraits {
    armor: u32,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) to_hit: Option<i32>,
    /// These two are a hero's, and are left out where they are 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dodge: Option<Chance>,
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
            dodge: (stats.dodge.hits() > 0).then_some(stats.dodge),
            regenerate: (stats.regeneration > 0).then_some(stats.regeneration),
        }
    }

    /// With the stats that every format has.
    pub(crate) fn restore(self, health: u32, attack: Roll, defense: u32) -> Stats {
        let (dodge, regeneration) = (self.dodge.unwrap_or(Chance::percent(0)), self.regenerate.unwrap_or(0));
        Stats { health, attack, defense, armor: self.armor, to_hit: self.to_hit, dodge, regeneration }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredHero {
    name: String,
    description: String,
    health: u32,
    attack: Roll,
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
    #[serde(default, deserialize_with = "added", skip_serializing_if = "is_usual")]
    profile: Profile,
}

impl StoredHero {
    pub(crate) fn new(hero: &Hero, starting_health: u32) -> Self {
        Self {
            name: hero.name().into(),
            description: hero.description().into(),
            health: hero.stats().health(),
            attack: hero.stats().attack(),
            defense: hero.stats().defense(),
            heals: hero.heals(),
            starting_health: Some(starting_health),
            escapes: hero.escapes(),
            skills: hero.skills().iter().map(StoredMove::new).collect(),
            traits: StoredTraits::new(hero.stats()),
            profile: hero.profile.clone(),
        }
    }

    pub(crate) fn restore(self) -> Hero {
        let stats = self.traits.restore(self.health, self.attack, self.defense);
        let Self { name, description, heals, escapes, skills, profile, .. } = self;
        let skills = skills.into_iter().map(|skill| skill.restore(stats.to_hit.is_some())).collect();
        Hero { name, description, stats, heals, escapes, skills, profile }
    }
}
