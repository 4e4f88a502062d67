//! Deciding what `take` means: one item, a list of them, or all but some.

use alloc::vec::Vec;

use super::execute::ResolvedCommand;
use super::game::DungeonGame;
use super::lists::List;
use super::refusal::Refusal;
use crate::dungeon::parse::Command;
use crate::naming::{Names, Nearness, Pick};

/// Each name in a list is looked for among all the items, so a longer one is read as one name.
const LONGEST_LIST: usize = 100;
/// The parts of a list that can be one name, as "Salt and Pepper" is two.
const MOST_PARTS: usize = 4;

/// One name in a list.
struct Listed<'a> {
    /// The places of the items that it fits.
    places: Vec<usize>,
    /// The words after it.
    rest: &'a str,
}

impl DungeonGame {
    /// The places of the items that a pick takes, in order.
    pub(crate) fn check_take(&self, pick: &Pick) -> Result<Vec<usize>, Refusal> {
        let one = || self.one_item(pick).map(|at| Vec::from([at]));
        let Pick::Name(words) = pick else { return one() };
        if Pick::is_place(words) {
            let places = words.split(" and ").map(|place| self.one_item(&Pick::from_folded(place)));
            return places.collect::<Result<_, _>>().map(in_order);
        }
        let names = self.names(List::Items);
        let nearness = names.matching(words).map(|found| found.nearness);
        match exceptions(words) {
            Some(exceptions) if nearness.is_none_or(|nearness| nearness >= Nearness::Part) => {
                self.all_but(&self.list(&names, exceptions)?)
            }
            _ if nearness.is_some() || separated(words).nth(LONGEST_LIST).is_some() => one(),
            _ => self.one_of_each(&names, &self.list(&names, words)?),
        }
    }

    fn one_item(&self, pick: &Pick) -> Result<usize, Refusal> {
        let found = self.fitting(List::Items, pick)?;
        if self.are_alike(List::Items, &found) {
            return Ok(found[0]);
        }
        let each = found.into_iter().map(|at| ResolvedCommand::Take([at].into()));
        Err(self.ambiguous(each.chain((*pick == Pick::Only).then_some(ResolvedCommand::TakeAll))))
    }

    /// Reads names, each as long as it can be.
    fn list<'a>(&self, names: &Names, words: &'a str) -> Result<Vec<Listed<'a>>, Refusal> {
        let parts: Vec<_> = separated(words).take(LONGEST_LIST + 1).collect();
        if parts.len() > LONGEST_LIST {
            return Err(Refusal::NotHere { name: words.into(), nearest: None });
        }
        let (mut listed, mut first) = (Vec::new(), 0);
        while first < parts.len() {
            let name = |last: usize| &words[parts[first].start..parts[last].end];
            let mut longer = (first + 1..parts.len().min(first + MOST_PARTS)).rev();
            let last = longer.find(|&last| names.matching(name(last)).is_some()).unwrap_or(first);
            let places = self.fitting(List::Items, &Pick::from_folded(name(last)))?;
            listed.push(Listed { places, rest: &words[parts[last].end..] });
            first = last + 1;
        }
        Ok(listed)
    }

    fn all_but(&self, left: &[Listed<'_>]) -> Result<Vec<usize>, Refusal> {
        let left = in_order(left.iter().flat_map(|name| name.places.iter().copied()).collect());
        let taken: Vec<_> = (0..self.items().len()).filter(|at| left.binary_search(at).is_err()).collect();
        if taken.is_empty() { Err(Refusal::NothingElseToTake) } else { Ok(taken) }
    }

    fn one_of_each(&self, names: &Names, list: &[Listed<'_>]) -> Result<Vec<usize>, Refusal> {
        let mut taken = Vec::new();
        for Listed { places, rest } in list {
            let places: Vec<_> = places.iter().copied().filter(|at| !taken.contains(at)).collect();
            if !self.are_alike(List::Items, &places) {
                let choice = |at| {
                    let so_far: Vec<_> = taken.iter().chain([at]).map(|&at| names.label(at)).collect();
                    Command::Take(Pick::Name(so_far.join(" and ") + rest))
                };
                return Err(Refusal::Ambiguous { choices: places.iter().map(choice).collect() });
            }
            taken.extend(places.first());
        }
        if taken.is_empty() { Err(Refusal::NothingElseToTake) } else { Ok(in_order(taken)) }
    }
}

fn in_order(mut places: Vec<usize>) -> Vec<usize> {
    places.sort_unstable();
    places.dedup();
    places
}

/// What is to be left, if the words ask for all the rest.
fn exceptions(words: &str) -> Option<&str> {
    let rest = words.strip_prefix("all").or_else(|| words.strip_prefix("everything"))?;
    let rest = rest.trim_start_matches(',');
    let mut words = [" except for ", " except ", " but not ", " but ", " apart from "].iter();
    words.find_map(|word| rest.strip_prefix(word)).or(rest.is_empty().then_some(rest))
}

/// Where the parts of a list lie, between its commas and "and"s.
fn separated(words: &str) -> impl Iterator<Item = core::ops::Range<usize>> {
    let parts = words.split(',').flat_map(|part| part.split(" and ")).flat_map(|part| part.split(" & "));
    parts.map(str::trim).filter(|part| !part.is_empty()).map(move |part| {
        let start = part.as_ptr().addr() - words.as_ptr().addr();
        start..start + part.len()
    })
}
