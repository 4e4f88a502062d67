//! Pieces of the stored format that several games use.

use alloc::string::ToString;
use core::fmt::{self, Display};
use core::marker::PhantomData;
use core::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::dice::{Chance, ChanceError};
use crate::text::Quoted;

/// A value stored as the text that people write it in.
#[derive(Clone)]
pub(crate) struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor<T>(PhantomData<T>);

        impl<T: FromStr<Err: Display>> de::Visitor<'_> for Visitor<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("text in quotes")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
                text.parse()
                    .map_err(|error| E::custom(format_args!("{} cannot be read: {error}", Quoted(text))))
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
                self.visit_str(&number.to_string())
            }
        }

        // A person may have left out the quotes around a number. A binary format cannot say what comes next.
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(Visitor(PhantomData)).map(Self)
        } else {
            deserializer.deserialize_string(Visitor(PhantomData)).map(Self)
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "Fraction", into = "Fraction")]
pub(crate) struct StoredChance(pub Chance);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fraction {
    hits: u32,
    out_of: u32,
}

impl From<Chance> for StoredChance {
    fn from(chance: Chance) -> Self {
        Self(chance)
    }
}

impl From<StoredChance> for Fraction {
    fn from(StoredChance(chance): StoredChance) -> Self {
        Self { hits: chance.hits(), out_of: chance.out_of() }
    }
}

impl TryFrom<Fraction> for StoredChance {
    type Error = ChanceError;

    fn try_from(Fraction { hits, out_of }: Fraction) -> Result<Self, ChanceError> {
        Chance::new(hits, out_of).map(Self)
    }
}
