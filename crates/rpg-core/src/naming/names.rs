//! Finding what typed words mean in a list of names.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::label::Label;
use super::pick::{nth, number, numbered};
use super::spelling::{Nearness, Words, canonical, without_article};
use crate::text::fold;

/// What the things in a list answer to. All text that is given to it must be folded.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Names(Vec<Entry>);

#[derive(Debug, PartialEq, Eq)]
struct Entry {
    name: String,
    /// The name with its number, if it has one.
    numbered: Option<String>,
    kind: Option<String>,
}

/// The places, from 0, of the things that some words fit best. There is at least one.
pub(crate) struct Match {
    pub nearness: Nearness,
    pub places: Vec<usize>,
}

/// Typed words in each form that is compared.
struct Typed {
    canonical: String,
    plain: Words,
    bare: Words,
}

impl Typed {
    fn new(text: &str) -> Self {
        let canonical = canonical(text);
        Self { plain: Words::new(&canonical), bare: Words::new(without_article(&canonical)), canonical }
    }

    fn nearness(&self, name: &str) -> Option<Nearness> {
        let name = canonical(name);
        let words = Words::new(&name);
        if name == self.canonical {
            Some(Nearness::Canonical)
        } else if words.letters == self.plain.letters {
            Some(Nearness::Plain)
        } else if words.letters == self.bare.letters {
            Some(Nearness::Bare)
        } else if words.contains(&self.bare) || self.is_all_of(without_article(&name)) {
            Some(Nearness::Part)
        } else {
            words.has_each_of(&self.bare).then_some(Nearness::Shuffled)
        }
    }

    fn is_all_of(&self, canonical: &str) -> bool {
        Words::new(canonical).letters == self.bare.letters
    }
}

impl Entry {
    fn label(&self) -> &str {
        self.numbered.as_ref().unwrap_or(&self.name)
    }

    fn spellings(&self) -> impl Iterator<Item = &str> {
        self.numbered.iter().chain([&self.name]).map(String::as_str)
    }

    fn nearness(&self, typed: &Typed) -> Option<Nearness> {
        let is_kind = || self.kind.as_ref().is_some_and(|kind| typed.is_all_of(&canonical(&fold(kind))));
        let by_name = self.spellings().filter_map(|spelling| typed.nearness(spelling)).min();
        by_name.into_iter().chain(is_kind().then_some(Nearness::Part)).min()
    }
}

impl Names {
    pub(crate) fn new<'a>(labels: impl IntoIterator<Item = Label<'a>>) -> Self {
        let entry = |label: Label<'_>| {
            let name = fold(label.name());
            Entry { numbered: label.number().map(|number| format!("{name} {number}")), name, kind: None }
        };
        Self(labels.into_iter().map(entry).collect())
    }

    /// For things that are not shown with numbers.
    pub(crate) fn unnumbered<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self::new(names.into_iter().map(Label::unnumbered))
    }

    pub(crate) fn with_kinds(mut self, kinds: impl Iterator<Item = String>) -> Self {
        self.0.iter_mut().zip(kinds).for_each(|(entry, kind)| entry.kind = Some(kind));
        self
    }

    /// Every name and every label.
    pub(crate) fn spellings(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(Entry::spellings)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|entry| entry.name.as_str())
    }

    pub(crate) fn label(&self, at: usize) -> &str {
        self.0[at].label()
    }

    pub(super) fn labels(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(Entry::label)
    }

    /// Those whose names or labels are nearest to some words.
    pub(crate) fn nearest(&self, text: &str) -> Option<Match> {
        let places = self.places(|entry| entry.spellings().any(|spelling| spelling == text));
        if !places.is_empty() {
            return Some(Match { nearness: Nearness::Exact, places });
        }
        let typed = Typed::new(text);
        let each: Vec<_> = self.0.iter().map(|entry| entry.nearness(&typed)).collect();
        let nearness = *each.iter().flatten().min()?;
        Some(Match { nearness, places: (0..each.len()).filter(|&at| each[at] == Some(nearness)).collect() })
    }

    /// Like [`nearest`](Self::nearest), where a last number may also count among those that fit the rest.
    pub(crate) fn matching(&self, text: &str) -> Option<Match> {
        let nearest = self.nearest(text);
        if nearest.as_ref().is_some_and(|found| found.nearness < Nearness::Part) {
            return nearest;
        }
        let (in_order, shuffled): (Vec<_>, _) =
            nearest.into_iter().partition(|found| found.nearness == Nearness::Part);
        let mut places: Vec<_> = in_order.into_iter().flat_map(|found| found.places).collect();
        if let Some(place) = number(text).filter(|place| (1..=self.0.len()).contains(place)) {
            places = Vec::from([place - 1]);
        }
        // `key 2` may be the second key or "Brass Key 2". If those are two things, the player is asked.
        places.extend(numbered(text).and_then(|(name, n)| self.nth_fitting(name, n)));
        places.sort_unstable();
        places.dedup();
        (!places.is_empty())
            .then_some(Match { nearness: Nearness::Part, places })
            .or(shuffled.into_iter().next())
    }

    fn nth_fitting(&self, name: &str, n: usize) -> Option<usize> {
        nth(&self.nearest(name)?.places, n).or_else(|| {
            let typed = Typed::new(name);
            nth(&self.places(|entry| entry.nearness(&typed).is_some()), n)
        })
    }

    fn places(&self, fits: impl Fn(&Entry) -> bool) -> Vec<usize> {
        (0..self.0.len()).filter(|&at| fits(&self.0[at])).collect()
    }
}
