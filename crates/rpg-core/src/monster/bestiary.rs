//! Finding monsters by the kind that a file names.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::kinds::STANDARD;
use super::{Foe, Monster};
use crate::text::{Quoted, blanked, did_you_mean};

/// The kinds of monster that dungeon files and saves may name.
///
/// ```
/// use rpg_core::monster::Bestiary;
///
/// assert_eq!(Bestiary::standard().foe("FROST_queen")?.name(), "Frost Queen");
/// # Ok::<(), rpg_core::monster::UnknownKind>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bestiary(Vec<Entry>);

#[derive(Clone, Debug)]
struct Entry {
    kind: String,
    foe: Foe,
}

/// A kind of monster that is not known. The message suggests the nearest that is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown kind of monster {}; {advice}", Quoted(kind))]
pub struct UnknownKind {
    kind: String,
    advice: String,
}

impl UnknownKind {
    pub(crate) fn new<'a>(kind: &str, known: impl Iterator<Item = &'a str> + Clone) -> Self {
        let advice = match did_you_mean(kind, known.clone()) {
            Some(nearest) => alloc::format!("did you mean {}?", Quoted(nearest)),
            None => alloc::format!("the kinds are {}", known.map(blanked).collect::<Vec<_>>().join(", ")),
        };
        Self { kind: kind.to_string(), advice }
    }
}

impl Bestiary {
    /// The six standard monsters.
    pub fn standard() -> Self {
        STANDARD.into_iter().fold(Self(Vec::new()), Self::with)
    }

    /// Adds a monster under its [`Monster::kind`], in place of any other of that kind.
    #[must_use]
    pub fn with(mut self, monster: impl Monster + 'static) -> Self {
        let foe = Foe::new(monster);
        let kind = foe.kind();
        self.0.retain(|entry| !same_kind(&entry.kind, &kind));
        self.0.push(Entry { kind, foe });
        self
    }

    /// A monster of a kind, with its default stats.
    ///
    /// # Errors
    /// If there is no such kind.
    pub fn foe(&self, kind: &str) -> Result<Foe, UnknownKind> {
        let entry = self.0.iter().find(|entry| same_kind(&entry.kind, kind));
        entry.map(|entry| entry.foe.clone()).ok_or_else(|| UnknownKind::new(kind, self.kinds()))
    }

    /// The kinds, in the order they were added.
    pub fn kinds(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().map(|entry| entry.kind.as_str())
    }
}

impl Default for Bestiary {
    fn default() -> Self {
        Self::standard()
    }
}

pub(crate) fn same_kind(a: &str, b: &str) -> bool {
    kind_letters(a).eq(kind_letters(b))
}

/// All that matters of how a kind is spelt.
pub(crate) fn kind_letters(kind: &str) -> impl Iterator<Item = char> {
    kind.chars().filter(|&c| !c.is_whitespace() && c != '-' && c != '_').flat_map(char::to_lowercase)
}
