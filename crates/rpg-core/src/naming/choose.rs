//! What a command's picks mean in a list, and the picks that offer each thing in one. Every game goes by this.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::borrow::Borrow;

use super::names::{Match, Names};
use super::pick::Pick;
use super::spelling::Nearness;
use crate::text::{Quoted, did_you_mean, fold};

/// The places where a line is tried for the end of a name that it does not spell exactly. Each costs a search.
const MOST_SPLITS: usize = 4;

/// A pick that nothing in a list fits.
pub(crate) struct Missing {
    /// What was asked for.
    pub name: String,
    /// The name that was probably meant.
    pub nearest: Option<String>,
}

impl Pick {
    /// The places of all that it could mean among so many things: at least one, if there are any. Their `names` are
    /// asked for only if it has a name.
    pub(crate) fn places<N: Borrow<Names>>(
        &self,
        count: usize,
        names: impl FnOnce() -> N,
    ) -> Result<Vec<usize>, Missing> {
        match self {
            Self::Only => Ok((0..count).collect()),
            Self::Nth(position) if (1..=count).contains(position) => Ok([position - 1].into()),
            Self::Nth(position) => Err(Missing { name: format!("#{position}"), nearest: None }),
            Self::Name(name) => {
                let names = names();
                let nearest = || did_you_mean(name, names.borrow().names()).map(Into::into);
                let places = names.borrow().matching(&fold(name)).map(|found| found.places);
                places.ok_or_else(|| Missing { name: name.clone(), nearest: nearest() })
            }
        }
    }

    /// A line is split at its first "on", which may really be a part of the name of one of the `moves`:
    /// `use frog on a stick on troll`.
    pub(crate) fn regroup(what: Self, on: Self, moves: impl FnOnce() -> Names) -> (Self, Self) {
        let is_by_place = matches!(what, Self::Nth(_));
        if on == Self::Only || (is_by_place && matches!(on, Self::Nth(_))) {
            return (what, on);
        }
        let (words, names) = (fold(&(what.after("") + &on.after(" on"))), moves());
        let split = |end: usize| {
            let (name, rest) = words.split_at_checked(end)?;
            let target = if rest.is_empty() { rest } else { rest.strip_prefix(" on ")? };
            Some((name, target))
        };
        let exact =
            names.spellings().filter(|name| words.starts_with(name)).filter_map(|name| split(name.len()));
        let near = || {
            let ends = words.match_indices(" on ").map(|(end, _)| end).take(MOST_SPLITS).chain([words.len()]);
            ends.filter_map(split).filter(|(name, _)| has_on(name) && names.nearest(name).is_some()).last()
        };
        let longest = exact.max_by_key(|(name, _)| name.len());
        let regrouped =
            if is_by_place { longest } else { longest.or_else(near) }.filter(|(name, _)| has_on(name));
        regrouped.map_or((what, on), |(name, target)| (Self::Name(name.into()), Self::from_folded(target)))
    }
}

impl Names {
    /// For each, the plainest pick that means it and nothing else.
    pub(crate) fn picks(&self) -> impl Iterator<Item = Pick> {
        self.labels().map(|label| Pick::Name(label.into()))
    }

    /// The same for moves, whose picks must read back in a line with "on" in it.
    pub(crate) fn move_picks(&self) -> Vec<Pick> {
        // Beside a `frog on toast`, `use frog on toast` does not mean the frog.
        let stems = BTreeSet::from_iter(self.names().filter_map(before_on));
        let pick = |(label, position)| match has_on(label) || stems.contains(label) {
            true => Pick::Nth(position),
            false => Pick::Name(label.into()),
        };
        self.labels().zip(1..).map(pick).collect()
    }

    /// Whether targets must go by their places too. Beside a move called `#1 on toast`, only `use #1 on #2` is sure to
    /// mean the first move.
    pub(crate) fn need_places(&self) -> bool {
        self.names().any(|name| name.starts_with('#') && has_on(name))
    }
}

fn before_on(name: &str) -> Option<&str> {
    name.split_once(" on ").map(|(before, _)| before).or_else(|| name.strip_suffix(" on"))
}

fn has_on(name: &str) -> bool {
    name.split(' ').any(|word| word == "on")
}

/// The question that offers some lines to type.
pub(crate) fn which_one(lines: impl ExactSizeIterator<Item = impl ToString>) -> String {
    const MOST: usize = 10;
    let more = if lines.len() > MOST { ", and so on" } else { "" };
    let shown: Vec<_> = lines.take(MOST).map(|line| Quoted(&line.to_string()).to_string()).collect();
    format!("Which one? Say {}{more}.", shown.join(" or "))
}

/// The one of some commands that an answer to [`which_one`] names, by its target or by its words without the verb.
pub(crate) fn named_by<'c, C: ToString>(choices: &'c [C], answer: &str) -> Option<&'c C> {
    let lines = Vec::from_iter(choices.iter().map(C::to_string));
    let nearest = |part: fn(&str) -> Option<(&str, &str)>| {
        let words: Vec<_> = lines.iter().map(|line| Some(part(line)?.1)).collect::<Option<_>>()?;
        Names::unnumbered(words).nearest(&fold(answer))
    };
    let is_whole = |found: &Match| found.nearness < Nearness::Part;
    let by_target = nearest(|line| line.strip_prefix("use")?.split_once(" on ")).filter(is_whole);
    let found = by_target.or_else(|| nearest(|line| line.split_once(' ')))?;
    if let [only] = found.places[..] { Some(&choices[only]) } else { None }
}
