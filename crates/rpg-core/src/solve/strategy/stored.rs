//! A strategy as it is stored. Those of 0.2.0 have only the first three fields.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::choices::Choices;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Strategy")]
pub(super) struct Stored<S> {
    /// The samples to check the rules from. In 0.2.0, every state that has not ended.
    pub states: Vec<S>,
    /// Empty. In 0.2.0, the place of the action for each state, or `None` where the mover had a policy.
    pub actions: Vec<Option<u32>>,
    /// The digest of the samples, and then those of what the rules do. In 0.2.0, only the latter.
    pub checks: Vec<u32>,
    #[serde(default)]
    pub choices: Option<Choices>,
}

impl<'de, S: Deserialize<'de>> Stored<S> {
    /// The derived code would fail in a format without names, which cannot say that a field is absent.
    pub(super) fn of_any_release<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct(
            "Strategy",
            &["states", "actions", "checks", "choices"],
            Fields(PhantomData),
        )
    }
}

struct Fields<S>(PhantomData<S>);

impl<'de, S: Deserialize<'de>> Visitor<'de> for Fields<S> {
    type Value = Stored<S>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a strategy")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Stored<S>, A::Error> {
        Stored::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Stored<S>, A::Error> {
        let states = fields.next_element()?.ok_or_else(|| Error::missing_field("states"))?;
        let actions: Vec<_> = fields.next_element()?.ok_or_else(|| Error::missing_field("actions"))?;
        let checks = fields.next_element()?.ok_or_else(|| Error::missing_field("checks"))?;
        let choices = if actions.is_empty() { fields.next_element()?.flatten() } else { None };
        Ok(Stored { states, actions, checks, choices })
    }
}
