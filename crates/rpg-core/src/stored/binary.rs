//! Our games in a binary format, which may know fields only by their order and so leaves no room for a new one.
//!
//! From format 3, such a save is its version and its JSON. Format 2 was the envelope itself, without what has been
//! [`added`] since.

use alloc::string::String;
use core::fmt;
use core::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, IgnoredAny, IntoDeserializer, MapAccess, SeqAccess,
};
use serde::{Deserialize, Deserializer, Serialize};

use super::envelope::{FORMAT_VERSION, check_version};
use super::json;
use crate::Fault;

const FIRST_WRAPPED: u64 = 3;

#[derive(Serialize)]
#[serde(rename = "Envelope")]
pub(super) struct Wrapped {
    format_version: u64,
    json: String,
}

impl Wrapped {
    pub(super) fn new(save: &impl Serialize) -> Result<Self, Fault> {
        Ok(Self { format_version: FORMAT_VERSION, json: json::write_compactly(save)? })
    }
}

/// For a field that format 2 lacks. It must have a default, and come after every field of format 2.
pub(crate) fn added<'de, T: Deserialize<'de> + Default, D: Deserializer<'de>>(
    from: D,
) -> Result<T, D::Error> {
    if from.is_human_readable() { T::deserialize(from) } else { Ok(T::default()) }
}

pub(super) fn read<'de, T: DeserializeOwned, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    const FIELDS: &[&str] = &[
        "format_version",
        "rules_version",
        "game",
        "seed",
        "dice_position",
        "state",
        "setup",
        "commands",
        "typed",
    ];
    from.deserialize_struct("Envelope", FIELDS, Visitor(PhantomData))
}

struct Visitor<T>(PhantomData<T>);

impl<'de, T: DeserializeOwned> de::Visitor<'de> for Visitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved game")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<T, A::Error> {
        match check_version(fields.next_element()?).map_err(de::Error::custom)? {
            FIRST_WRAPPED.. => unwrapped(fields.next_element()?),
            version => {
                T::deserialize(SeqAccessDeserializer::new(AfterVersion { version: Some(version), fields }))
            }
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<T, A::Error> {
        let version = fields.next_entry()?.map(|(IgnoredAny, version)| version);
        match check_version(version).map_err(de::Error::custom)? {
            FIRST_WRAPPED.. => unwrapped(fields.next_entry()?.map(|(IgnoredAny, text)| text)),
            _ => T::deserialize(MapAccessDeserializer::new(fields)),
        }
    }
}

fn unwrapped<T: DeserializeOwned, E: de::Error>(text: Option<String>) -> Result<T, E> {
    let text = text.ok_or_else(|| E::missing_field("json"))?;
    json::kind(&text).and_then(|_| json::parse(&text)).map_err(|fault| E::custom(fault.message()))
}

/// Fields whose first has been read already.
struct AfterVersion<A> {
    version: Option<u64>,
    fields: A,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for AfterVersion<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        match self.version.take() {
            Some(version) => seed.deserialize(version.into_deserializer()).map(Some),
            None => self.fields.next_element_seed(seed),
        }
    }
}
