//! A type lists its keys once, and that list reads it, writes it and corrects a misspelt key.

use alloc::format;
use alloc::vec::Vec;

use toml::de::DeTable;

use super::keys::Values;
use super::notation::Notation;
use super::table::Table;
use super::values::{Foreign, Reader, Value};
use crate::fault::Place;
use crate::uncompared::Uncompared;

/// What one table of a file stands for.
pub(crate) trait Record {
    /// Gives each key its field, in the order that they are written.
    fn keys(&mut self, keys: &mut Keys<'_, '_>);

    /// The keys of other tables that are often written in this one.
    fn foreign(&self) -> &'static [Foreign] {
        &[]
    }
}

/// What is being done with a [`Record`]'s keys.
pub(crate) enum Keys<'k, 'a> {
    Listing(&'k mut Vec<&'static str>),
    Reading(&'k mut Reader<'a>, &'k Values<'k, 'a>),
    Writing(&'k mut Table),
}

impl Keys<'_, '_> {
    /// The field is a `T` or an `Option<T>`. It stays as it is if the key is left out, or its value is faulty.
    pub(crate) fn field<T, F>(&mut self, key: &'static str, notation: Notation<T>, field: &mut F)
    where
        F: Clone + From<T> + Into<Option<T>>,
    {
        self.by_hand(key);
        match self {
            Self::Listing(_) => {}
            Self::Reading(reader, values) => {
                let read = |value| (notation.read)(reader, value, &format!("`{key}`"));
                if let Some(read) = values.get(key).and_then(read) {
                    *field = read.into();
                }
            }
            Self::Writing(table) => table.put(key, field.clone().into().map(notation.write)),
        }
    }

    /// Notes where a key's value is written, for the faults that are found later.
    pub(crate) fn place(&mut self, key: &str, source: &mut Uncompared<Option<Place>>) {
        if let Self::Reading(reader, values) = self
            && let Some(value) = values.get(key)
        {
            *source = reader.source(value);
        }
    }

    /// A key whose meaning depends on the rest of the file, so that the caller reads and writes it.
    pub(crate) fn by_hand(&mut self, key: &'static str) {
        match self {
            Self::Listing(keys) => keys.push(key),
            Self::Reading(..) => {}
            Self::Writing(table) => table.put(key, None),
        }
    }
}

fn list_keys(record: &mut dyn Record) -> Vec<&'static str> {
    let mut keys = Vec::new();
    record.keys(&mut Keys::Listing(&mut keys));
    keys
}

impl<'a> Reader<'a> {
    /// Reads a table over a record's defaults. `whose` names it in an error.
    pub(crate) fn record<'t>(
        &mut self,
        record: &mut dyn Record,
        table: &'t DeTable<'a>,
        whose: &str,
    ) -> Values<'t, 'a> {
        let values = self.values_beside(table, whose, list_keys(record), record.foreign());
        self.fill(record, &values);
        values
    }

    /// A table that needs its first key, or that key's value alone: `"goblin"` for `{ kind = "goblin" }`.
    pub(crate) fn short_or_long<'t>(
        &mut self,
        record: &mut dyn Record,
        value: &'t Value<'a>,
        whose: &str,
    ) -> Values<'t, 'a> {
        let values = self.unread(record, value, whose);
        let first = values.first_key();
        self.check(value, values.get(first).ok_or_else(|| format!("{whose} needs `{first}`")));
        values
    }

    /// The same, for a table that may do without its first key.
    pub(crate) fn unread<'t>(
        &mut self,
        record: &mut dyn Record,
        value: &'t Value<'a>,
        whose: &str,
    ) -> Values<'t, 'a> {
        let keys = list_keys(record);
        match value.get_ref().as_table() {
            Some(table) => self.values_beside(table, whose, keys, record.foreign()),
            None => Values::only(keys[0], value),
        }
    }

    pub(crate) fn fill(&mut self, record: &mut dyn Record, values: &Values<'_, 'a>) {
        record.keys(&mut Keys::Reading(self, values));
    }
}

impl Table {
    /// The keys in which a record differs from what a reader would fill in.
    pub(crate) fn of<R: Record>(mut record: R, mut usual: R) -> Self {
        let (mut table, mut defaults) = (Self::default(), Self::default());
        record.keys(&mut Keys::Writing(&mut table));
        usual.keys(&mut Keys::Writing(&mut defaults));
        table.without(&defaults)
    }
}
