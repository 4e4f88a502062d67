//! Writing a monster's health into the text of its file, and changing nothing else there.
//!
//! Only TOML's syntax is read here. What a file means is always asked of the core, so the two cannot disagree.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rpg_core::monster::Foe;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::made::Made;

/// Where a health is written, or could be.
#[derive(Clone)]
pub struct Place {
    /// What gives way to it, in bytes.
    pub span: Range<usize>,
    before: String,
    after: &'static str,
}

impl Place {
    /// In a kind, or in an entry of `foes` or a room's `monsters`.
    fn of(text: &str, monster: &Spanned<DeValue>) -> Option<Self> {
        let Some(table) = monster.get_ref().as_table() else {
            let before = format!("{{ kind = {}, health = ", &text[monster.span()]);
            return Some(Self { span: monster.span(), before, after: " }" });
        };
        if let Some(health) = table.get("health") {
            return Some(Self { span: health.span(), before: String::new(), after: "" });
        }
        let (key, kind) = table.get_key_value("kind")?;
        let (at, before) = if text[monster.span()].starts_with('{') {
            (kind.span().end, ", health = ".into())
        } else {
            let indent = text[..key.span().start].rsplit('\n').next()?;
            let rest_of_line = text[kind.span().end..].lines().next().unwrap_or_default();
            (kind.span().end + rest_of_line.len(), format!("\n{indent}health = "))
        };
        Some(Self { span: at..at, before, after: "" })
    }

    pub fn holding(&self, health: u32) -> String {
        format!("{}{health}{}", self.before, self.after)
    }
}

/// The places to write so that the text of `before` gives `after`. A kind is changed rather than its entries, unless
/// another monster would change with it. `None` if the file has no room to grow.
pub fn places_to_write(text: &str, before: &Made, after: &Made, health: u32) -> Option<Vec<Place>> {
    let has_it = |foe: &Foe| foe.stats().health() == health;
    let tuned: Vec<_> = after.foes().into_iter().map(has_it).collect();
    let mut pending: Vec<_> =
        before.foes().iter().zip(&tuned).map(|(foe, &tuned)| tuned && !has_it(foe)).collect();
    let mut chosen = Vec::new();
    for places in kinds_and_entries(text)? {
        let sources = sources(text, before, &places)?;
        let of_others: BTreeSet<_> =
            sources.iter().zip(&tuned).filter_map(|(&source, tuned)| source.filter(|_| !tuned)).collect();
        let mut needed = BTreeSet::new();
        for (source, is_pending) in sources.iter().zip(&mut pending) {
            if let Some(source) = source.filter(|source| *is_pending && !of_others.contains(source)) {
                needed.insert(source);
                *is_pending = false;
            }
        }
        chosen.extend(needed.into_iter().map(|source| places[source].clone()));
    }
    Some(chosen)
}

/// Each in the order of the text.
fn kinds_and_entries(text: &str) -> Option<[Vec<Place>; 2]> {
    let root = DeTable::parse(text).ok()?.into_inner();
    let members = |key: &str| {
        root.get(key).and_then(|table| table.get_ref().as_table()).into_iter().flat_map(DeTable::values)
    };
    let lists = members("rooms").filter_map(|room| room.get_ref().get("monsters")).chain(root.get("foes"));
    let entries = lists.filter_map(|list| list.get_ref().as_array());
    Some([members("monsters").collect(), entries.flatten().collect()].map(|monsters: Vec<_>| {
        let mut places: Vec<_> = monsters.into_iter().filter_map(|each| Place::of(text, each)).collect();
        places.sort_by_key(|place| place.span.start);
        places
    }))
}

/// Which of these places each monster would take its health from: an unused number is written in each, and read back.
fn sources(text: &str, made: &Made, places: &[Place]) -> Option<Vec<Option<usize>>> {
    let used: BTreeSet<_> = made.foes().iter().map(|foe| foe.stats().health()).collect();
    let unused = (1..).filter(|health| !used.contains(health));
    let numbers: BTreeMap<u32, usize> = unused.zip(0..places.len()).collect();
    let (mut numbered, mut copied) = (String::new(), 0);
    for (place, &number) in places.iter().zip(numbers.keys()) {
        numbered.extend([&text[copied..place.span.start], &place.holding(number)]);
        copied = place.span.end;
    }
    let numbered = made.kind().parse(&(numbered + &text[copied..])).ok()?;
    Some(numbered.foes().iter().map(|foe| numbers.get(&foe.stats().health()).copied()).collect())
}
