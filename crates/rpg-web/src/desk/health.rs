//! Writing a monster's health into the text of its file, and changing nothing else there.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rpg_core::monster::Foe;
use rpg_core::outline::{MonsterEntry, Node, Outline};

use crate::made::Made;

/// Where a health is written, or could be.
pub struct Place {
    /// What gives way to it, in bytes.
    pub span: Range<usize>,
    before: String,
    after: &'static str,
}

impl Place {
    /// In a kind, or in an entry of `foes` or a room's `monsters`.
    fn of(text: &str, monster: &Node) -> Self {
        if let Some(health) = monster.get("health") {
            return Self { span: health.span(), before: String::new(), after: "" };
        }
        let Some(Range { start, end }) = monster.origin().map(Node::span) else {
            let before = format!("{{ kind = {}, health = ", &text[monster.span()]);
            return Self { span: monster.span(), before, after: " }" };
        };
        let (at, before) = if text[monster.span()].starts_with('{') {
            (end, ", health = ".into())
        } else {
            let line = text[..start].rsplit('\n').next().unwrap_or_default();
            let indent = &line[..line.len() - line.trim_start().len()];
            (end + text[end..].lines().next().unwrap_or_default().len(), format!("\n{indent}health = "))
        };
        Self { span: at..at, before, after: "" }
    }

    pub fn holding(&self, health: u32) -> String {
        format!("{}{health}{}", self.before, self.after)
    }
}

/// The places to write so that the text of `before` gives `after`. A kind is changed rather than its entries, unless
/// another monster would change with it.
pub fn places_to_write(text: &str, before: &Made, after: &Made, health: u32) -> Vec<Place> {
    let Some(outline) = Outline::read(text) else { return Vec::new() };
    let has_it = |foe: &Foe| foe.stats().health() == health;
    let entries = outline.monsters().into_iter().flat_map(|entry| std::iter::repeat_n(entry, entry.count));
    let (mut changed, mut kinds_to_keep) = (Vec::new(), BTreeSet::new());
    for (entry, (old, new)) in entries.zip(before.foes().into_iter().zip(after.foes())) {
        if !has_it(new) {
            kinds_to_keep.extend(kind_with_its_health(entry).map(Node::spelling));
        } else if !has_it(old) {
            changed.push(entry);
        }
    }
    let owners = changed.into_iter().map(|entry| {
        kind_with_its_health(entry)
            .filter(|kind| !kinds_to_keep.contains(kind.spelling()) && !outline.has_member_of(kind))
            .unwrap_or(entry.entry)
    });
    let owners: BTreeMap<_, _> = owners.map(|owner| (owner.span().start, owner)).collect();
    owners.into_values().map(|owner| Place::of(text, owner)).collect()
}

fn kind_with_its_health(monster: MonsterEntry<'_>) -> Option<&Node> {
    monster.kind.filter(|kind| monster.entry.get("health").is_none() && kind.get("health").is_some())
}
