//! Choosing one of a room's items or monsters by what a player types.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use crate::text::{bare, fold};

/// Which item or monster a command means, among those in the room now.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pick {
    /// The only one; in a battle, the opponent.
    Only,
    /// The one at this place in the room's list, counting from 1. Written `#2`.
    Nth(usize),
    /// A name, some words of it or a monster's kind, in any letter case. Where several fit, a number after it picks
    /// one: `goblin 2`.
    Name(String),
}

impl Pick {
    pub(crate) fn from_folded(text: &str) -> Self {
        match text.strip_prefix('#').and_then(number) {
            _ if text.is_empty() => Self::Only,
            Some(position) => Self::Nth(position),
            None => Self::Name(text.into()),
        }
    }
}

fn number(text: &str) -> Option<usize> {
    // Through `u32`, so that a line means the same on every platform.
    text.bytes()
        .all(|byte| byte.is_ascii_digit())
        .then(|| text.parse::<u32>().ok())
        .flatten()
        .map(|n| n as usize)
}

fn numbered(text: &str) -> Option<(&str, usize)> {
    let (name, nth) = text.rsplit_once(' ')?;
    Some((name, number(nth)?))
}

/// What a room's items or monsters answer to.
pub(crate) struct Names {
    names: Vec<String>,
    kinds: Vec<String>,
}

impl Names {
    pub(crate) fn new<'a>(names: impl Iterator<Item = &'a str>, kinds: impl Iterator<Item = String>) -> Self {
        Self { names: names.map(fold).collect(), kinds: kinds.collect() }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// The positions, from 0, of all that folded text could mean. Exact readings come before loose ones.
    pub(crate) fn matching(&self, text: &str) -> Vec<usize> {
        let nth = |found: Vec<usize>, nth: usize| nth.checked_sub(1).and_then(|at| found.get(at).copied());
        let repeated =
            numbered(text).and_then(|(name, n)| nth(Some(self.exact(name)).filter(|all| all.len() > 1)?, n));
        if let Some(at) = repeated {
            return alloc::vec![at];
        }
        let exact = self.exact(text);
        if !exact.is_empty() {
            return exact;
        }
        let by_number = match (number(text), numbered(text)) {
            (Some(n), _) => nth((0..self.names.len()).collect(), n),
            (_, Some((name, n))) => nth(self.exact(name), n).or_else(|| nth(self.loose(name), n)),
            _ => None,
        };
        by_number.map_or_else(|| self.loose(text), |at| alloc::vec![at])
    }

    fn exact(&self, text: &str) -> Vec<usize> {
        (0..self.names.len()).filter(|&at| self.names[at] == text).collect()
    }

    fn loose(&self, text: &str) -> Vec<usize> {
        let text = bare(text);
        let words = alloc::format!(" {text} ");
        let fits = |at: usize| {
            alloc::format!(" {} ", self.names[at]).contains(&words)
                || self.kinds.get(at).is_some_and(|kind| crate::text::same_kind(kind, text))
        };
        (0..self.names.len()).filter(|&at| fits(at)).collect()
    }

    /// For each, the plainest pick that means it and nothing else.
    pub(crate) fn picks(&self) -> Vec<Pick> {
        let mut totals = BTreeMap::<&str, usize>::new();
        let mut count = |name| *totals.entry(name).and_modify(|total| *total += 1).or_insert(1);
        let nths: Vec<usize> = self.iter().map(&mut count).collect();
        let pick = |(at, name): (usize, &str)| {
            let shadowed =
                numbered(name).is_some_and(|(stem, _)| totals.get(stem).is_some_and(|&total| total > 1));
            match Pick::from_folded(name) {
                _ if totals[name] > 1 => Pick::Name(alloc::format!("{name} {}", nths[at])),
                Pick::Name(name) if !shadowed && name != "all" => Pick::Name(name),
                _ => Pick::Nth(at + 1),
            }
        };
        self.iter().enumerate().map(pick).collect()
    }
}
