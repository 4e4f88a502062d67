//! An entry in a list of monsters: a kind, and how this one differs from it.

use alloc::string::String;

use super::doubts::Doubts;
use super::fighters::{ANY_STATS, PICKS};
use super::kinds::Kinds;
use crate::file::notation::{FLAG, NAME, Notation, PROSE, plain, quoted};
use crate::file::{Keys, Reader, Record, Table, Value};
use crate::limits::MOST_COUNT;
use crate::monster::{Foe, Stats, Targeting};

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
    picks: Option<Targeting>,
    ability: bool,
    count: u32,
}

const COUNT: Notation<u32> =
    Notation { read: |reader, value, what| reader.number(value, what, 1..=MOST_COUNT), write: plain };

impl Record for Variation {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        keys.by_hand("kind");
        keys.field("name", NAME, &mut self.name);
        keys.field("proper", FLAG, &mut self.proper);
        keys.field("description", PROSE, &mut self.description);
        self.stats.keys(keys);
        keys.field("picks", PICKS, &mut self.picks);
        keys.field("ability", FLAG, &mut self.ability);
        keys.field("count", COUNT, &mut self.count);
        keys.by_hand("drops");
    }
}

impl Variation {
    fn none(stats: Stats) -> Self {
        Self { name: None, proper: None, description: None, stats, picks: None, ability: true, count: 1 }
    }

    fn apply(self, foe: Foe) -> Foe {
        let foe = self.name.into_iter().fold(foe, Foe::with_name);
        let foe = self.proper.into_iter().fold(foe, Foe::with_proper_name);
        let foe = self.description.into_iter().fold(foe, Foe::with_description);
        let foe = self.picks.into_iter().fold(foe, Foe::with_picks);
        if self.ability { foe } else { foe.without_ability() }
    }
}

impl<'a> Reader<'a> {
    pub(crate) fn foe_entry<'t>(
        &mut self,
        value: &'t Value<'a>,
        kinds: &Kinds<'_>,
        doubts: &mut Doubts,
    ) -> FoeEntry<'t, 'a> {
        let values = self.short_or_long(&mut Variation::none(ANY_STATS), value, "a monster");
        let (foe, definition) = values.get("kind").and_then(|kind| self.foe(kind, kinds)).unzip();
        let mut variation = Variation::none(foe.as_ref().map_or(ANY_STATS, |foe| *foe.stats()));
        self.fill(&mut variation, &values);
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
        picks: Some(foe.picks()).filter(|&picks| picks != kind.map(|kind| kind.picks).unwrap_or_default()),
        ability: foe.fight_key().uses_ability,
        count,
    };
    let mut table = Table::of(variation, Variation::none(own.default_stats()));
    table.put("kind", Some(quoted(foe.kind())));
    table
}
