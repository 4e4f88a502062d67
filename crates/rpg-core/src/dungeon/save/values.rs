//! The stored forms of what a story's variables hold.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::dungeon::model::{Named, Value};

/// `true`, `false` or a number.
#[derive(Clone, Copy, Serialize)]
#[serde(transparent)]
pub(super) struct StoredValue(Value);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredNamed<T> {
    pub variable: String,
    pub value: T,
}

impl<T> StoredNamed<T> {
    pub(super) fn all<V: Copy + Into<T>>(values: &[Named<V>]) -> Vec<Self> {
        values
            .iter()
            .map(|each| Self { variable: each.variable.name.clone(), value: each.value.into() })
            .collect()
    }

    pub(super) fn restore_all<V: From<T>>(stored: Vec<Self>) -> Vec<Named<V>> {
        stored.into_iter().map(|each| Named::new(each.variable, each.value.into())).collect()
    }
}

impl From<Value> for StoredValue {
    fn from(value: Value) -> Self {
        Self(value)
    }
}

impl From<StoredValue> for Value {
    fn from(stored: StoredValue) -> Self {
        stored.0
    }
}

impl<'de> Deserialize<'de> for StoredValue {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Visitor).map(Self)
    }
}

struct Visitor;

impl de::Visitor<'_> for Visitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("true, false or a whole number in range")
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Flag(flag))
    }

    fn visit_i64<E: de::Error>(self, count: i64) -> Result<Value, E> {
        count
            .try_into()
            .map(Value::Counter)
            .map_err(|_| E::invalid_value(de::Unexpected::Signed(count), &self))
    }

    fn visit_u64<E: de::Error>(self, count: u64) -> Result<Value, E> {
        self.visit_i64(count.try_into().unwrap_or(i64::MAX))
    }
}
