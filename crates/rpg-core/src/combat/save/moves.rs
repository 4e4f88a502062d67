//! The stored form of a move.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::dice::{Chance, Roll};
use crate::monster::{Condition, Damage, Extras, Move, is_usual};
use crate::stored::added;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredMove {
    name: String,
    text: String,
    #[serde(deserialize_with = "Option::deserialize")]
    damage: Option<Damage>,
    times: u32,
    critical: Chance,
    drain: bool,
    poison: u32,
    stun: Chance,
    hit: Chance,
    #[serde(deserialize_with = "Option::deserialize")]
    heal: Option<Roll>,
    block: u32,
    exposed: u32,
    #[serde(deserialize_with = "Option::deserialize")]
    uses: Option<u32>,
    weight: u32,
    #[serde(deserialize_with = "Option::deserialize")]
    then: Option<String>,
    #[serde(default, deserialize_with = "added")]
    to_hit: Option<i32>,
    #[serde(default, deserialize_with = "added")]
    half_on_miss: bool,
    #[serde(default, deserialize_with = "added")]
    targets: Targets,
    #[serde(default, deserialize_with = "added")]
    combo: Option<Vec<String>>,
    #[serde(default, deserialize_with = "added")]
    ally: bool,
    #[serde(default, deserialize_with = "added")]
    revive: bool,
    /// Whether `hit` was given. Before format 4, a roll for damage never took its user's `to_hit`.
    #[serde(default, deserialize_with = "added")]
    has_hit: Option<bool>,
    #[serde(default, deserialize_with = "added", skip_serializing_if = "Option::is_none")]
    inflicts: Option<Condition>,
    #[serde(default, deserialize_with = "added", skip_serializing_if = "Option::is_none")]
    gains: Option<Condition>,
    #[serde(default, deserialize_with = "added", skip_serializing_if = "is_usual")]
    extras: Extras,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Targets {
    #[default]
    One,
    UpTo(u32),
    All,
}

/// As a save holds it.
impl Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredMove::new(self).serialize(serializer)
    }
}

/// It is checked with whatever it is given to.
impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredMove::deserialize(deserializer).map(|stored| stored.restore(false))
    }
}

impl StoredMove {
    pub(crate) fn new(stored: &Move) -> Self {
        Self {
            name: stored.name.clone(),
            text: stored.text.clone(),
            damage: stored.damage,
            times: stored.times,
            critical: stored.critical,
            drain: stored.drain,
            poison: stored.poison,
            stun: stored.stun,
            hit: stored.hit.unwrap_or(Chance::percent(100)),
            has_hit: Some(stored.hit.is_some()),
            heal: stored.heal,
            block: stored.block,
            exposed: stored.exposed,
            uses: stored.uses,
            weight: stored.weight.unwrap_or(1),
            then: stored.then.clone(),
            to_hit: stored.to_hit,
            half_on_miss: stored.half_on_miss,
            targets: match stored.targets {
                1 => Targets::One,
                Move::ALL => Targets::All,
                most => Targets::UpTo(most),
            },
            combo: stored.combo.clone(),
            ally: stored.ally,
            revive: stored.revive,
            inflicts: stored.inflicts.clone(),
            gains: stored.gains.clone(),
            extras: stored.extras.clone(),
        }
    }

    /// It is checked, and linked, with whatever it is given to.
    pub(crate) fn restore(self, user_rolls_to_hit: bool) -> Move {
        let never_missed =
            user_rolls_to_hit && self.to_hit.is_none() && matches!(self.damage, Some(Damage::Roll(_)));
        let has_hit = self.has_hit.unwrap_or(never_missed) || self.hit.foregone() != Some(true);
        Move {
            name: self.name,
            text: self.text,
            damage: self.damage,
            times: self.times,
            critical: self.critical,
            drain: self.drain,
            poison: self.poison,
            stun: self.stun,
            hit: has_hit.then_some(self.hit),
            heal: self.heal.filter(|heal| heal.most() > 0),
            block: self.block,
            exposed: self.exposed,
            uses: self.uses,
            weight: Some(self.weight).filter(|&weight| weight != 1),
            then: self.then,
            to_hit: self.to_hit,
            half_on_miss: self.half_on_miss,
            targets: match self.targets {
                Targets::One => 1,
                Targets::UpTo(most) => most,
                Targets::All => Move::ALL,
            },
            combo: self.combo,
            ally: self.ally,
            revive: self.revive,
            inflicts: self.inflicts,
            gains: self.gains,
            extras: self.extras,
            parts: Default::default(),
        }
    }
}
