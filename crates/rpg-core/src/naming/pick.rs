//! Choosing one of a room's items or monsters by what a player types.

use alloc::string::String;
use alloc::vec::Vec;

/// Which item, move or fighter a command means, among those that are there now.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pick {
    /// The only one; in a battle, the opponent.
    Only,
    /// The one at this place in the room's list, counting from 1. Written `#2`.
    Nth(usize),
    /// A name, some words of it or a monster's kind. Letter case, accents, punctuation and a leading article matter only
    /// where they tell two names apart. Where several fit, a number after it picks one: `goblin 2`.
    ///
    /// To take, it may also be a list: `sword and rope`, `all except rope`.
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

    /// For the things at some places, from 0: `#1 and #3`.
    pub(crate) fn several(places: &[usize]) -> Self {
        Self::Name(Vec::from_iter(places.iter().map(|at| alloc::format!("#{}", at + 1))).join(" and "))
    }

    /// As it follows a command's verb: nothing, or a `word` such as " on" and then the pick.
    pub(crate) fn after(&self, word: &str) -> String {
        match self {
            Self::Only => String::new(),
            Self::Nth(position) => alloc::format!("{word} #{position}"),
            Self::Name(name) => alloc::format!("{word} {name}"),
        }
    }

    /// What is used and on whom, from the folded words after `use`.
    pub(crate) fn what_and_on(words: &str) -> (Self, Self) {
        let split = words.strip_prefix("on ").map(|on| ("", on)).or_else(|| words.split_once(" on "));
        let (what, on) = split.unwrap_or((words, ""));
        (Self::from_folded(what), Self::from_folded(on))
    }

    /// Whether text is read as places, like `#2`, `#1 and #3` or `#1 on #2`, and so cannot be typed as a name.
    pub(crate) fn is_place(text: &str) -> bool {
        let mut parts = text.split(" on ").flat_map(|part| part.split(" and "));
        parts.all(|part| part.strip_prefix('#').and_then(number).is_some())
    }
}

pub(crate) fn number(text: &str) -> Option<usize> {
    // Through `u32`, so that a line means the same on every platform.
    text.bytes()
        .all(|byte| byte.is_ascii_digit())
        .then(|| text.parse::<u32>().ok())
        .flatten()
        .map(|n| n as usize)
}

/// `goblin 2` as its two parts.
pub(crate) fn numbered(text: &str) -> Option<(&str, usize)> {
    let (name, nth) = text.rsplit_once(' ')?;
    Some((name, number(nth)?))
}

/// One of some places, counting from 1.
pub(crate) fn nth(places: &[usize], n: usize) -> Option<usize> {
    places.get(n.checked_sub(1)?).copied()
}
