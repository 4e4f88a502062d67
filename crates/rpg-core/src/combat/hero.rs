//! The hero as a fight or a dungeon begins.

use alloc::string::String;
use alloc::vec::Vec;

use crate::dice::{Chance, Roll};
use crate::limits::{self, SetupError};
use crate::monster::move_checks::{self, Role};
use crate::monster::{DataMonster, Move, Profile, Stats};
use crate::roll;

/// Who the player is in a [`Fight`](super::Fight) or a dungeon, or one member of a party.
///
/// The default has 100 health, 2d6+3 attack, 2 defense and 3 heals, and no skill or escape.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Hero {
    pub(super) name: String,
    pub(super) description: String,
    pub(super) stats: Stats,
    pub(super) heals: u32,
    pub(super) escapes: u32,
    pub(super) skills: Vec<Move>,
    pub(super) profile: Profile,
}

impl Default for Hero {
    fn default() -> Self {
        let stats = Stats::new(100, roll!("2d6+3")).with_defense(2);
        Self::new("Hero", stats).with_heals(3)
    }
}

/// A member of a party who is what a monster is, and chooses among its moves. One with no name is given its number.
impl From<DataMonster> for Hero {
    fn from(DataMonster { written, .. }: DataMonster) -> Self {
        let skill = |(number, each): (usize, Move)| {
            let name = if each.name.is_empty() { alloc::format!("Move {number}") } else { each.name.clone() };
            Move { name, weight: None, then: None, ..each }
        };
        let skills = (1..).zip(written.moves).map(skill).collect();
        let Self { stats, .. } =
            Self::new("", written.stats).with_dodge(written.dodge).with_regeneration(written.regenerate);
        Self {
            description: written.description,
            skills,
            profile: written.profile,
            ..Self::new(written.name, stats)
        }
    }
}

impl Hero {
    /// The most health that one of a hero's heals restores.
    pub const HEAL: u32 = super::action::HEAL;

    /// A hero with no heal, skill or escape, as a member of a party begins.
    pub fn new(name: impl Into<String>, stats: Stats) -> Self {
        Self {
            name: name.into(),
            description: String::new(),
            stats,
            heals: 0,
            escapes: 0,
            skills: Vec::new(),
            profile: Profile::default(),
        }
    }

    /// The same hero under another name.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The same hero with a description.
    pub fn with_description(self, description: impl Into<String>) -> Self {
        Self { description: description.into(), ..self }
    }

    /// The same hero with another full health.
    pub fn with_health(self, health: u32) -> Self {
        Self { stats: self.stats.with_health(health), ..self }
    }

    /// The same hero with another attack.
    pub fn with_attack(self, attack: Roll) -> Self {
        Self { stats: self.stats.with_attack(attack), ..self }
    }

    /// The same hero with another defense.
    pub fn with_defense(self, defense: u32) -> Self {
        Self { stats: self.stats.with_defense(defense), ..self }
    }

    /// The same hero with other stats, such as an armor and a bonus to hit.
    pub fn with_stats(self, stats: Stats) -> Self {
        let (dodge, regeneration) = (self.stats.dodge, self.stats.regeneration);
        Self { stats, ..self }.with_dodge(dodge).with_regeneration(regeneration)
    }

    /// The same hero with a chance of dodging a blow.
    pub fn with_dodge(mut self, dodge: Chance) -> Self {
        self.stats.dodge = dodge;
        self
    }

    /// The same hero, regaining this much health at the end of each round of a battle.
    pub fn with_regeneration(mut self, health: u32) -> Self {
        self.stats.regeneration = health;
        self
    }

    /// The same hero with another number of heals.
    pub fn with_heals(self, heals: u32) -> Self {
        Self { heals, ..self }
    }

    /// The same hero, able to flee so many times in a dungeon. A single fight has nowhere to flee to.
    pub fn with_escapes(self, escapes: u32) -> Self {
        Self { escapes, ..self }
    }

    /// The same hero with one more skill.
    pub fn with_skill(mut self, skill: Move) -> Self {
        self.skills.push(skill);
        self
    }

    /// The same hero with an initiative, saving throws, resistances, pools and traits.
    pub fn with_profile(self, profile: Profile) -> Self {
        Self { profile, ..self }
    }

    /// What the tabletop's rules know of the hero.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// All that the hero can make.
    pub(crate) fn repertoire(&self) -> Vec<Move> {
        Move::repertoire(&self.skills, &self.profile.slots)
    }

    /// The hero's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The hero's description, which may be empty.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The stats that the hero starts with.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// The heals that the hero starts with.
    pub fn heals(&self) -> u32 {
        self.heals
    }

    /// The escapes that the hero starts with.
    pub fn escapes(&self) -> u32 {
        self.escapes
    }

    /// The hero's skills.
    pub fn skills(&self) -> &[Move] {
        &self.skills
    }

    pub(crate) fn check(&self) -> Result<(), SetupError> {
        limits::name(&self.name)?;
        limits::prose(&self.description)?;
        limits::stat("heals", self.heals, 0)?;
        limits::stat("escapes", self.escapes, 0)?;
        self.stats.check()?;
        move_checks::check(&self.skills, Role::Skill, &self.skills)?;
        self.profile.check(&self.skills)
    }
}
