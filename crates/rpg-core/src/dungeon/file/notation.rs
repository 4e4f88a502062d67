//! How the values that rooms and stories share are read and written.

use crate::dice::Change;
use crate::dungeon::model::Reference;
use crate::file::notation::{Notation, plain, quoted};
use crate::file::{Reader, Value};

pub(super) const REFERENCE: Notation<Reference> =
    Notation { read: |reader, value, what| reader.reference(value, what), write: |to| quoted(to.name) };

/// Nothing lost is nothing gained, so that a room reads back equal.
pub(super) const EFFECT: Notation<Change> = Notation {
    read: |reader, value, what| reader.change(value, what).filter(|effect| effect.most() != 0),
    write: |effect| if effect.roll().is_fixed() { plain(effect) } else { quoted(effect) },
};

impl<'a> Reader<'a> {
    pub(super) fn reference(&mut self, value: &Value<'a>, what: &str) -> Option<Reference> {
        Some(Reference { name: self.name(value, what)?, source: self.source(value) })
    }
}
