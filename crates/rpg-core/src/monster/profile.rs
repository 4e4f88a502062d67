//! What the tabletop's rules know of a fighter, beside its stats and its moves.

use alloc::string::String;
use alloc::vec::Vec;

use super::terms::words;
use super::{Ability, Harm, Trait};

/// A fighter's initiative, saving throws, resistances, pools and traits. The default has none, and changes nothing.
///
/// Give one to a [hero](crate::combat::Hero::with_profile), a [monster](super::DataMonsterBuilder::profile) or a
/// [foe](super::Foe::with_profile).
///
/// ```
/// use rpg_core::monster::{Ability, Foe, Profile, Rolls, Trait, Troll};
///
/// let pack_tactics = Trait::new("Pack Tactics").with_advantage(Rolls::Attacks).with_when(["self helped"]);
/// let profile = Profile::default().with_initiative(2).with_save(Ability::Constitution, 4).with_trait(pack_tactics);
/// let hunter = Foe::new(Troll).with_profile(profile.with_resist(["cold"]));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[must_use]
pub struct Profile {
    pub(crate) initiative: Option<i32>,
    /// By [`Ability`].
    pub(crate) saves: [i32; 6],
    /// The parts of its own attack, if they have types.
    pub(crate) attack: Vec<Harm>,
    pub(crate) resist: Vec<String>,
    pub(crate) immune: Vec<String>,
    pub(crate) vulnerable: Vec<String>,
    pub(crate) tags: Vec<String>,
    /// From level 1.
    pub(crate) slots: Vec<u32>,
    pub(crate) pools: Vec<Pool>,
    pub(crate) traits: Vec<Trait>,
    pub(crate) death_saves: bool,
    pub(crate) tactics: bool,
    pub(crate) left_out: Vec<LeftOut>,
}

/// Something that a fighter's moves and traits share, and spend. It begins full.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[must_use]
pub struct Pool {
    pub(crate) name: String,
    pub(crate) size: u32,
    pub(crate) refills: Refill,
}

/// When a [`Pool`] is full again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Refill {
    /// It lasts the whole game.
    #[default]
    Never,
    /// As its owner's turn begins.
    OwnTurn,
    /// For anybody's turn.
    EachTurn,
    /// As its owner's turn begins, on a d6 of this or more.
    Recharge(u32),
}

/// A trait, action or spell that bears on a fight, and that a fighter lacks in whole or in part.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct LeftOut {
    /// What it is called.
    pub name: String,
    /// The part that is left out, or the reason. It may be empty.
    pub clause: String,
}

impl LeftOut {
    /// With an empty `clause`, all of it is left out.
    pub fn new(name: impl Into<String>, clause: impl Into<String>) -> Self {
        Self { name: name.into(), clause: clause.into() }
    }
}

impl Pool {
    /// One that never refills.
    pub fn new(name: impl Into<String>, size: u32) -> Self {
        Self { name: name.into(), size, refills: Refill::Never }
    }

    /// The same pool, which is full again then.
    pub fn with_refills(self, refills: Refill) -> Self {
        Self { refills, ..self }
    }
}

impl Profile {
    /// The same with a bonus to the roll for the order of turns. If any fighter has one, they all roll.
    pub fn with_initiative(self, bonus: i32) -> Self {
        Self { initiative: Some(bonus), ..self }
    }

    /// The same with a bonus to one saving throw.
    pub fn with_save(mut self, ability: Ability, bonus: i32) -> Self {
        self.saves[ability as usize] = bonus;
        self
    }

    /// The same, taking half of these [types](super::DamageType) of damage too, or of `"all"`.
    pub fn with_resist(mut self, types: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.resist.extend(words(types));
        self
    }

    /// The same, untouched by these types of damage and these conditions too.
    pub fn with_immune(mut self, types_and_conditions: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.immune.extend(words(types_and_conditions));
        self
    }

    /// The same, taking double of these types of damage too.
    pub fn with_vulnerable(mut self, types: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.vulnerable.extend(words(types));
        self
    }

    /// The same with more words that a [`Test`](super::Test) can find, such as "undead".
    pub fn with_tags(mut self, tags: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.tags.extend(words(tags));
        self
    }

    /// The same with so many spell slots of each level, from 1 up to 9.
    pub fn with_slots(self, slots: impl IntoIterator<Item = u32>) -> Self {
        Self { slots: slots.into_iter().collect(), ..self }
    }

    /// The same with one more pool.
    pub fn with_pool(mut self, pool: Pool) -> Self {
        self.pools.push(pool);
        self
    }

    /// The same with one more trait.
    pub fn with_trait(mut self, added: Trait) -> Self {
        self.traits.push(added);
        self
    }

    /// The same for a member who is dying at 0 health, and not dead. It means nothing for a foe.
    pub fn with_death_saves(self) -> Self {
        Self { death_saves: true, ..self }
    }

    /// The same for a foe that picks its moves in a stat block's order, and not by their weights.
    pub fn with_tactics(self) -> Self {
        Self { tactics: true, ..self }
    }

    /// The same, noting one more thing that the fighter should have and does not.
    pub fn with_left_out(mut self, left_out: LeftOut) -> Self {
        self.left_out.push(left_out);
        self
    }

    /// Its bonus to the roll for the order of turns, if it has one.
    pub fn initiative(&self) -> Option<i32> {
        self.initiative
    }

    /// What always holds for it.
    pub fn traits(&self) -> &[Trait] {
        &self.traits
    }

    /// Its spell slots of each level, from 1.
    pub fn slots(&self) -> &[u32] {
        &self.slots
    }

    /// What its source has, and it does not.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.left_out
    }

    /// Whether it asks for any of the tabletop's rules by itself.
    pub(crate) fn is_tabletop(&self) -> bool {
        let lists = [&self.resist, &self.immune, &self.vulnerable];
        self.initiative.is_some()
            || self.death_saves
            || self.tactics
            || !self.traits.is_empty()
            || lists.iter().any(|list| !list.is_empty())
    }
}
