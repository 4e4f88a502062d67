//! Where in a file things were written, for the faults that are found later.

use alloc::string::String;

use crate::fault::Place;
use crate::uncompared::Uncompared;

/// Where in a file something was written. The same dungeon may be laid out in many ways.
pub(crate) type Source = Uncompared<Option<Place>>;

/// A name that refers to a room or an item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reference {
    pub name: String,
    pub source: Source,
}

impl Reference {
    pub(crate) fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), source: Source::default() }
    }
}
