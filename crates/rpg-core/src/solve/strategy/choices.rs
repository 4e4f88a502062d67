//! The place of an action for each of some states, and that table as bytes or text.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::checks::Digest;
use super::coder::{Context, Reader, Writer};
use super::key;
use super::key_set::KeySet;
use crate::solve::SolveError;
use crate::solve::budget::Meter;

/// The first byte. It must rise with any change to the keys, their coding or the checks.
const VERSION: u8 = 1;
const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

const DAMAGED: &str = "the strategy is damaged; solve it again";
const LATER: &str = "the strategy was stored by a later release; upgrade, or solve it again";
const ALIKE: SolveError = SolveError::Unsupported(
    "two different states serialize alike, so a strategy cannot tell them apart; serialize every field that `Eq` compares",
);

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Choices {
    states: KeySet,
    /// In the order of the keys.
    places: Vec<u32>,
}

impl Choices {
    pub(super) fn new<'a, S: Serialize + 'a>(
        choices: impl Iterator<Item = (&'a S, u32)>,
        meter: &mut Meter,
    ) -> Result<Self, SolveError> {
        let (mut keys, mut entries, mut key) = (Vec::new(), Vec::new(), Vec::new());
        for (state, place) in choices {
            key.clear();
            key::write(state, &mut key)?;
            meter.reserve(&mut keys, key.len())?;
            meter.push(&mut entries, (keys.len()..keys.len() + key.len(), place))?;
            keys.extend_from_slice(&key);
        }
        entries.sort_unstable_by_key(|(span, _)| &keys[span.clone()]);
        let sorted = || entries.iter().map(|(span, _)| &keys[span.clone()]);
        if sorted().zip(sorted().skip(1)).any(|(key, next)| key == next) {
            return Err(ALIKE);
        }
        let states = KeySet::new(sorted(), meter)?;
        Ok(Self { states, places: entries.iter().map(|&(_, place)| place).collect() })
    }

    pub(super) fn place(&self, state: &impl Serialize) -> Result<Option<u32>, SolveError> {
        let mut key = Vec::with_capacity(64);
        key::write(state, &mut key)?;
        Ok(self.states.rank(&key).map(|rank| self.places[rank as usize]))
    }

    /// The version, the states, the places, and a digest of all those.
    fn to_bytes(&self) -> Vec<u8> {
        let mut writer = Writer::new([VERSION].into());
        self.states.write(&mut writer);
        for (at, &place) in self.places.iter().enumerate() {
            writer.number(after(&self.places[..at]), place);
        }
        let mut bytes = writer.finish();
        bytes.extend(Digest::of(&bytes).to_le_bytes());
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, &'static str> {
        let checked =
            bytes.split_last_chunk().filter(|(body, digest)| Digest::of(body).to_le_bytes() == **digest);
        match checked {
            Some(([VERSION, body @ ..], _)) => Self::read(body).ok_or(DAMAGED),
            Some(([_, ..], _)) => Err(LATER),
            _ => Err(DAMAGED),
        }
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader::new(bytes)?;
        let (states, mut places) = (KeySet::read(&mut reader)?, Vec::new());
        for _ in 0..states.len() {
            places.push(reader.number(after(&places))?);
        }
        Some(Self { states, places })
    }
}

/// States that are near in order are alike, and so are their actions.
fn after(places: &[u32]) -> Context {
    match *places {
        [.., second_last, last] => [0, second_last, last],
        _ => [0; 3],
    }
}

impl fmt::Debug for Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} choices", self.places.len())
    }
}

impl Serialize for Choices {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut bytes = self.to_bytes();
        if !serializer.is_human_readable() {
            return bytes.serialize(serializer);
        }
        let digits = (bytes.len() * 4).div_ceil(3);
        bytes.push(0);
        let text = regrouped(bytes, 8, 6).take(digits).map(|digit| char::from(BASE64[usize::from(digit)]));
        String::from_iter(text).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Choices {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = if deserializer.is_human_readable() {
            let digit = |letter| BASE64.iter().position(|&each| each == letter).map(|digit| digit as u8);
            let digits: Option<_> = String::deserialize(deserializer)?.bytes().map(digit).collect();
            regrouped(digits.ok_or_else(|| D::Error::custom(DAMAGED))?, 6, 8).collect()
        } else {
            Vec::deserialize(deserializer)?
        };
        Self::from_bytes(&bytes).map_err(D::Error::custom)
    }
}

/// The same bits in groups of another size. Any that do not fill a last group are dropped.
fn regrouped(groups: Vec<u8>, from: u32, to: u32) -> impl Iterator<Item = u8> {
    let (mut groups, mut bits, mut count) = (groups.into_iter(), 0_u32, 0);
    core::iter::from_fn(move || {
        while count < to {
            (bits, count) = (bits << from | u32::from(groups.next()?), count + from);
        }
        count -= to;
        Some((bits >> count & ((1 << to) - 1)) as u8)
    })
}
