//! Telling the things in a list apart.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::pick::Pick;
use super::spelling::canonical;
use crate::text::fold;

/// What to show for an item, a monster or a move: its name, and a number if the name alone would not pick it.
///
/// No two in a list have the same label, and each, typed after a verb, picks its own thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label<'a> {
    name: &'a str,
    number: Option<usize>,
}

#[derive(Default)]
struct Namesakes {
    count: usize,
    last_number: usize,
}

impl<'a> Label<'a> {
    /// The number after the name, if it needs one.
    pub fn number(self) -> Option<usize> {
        self.number
    }

    pub(crate) fn name(self) -> &'a str {
        self.name
    }

    /// As an event tells it. With a number it goes without "the".
    pub(crate) fn told(self, plain: crate::monster::Name) -> crate::monster::Name {
        if self.number.is_some() { crate::monster::Name::proper(format!("{self}")) } else { plain }
    }

    pub(crate) fn unnumbered(name: &'a str) -> Self {
        Self { name, number: None }
    }

    /// Names that repeat are numbered from 1, passing over any number that would give the name of something else.
    pub(crate) fn each(names: impl Iterator<Item = &'a str>) -> Vec<Self> {
        let (names, keys): (Vec<_>, Vec<String>) = names.map(|name| (name, canonical(&fold(name)))).unzip();
        let mut by_name = HashMap::<&str, Namesakes, FixedState>::default();
        keys.iter().for_each(|key| by_name.entry(key).or_default().count += 1);
        let mut labels = Vec::with_capacity(names.len());
        for (name, key) in names.into_iter().zip(&keys) {
            let Namesakes { count, last_number } = by_name[key.as_str()];
            let needs_number = count > 1 || key == "all" || Pick::is_place(key);
            let is_free = |number: &usize| !by_name.contains_key(format!("{key} {number}").trim_start());
            let number = needs_number.then(|| (last_number + 1..).find(is_free)).flatten();
            if let Some(number) = number {
                by_name.entry(key).or_default().last_number = number;
            }
            labels.push(Self { name, number });
        }
        labels
    }
}

/// `Goblin 2`.
impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number {
            Some(number) => f.pad(&format!("{} {number}", self.name)),
            None => f.pad(self.name),
        }
    }
}
