//! Finding monsters by the kind that a file names.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Foe, Monster, Standard};
use crate::limits::UnknownKind;
use crate::text::same_kind;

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

impl Bestiary {
    /// The six standard monsters.
    pub fn standard() -> Self {
        Standard::ALL.into_iter().fold(Self(Vec::new()), Self::with)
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
