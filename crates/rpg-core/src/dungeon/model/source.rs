//! Where in a file things were written, for the faults that are found later.

use alloc::string::String;

use crate::fault::Place;

/// Where in a file something was written. Comparisons ignore it: the same dungeon may be laid out in many ways.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Source<T = Option<Place>>(pub T);

impl<T> PartialEq for Source<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Source<T> {}

/// A name that refers to a room or an item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reference {
    pub name: String,
    pub source: Source,
}

impl Reference {
    pub(crate) fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), source: Source(None) }
    }
}
