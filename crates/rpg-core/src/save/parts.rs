//! Pieces of the stored format that several games use.

use alloc::string::{String, ToString};
use core::fmt::{self, Display};
use core::marker::PhantomData;
use core::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Fault;
use crate::dice::Roll;
use crate::monster::{Bestiary, Foe};
use crate::text::Quoted;

/// A value stored as the text that people write it in.
pub(super) struct Text<T>(pub T);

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

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredFoe {
    kind: String,
    /// So that a user's own "Troll" is not quietly loaded as ours.
    standard: bool,
    name: String,
    description: String,
    health: u32,
    attack: Text<Roll>,
    defense: u32,
    ability: bool,
}

impl StoredFoe {
    pub(super) fn new(foe: &Foe) -> Self {
        Self {
            kind: foe.kind(),
            standard: foe.is_standard(),
            name: foe.name().into(),
            description: foe.description().into(),
            health: foe.stats().health(),
            attack: Text(foe.stats().attack()),
            defense: foe.stats().defense(),
            ability: foe.conduct().uses_ability,
        }
    }

    pub(super) fn restore(self, bestiary: &Bestiary) -> Result<Foe, Fault> {
        let foe = bestiary.foe(&self.kind).map_err(|error| Fault::error(None, error))?;
        if foe.is_standard() != self.standard {
            let (kind, which) =
                (Quoted(&self.kind), if self.standard { "the standard one" } else { "its game's own" });
            return Err(Fault::error(
                None,
                format_args!("the save's {kind} is {which}, and the bestiary has another"),
            ));
        }
        let foe = foe.with_name(self.name).with_description(self.description);
        let foe = foe.with_health(self.health).with_attack(self.attack.0).with_defense(self.defense);
        Ok(if self.ability { foe } else { foe.without_ability() })
    }
}
