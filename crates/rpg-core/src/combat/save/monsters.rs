//! The stored forms of monsters. A key with a default was added by format 2 or, if it says so, later.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::fighters::StoredTraits;
use super::moves::StoredMove;
use crate::Fault;
use crate::dice::{Chance, Roll};
use crate::monster::{Bestiary, DataMonster, DataMonsterBuilder, Foe, Move, Profile, Targeting, is_usual};
use crate::stored::added;
use crate::text::Quoted;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredFoe {
    kind: String,
    /// So that a user's own "Troll" is not quietly loaded as ours.
    standard: bool,
    /// For a data monster, its place in the setup's `kinds`.
    #[serde(default)]
    definition: Option<usize>,
    name: String,
    #[serde(default)]
    proper: bool,
    description: String,
    health: u32,
    attack: Roll,
    defense: u32,
    ability: bool,
    #[serde(default, deserialize_with = "added")]
    traits: StoredTraits,
    #[serde(default, deserialize_with = "added")]
    picks: Targeting,
    /// If it is not its monster's own.
    #[serde(default, deserialize_with = "added", skip_serializing_if = "is_usual")]
    profile: Option<Profile>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredKind {
    kind: String,
    name: String,
    proper: bool,
    description: String,
    health: u32,
    attack: Roll,
    defense: u32,
    dodge: Chance,
    regenerate: u32,
    moves: Vec<StoredMove>,
    #[serde(default, deserialize_with = "added")]
    traits: StoredTraits,
    #[serde(default, deserialize_with = "added")]
    picks: Targeting,
    #[serde(default, deserialize_with = "added", skip_serializing_if = "is_usual")]
    profile: Profile,
}

/// Stores foes, and each different data monster among them once.
#[derive(Default)]
pub(crate) struct FoeWriter<'a> {
    pub kinds: Vec<StoredKind>,
    places: HashMap<&'a DataMonster, usize, FixedState>,
    /// The same by address, which saves hashing a long definition for each of its monsters.
    by_address: HashMap<usize, usize, FixedState>,
}

impl<'a> FoeWriter<'a> {
    pub(crate) fn store(&mut self, foe: &'a Foe) -> StoredFoe {
        StoredFoe {
            kind: foe.kind(),
            standard: foe.data().is_none() && foe.is_standard(),
            definition: foe.data().map(|data| self.place(data)),
            name: foe.name().into(),
            proper: foe.has_proper_name(),
            description: foe.description().into(),
            health: foe.stats().health(),
            attack: foe.stats().attack(),
            defense: foe.stats().defense(),
            ability: foe.fight_key().uses_ability,
            traits: StoredTraits::new(foe.stats()),
            picks: foe.picks(),
            profile: foe.own_profile().cloned(),
        }
    }

    fn place(&mut self, data: &'a DataMonster) -> usize {
        *self.by_address.entry(core::ptr::from_ref(data).addr()).or_insert_with(|| {
            *self.places.entry(data).or_insert_with(|| {
                self.kinds.push(StoredKind::new(data));
                self.kinds.len() - 1
            })
        })
    }
}

/// Restores foes: from a save's own definitions, or else from the bestiary.
pub(crate) struct FoeReader<'a> {
    kinds: Vec<Foe>,
    bestiary: &'a Bestiary,
}

impl<'a> FoeReader<'a> {
    pub(crate) fn new<'f>(
        kinds: Vec<StoredKind>,
        foes: impl IntoIterator<Item = &'f StoredFoe>,
        bestiary: &'a Bestiary,
    ) -> Result<Self, Fault> {
        let rolling_to_hit = BTreeSet::from_iter(
            foes.into_iter().filter(|foe| foe.traits.to_hit.is_some()).filter_map(|foe| foe.definition),
        );
        let restore = |(place, kind): (usize, StoredKind)| kind.restore(rolling_to_hit.contains(&place));
        Ok(Self { kinds: kinds.into_iter().enumerate().map(restore).collect::<Result<_, _>>()?, bestiary })
    }

    pub(crate) fn restore(&self, stored: StoredFoe) -> Result<Foe, Fault> {
        let foe = self.monster(&stored).map_err(|why| Fault::error(None, why))?;
        let foe =
            foe.with_name(stored.name).with_proper_name(stored.proper).with_description(stored.description);
        let stats = stored.traits.restore(stored.health, stored.attack, stored.defense);
        let foe = foe.with_stats(stats).with_picks(stored.picks);
        let foe = stored.profile.into_iter().fold(foe, Foe::with_profile);
        Ok(if stored.ability { foe } else { foe.without_ability() })
    }

    fn monster(&self, stored: &StoredFoe) -> Result<Foe, String> {
        let kind = Quoted(&stored.kind);
        if let Some(place) = stored.definition {
            let own = self.kinds.get(place).filter(|own| own.monster().kind() == stored.kind).cloned();
            return own.ok_or_else(|| {
                alloc::format!("the `definition` of a {kind} is not one of the save's `kinds`")
            });
        }
        let foe = self.bestiary.foe(&stored.kind).map_err(|error| alloc::format!("{error}"))?;
        if foe.is_standard() != stored.standard {
            let which = if stored.standard { "the standard one" } else { "its game's own" };
            return Err(alloc::format!("the save's {kind} is {which}, and the bestiary has another"));
        }
        Ok(foe)
    }
}

impl StoredKind {
    fn new(data: &DataMonster) -> Self {
        let written = &data.written;
        Self {
            kind: written.kind.clone(),
            name: written.name.clone(),
            proper: written.proper,
            description: written.description.clone(),
            health: written.stats.health(),
            attack: written.stats.attack(),
            defense: written.stats.defense(),
            dodge: written.dodge,
            regenerate: written.regenerate,
            moves: written.moves.iter().map(StoredMove::new).collect(),
            traits: StoredTraits::new(&written.stats),
            picks: written.picks,
            profile: written.profile.clone(),
        }
    }

    fn restore(self, rolls_to_hit: bool) -> Result<Foe, Fault> {
        let Self { kind, name, proper, description, dodge, regenerate, picks, profile, .. } = self;
        let moves = self.moves.into_iter().map(|each| each.restore(rolls_to_hit));
        let moves = moves.map(|each| Move { weight: each.weight.or(Some(1)), ..each }).collect();
        let plain = DataMonster::builder(&kind, self.traits.restore(self.health, self.attack, self.defense));
        let built = DataMonsterBuilder {
            name,
            proper,
            description,
            dodge,
            regenerate,
            picks,
            moves,
            profile,
            ..plain
        }
        .build();
        built
            .map(Foe::new)
            .map_err(|error| Fault::error(None, format_args!("the kind {}: {error}", Quoted(&kind))))
    }
}
