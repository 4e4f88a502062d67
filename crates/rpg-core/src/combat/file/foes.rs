//! An entry in a list of monsters: a kind, and how this one differs from it.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::doubts::Doubts;
use super::kinds::{Kinds, MOVES};
use super::profile::{ANY_STATS, PICKS, SAVES, changed_saves, stats_keys};
use super::sources::{Origin, source_keys};
use crate::dice::Chance;
use crate::file::notation::{CHANCE, FLAG, NAME, Notation, PROSE, STAT, plain, quoted};
use crate::file::{Keys, Reader, Record, Table, Value};
use crate::limits::MOST_COUNT;
use crate::monster::{DataMonster, DataMonsterBuilder, Foe, Move, Profile, Stats, Targeting};

pub(crate) struct FoeEntry<'t, 'a> {
    /// `None` if it is faulty, which has been reported.
    pub foe: Option<Foe>,
    pub count: u32,
    pub drops: Option<&'t Value<'a>>,
}

/// `None` is for what the kind says.
struct Variation {
    name: Option<String>,
    proper: Option<bool>,
    description: Option<String>,
    stats: Stats,
    profile: Profile,
    picks: Option<Targeting>,
    ability: bool,
    count: u32,
    behaviour: Behaviour,
}

/// What makes a monster another kind. It may be written only beside a source.
#[derive(Default, PartialEq)]
struct Behaviour {
    dodge: Option<Chance>,
    regenerate: Option<u32>,
    moves: Option<Vec<Move>>,
}

const COUNT: Notation<u32> =
    Notation { read: |reader, value, what| reader.number(value, what, 1..=MOST_COUNT), write: plain };

impl Record for Variation {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        keys.by_hand("kind");
        source_keys(keys);
        keys.field("name", NAME, &mut self.name);
        keys.field("proper", FLAG, &mut self.proper);
        keys.field("description", PROSE, &mut self.description);
        stats_keys(&mut self.stats, &mut self.profile, keys);
        keys.field("picks", PICKS, &mut self.picks);
        keys.field("ability", FLAG, &mut self.ability);
        keys.field("count", COUNT, &mut self.count);
        self.profile.keys(keys);
        keys.field("dodge", CHANCE, &mut self.behaviour.dodge);
        keys.field("regenerate", STAT, &mut self.behaviour.regenerate);
        keys.field("moves", MOVES, &mut self.behaviour.moves);
        keys.by_hand("drops");
    }
}

impl Variation {
    fn none(stats: Stats, profile: Profile) -> Self {
        let (name, proper, description, picks, behaviour) = Default::default();
        Self { name, proper, description, stats, profile, picks, ability: true, count: 1, behaviour }
    }

    /// `None` if it behaves as its source does.
    fn new_kind(&mut self, source: &DataMonster) -> Option<DataMonsterBuilder> {
        let Behaviour { dodge, regenerate, moves } =
            Some(core::mem::take(&mut self.behaviour)).filter(|given| *given != Behaviour::default())?;
        let mut kind = source.to_builder();
        kind.dodge = dodge.unwrap_or(kind.dodge);
        kind.regenerate = regenerate.unwrap_or(kind.regenerate);
        kind.moves = moves.unwrap_or(kind.moves);
        // Its moves may spend from its pools.
        kind.profile.pools = self.profile.pools.clone();
        kind.profile.traits = self.profile.traits.clone();
        Some(kind)
    }

    fn apply(self, foe: Foe) -> Foe {
        let foe = self.name.into_iter().fold(foe, Foe::with_name);
        let foe = self.proper.into_iter().fold(foe, Foe::with_proper_name);
        let foe = self.description.into_iter().fold(foe, Foe::with_description);
        let foe = self.picks.into_iter().fold(foe, Foe::with_picks);
        let foe = if self.profile == *foe.profile() { foe } else { foe.with_profile(self.profile) };
        if self.ability { foe } else { foe.without_ability() }
    }
}

impl<'a> Reader<'a> {
    pub(crate) fn foe_entry<'t>(
        &mut self,
        value: &'t Value<'a>,
        kinds: &mut Kinds<'_>,
        doubts: &mut Doubts,
    ) -> FoeEntry<'t, 'a> {
        let (mut variation, mark) = (Variation::none(ANY_STATS, Profile::default()), self.mark());
        let values = self.unread(&mut variation, value, "a monster");
        let (mut foe, mut definition, mut source) = (None, None, None);
        match self.origin(&values, &mut kinds.sources) {
            Origin::Written => {
                self.refuse(value, "a monster needs `kind`, or else `srd`, `block` or `class`")
            }
            Origin::Kind(kind) => {
                (foe, definition) = self.foe(kind, kinds).unzip();
                for key in ["dodge", "regenerate", "moves"] {
                    let why = || {
                        format!("`{key}` cannot differ within a kind; write it under a [monsters.…] table")
                    };
                    values.get(key).inspect(|value| self.refuse(value, why()));
                }
            }
            Origin::Sourcebook(fighter) => source = fighter,
        }
        if let Some(foe) = &foe {
            variation = Variation::none(*foe.stats(), foe.profile().clone());
        } else if let Some(DataMonster { written, .. }) = &source {
            variation = Variation::none(written.stats, written.profile.clone());
        }
        self.fill(&mut variation, &values);

        let new_kind = source.as_ref().and_then(|source| variation.new_kind(source));
        let written = new_kind.as_ref().or(source.as_ref().map(|source| &source.written));
        let moves = written.map(|kind| &kind.moves[..]).or(foe.as_ref().map(|foe| foe.monster().moves()));
        if !self.check_profile(&variation.profile, moves.unwrap_or_default(), (&values, value), mark) {
            (variation.profile, source) = (Profile::default(), None);
        }
        if let Some(source) = source {
            let kind = self.check(value, new_kind.map_or(Ok(source), DataMonsterBuilder::build));
            foe = kind.and_then(|kind| self.check(value, kinds.adopt(kind)));
        }

        let (stats, count) = (variation.stats, variation.count);
        let foe = foe.and_then(|foe| {
            // Foes that are left as they are share their memory. An equal attack may be spelt another way.
            let is_changed = values.get("attack").is_some() || stats != *foe.stats();
            let foe = variation.apply(if is_changed { foe.with_stats(stats) } else { foe });
            // The defaults of a user's monster have been through no check yet.
            if foe.data().is_none() {
                self.check(value, foe.check())?;
            }
            doubts.foe(&foe, value, definition.flatten());
            Some(foe)
        });
        FoeEntry { foe, count, drops: values.get("drops") }
    }
}

pub(crate) fn write_foe(foe: &Foe, count: u32) -> Table {
    let (own, kind) = (foe.monster(), foe.data().map(|data| &data.written));
    let description = kind.map_or("", |kind| &kind.description);
    let variation = Variation {
        name: (foe.name() != own.name()).then(|| foe.name().into()),
        proper: Some(foe.has_proper_name()).filter(|&proper| proper != kind.is_some_and(|kind| kind.proper)),
        description: (foe.description() != description).then(|| foe.description().into()),
        stats: *foe.stats(),
        profile: foe.profile().clone(),
        behaviour: Behaviour::default(),
        picks: Some(foe.picks()).filter(|&picks| picks != kind.map(|kind| kind.picks).unwrap_or_default()),
        ability: foe.fight_key().uses_ability,
        count,
    };
    let usual = own.profile().cloned().unwrap_or_default();
    let saves = Some(changed_saves(foe.profile(), &usual)).filter(|saves| *saves != [None; 6]);
    let mut table = Table::of(variation, Variation::none(own.default_stats(), usual));
    table.put("saves", saves.map(SAVES.write));
    table.put("kind", Some(quoted(foe.kind())));
    table
}
