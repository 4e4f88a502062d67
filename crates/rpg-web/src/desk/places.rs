//! Writing a monster's health or count into the text of its file, and changing nothing else there.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rpg_core::outline::{MonsterEntry, Node, Outline};

/// Where a number is written, or could be.
pub struct Place {
    /// What gives way to it, in bytes.
    pub span: Range<usize>,
    before: String,
    after: &'static str,
}

impl Place {
    /// In a kind, or in an entry of `foes` or a room's `monsters`.
    pub fn of(text: &str, monster: &Node, key: &str) -> Self {
        if let Some(number) = monster.get(key) {
            return Self { span: number.span(), before: String::new(), after: "" };
        }
        let Some(Range { start, end }) = monster.origin().map(Node::span) else {
            let before = format!("{{ kind = {}, {key} = ", &text[monster.span()]);
            return Self { span: monster.span(), before, after: " }" };
        };
        let (at, before) = if text[monster.span()].starts_with('{') {
            (end, format!(", {key} = "))
        } else {
            let line = text[..start].rsplit('\n').next().unwrap_or_default();
            let indent = &line[..line.len() - line.trim_start().len()];
            (end + text[end..].lines().next().unwrap_or_default().len(), format!("\n{indent}{key} = "))
        };
        Self { span: at..at, before, after: "" }
    }

    pub fn holding(&self, number: u32) -> String {
        format!("{}{number}{}", self.before, self.after)
    }
}

/// The places to write a health, given whether each monster has it before and after. A kind is changed rather than its entries, unless
/// another monster would change with it.
pub fn places_of_health(text: &str, outline: &Outline, has_it: &[(bool, bool)]) -> Vec<Place> {
    let entries = outline.monsters().into_iter().flat_map(|entry| std::iter::repeat_n(entry, entry.count));
    let (mut changed, mut kinds_to_keep) = (Vec::new(), BTreeSet::new());
    for (entry, &(before, after)) in entries.zip(has_it) {
        if !after {
            kinds_to_keep.extend(kind_with_its_health(entry).map(Node::spelling));
        } else if !before {
            changed.push(entry);
        }
    }
    let owners = changed.into_iter().map(|entry| {
        kind_with_its_health(entry)
            .filter(|kind| !kinds_to_keep.contains(kind.spelling()) && !outline.has_member_of(kind))
            .unwrap_or(entry.entry)
    });
    let owners: BTreeMap<_, _> = owners.map(|owner| (owner.span().start, owner)).collect();
    owners.into_values().map(|owner| Place::of(text, owner, "health")).collect()
}

fn kind_with_its_health(monster: MonsterEntry<'_>) -> Option<&Node> {
    monster.kind.filter(|kind| monster.entry.get("health").is_none() && kind.get("health").is_some())
}
