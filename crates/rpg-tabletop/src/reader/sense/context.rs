//! What one entry needs to know of the rest of its block.

use crate::reader::text::layout::{Entry, Printed};
use crate::reader::text::terms::{SIZES, number};
use crate::reader::text::words::{Word, words};

pub(crate) struct Context {
    /// The name of each action, and its stems.
    actions: Vec<(String, Vec<String>)>,
    /// The words by which the block may call its creature.
    own: Vec<String>,
    /// How many fit in its space.
    pub side: u32,
    pub heads: Option<u32>,
}

pub(crate) fn stems(text: &str) -> Vec<String> {
    words(text).into_iter().map(|word| word.stem).collect()
}

impl Context {
    /// `nature` is its size, and then its type.
    pub fn new(printed: &Printed, nature: &[String]) -> Self {
        let actions = printed.entries.iter().filter(|entry| entry.is_action());
        // A block that was renamed may still have its old name in its multiattack.
        let multiattack =
            actions.clone().find(|entry| entry.is_multiattack()).map_or("", |entry| &entry.text);
        let subject = multiattack
            .strip_prefix("The ")
            .and_then(|rest| rest.split_once(" makes "))
            .map(|(subject, _)| subject);
        let subject = subject.filter(|subject| subject.split(' ').count() <= 3).unwrap_or("");
        let kinds = nature.iter().skip(1).take(1);
        let mut own = [stems(&printed.name), stems(subject), kinds.cloned().collect()].concat();
        own.retain(|word| !["of", "and", "target", "creature", "it"].contains(&word.as_str()));
        own.truncate(16);
        let size = nature.first().and_then(|size| SIZES.iter().position(|each| each == size));
        Self {
            actions: actions.map(|entry| (entry.name.clone(), stems(&entry.name))).collect(),
            own,
            heads: printed.entries.iter().find_map(heads),
            side: size.map_or(1, |size| size.max(2) as u32 - 1),
        }
    }

    /// The action that some words name: in full, or by its last words, as "fist" does a Rotting Fist.
    pub fn action(&self, name: &[String]) -> Option<&str> {
        let find = |fits: &dyn Fn(&[String]) -> bool| self.actions.iter().find(|(_, stems)| fits(stems));
        let found = find(&|stems| stems == name)
            .or_else(|| find(&|stems| stems.ends_with(name) || stems.starts_with(name)))
            .or_else(|| find(&|stems| stems.concat().ends_with(&name.concat())));
        found.map(|(name, _)| name.as_str())
    }

    pub fn words(&self, text: &str) -> Vec<Word> {
        let mut words = words(text);
        for word in &mut words {
            // A warhorse is "the horse".
            word.is_own = self
                .own
                .iter()
                .any(|own| *own == word.stem || word.stem.len() > 3 && own.ends_with(&word.stem));
        }
        words
    }
}

/// "The hydra has five heads."
fn heads(entry: &Entry) -> Option<u32> {
    let (before, _) = entry.text.split_once(" heads.")?;
    number(&mut &words(before.rsplit_once(" has ")?.1)[..]).ok().map(i32::unsigned_abs)
}
