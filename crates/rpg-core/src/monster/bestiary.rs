//! Finding monsters by the kind that a file names.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use super::{Foe, Monster, Sourcebook, Standard};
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
#[derive(Clone)]
pub struct Bestiary {
    entries: Vec<Entry>,
    pub(crate) sourcebook: Option<Arc<dyn Sourcebook>>,
}

#[derive(Clone, Debug)]
struct Entry {
    kind: String,
    foe: Foe,
}

impl Bestiary {
    /// The six standard monsters.
    pub fn standard() -> Self {
        Standard::ALL.into_iter().fold(Self { entries: Vec::new(), sourcebook: None }, Self::with)
    }

    /// Adds a monster under its [`Monster::kind`], in place of any other of that kind.
    #[must_use]
    pub fn with(mut self, monster: impl Monster + 'static) -> Self {
        let foe = Foe::new(monster);
        let kind = foe.kind();
        self.entries.retain(|entry| !same_kind(&entry.kind, &kind));
        self.entries.push(Entry { kind, foe });
        self
    }

    /// Lets files have fighters by `srd`, `block` and `class`.
    #[must_use]
    pub fn with_sourcebook(self, sourcebook: impl Sourcebook + 'static) -> Self {
        Self { sourcebook: Some(Arc::new(sourcebook)), ..self }
    }

    /// A monster of a kind, with its default stats.
    ///
    /// # Errors
    /// If there is no such kind.
    pub fn foe(&self, kind: &str) -> Result<Foe, UnknownKind> {
        let entry = self.entries.iter().find(|entry| same_kind(&entry.kind, kind));
        entry.map(|entry| entry.foe.clone()).ok_or_else(|| UnknownKind::new(kind, self.kinds()))
    }

    /// The kinds, in the order they were added.
    pub fn kinds(&self) -> impl Iterator<Item = &str> + Clone {
        self.entries.iter().map(|entry| entry.kind.as_str())
    }
}

impl Default for Bestiary {
    fn default() -> Self {
        Self::standard()
    }
}

impl fmt::Debug for Bestiary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bestiary = f.debug_struct("Bestiary");
        bestiary.field("entries", &self.entries).field("has_sourcebook", &self.sourcebook.is_some()).finish()
    }
}
