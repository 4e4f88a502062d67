//! Saving this crate's games, each through a stored form of its own.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::binary;
use super::envelope::{Envelope, Form, GameKind, Opened};
use crate::monster::Bestiary;
use crate::{Fault, Faults, Game, Playthrough};

/// A game that is stored apart from its own types, so that those can change.
pub(crate) trait Stored: Game {
    const KIND: GameKind;
    type Setup: Serialize + DeserializeOwned;
    type State: Serialize + DeserializeOwned;

    /// Refuses monsters that a save would confuse with others.
    fn store(play: &Playthrough<Self>) -> Result<(Self::Setup, Self::State), Fault>;
    fn restore(save: Loaded<Self>, bestiary: &Bestiary) -> Result<Playthrough<Self>, Faults>;
}

impl<G: Stored> Form for G {
    const KIND: GameKind = <G as Stored>::KIND;
    type Played = G;
}

pub(crate) type Loaded<G> = Opened<G, <G as Stored>::Setup, <G as Stored>::State>;
pub(crate) type Save<G> = Envelope<G, <G as Stored>::Setup, <G as Stored>::State>;

pub(crate) fn close<G: Stored>(play: &Playthrough<G>) -> Result<Save<G>, Fault> {
    let (setup, state) = G::store(play)?;
    Ok(Envelope::new(play, setup, state))
}

pub(crate) fn open<G: Stored>(save: Save<G>, bestiary: &Bestiary) -> Result<Playthrough<G>, Faults> {
    G::restore(save.open()?, bestiary)
}

pub(crate) fn read<'de, G: Stored, D: Deserializer<'de>>(
    from: D,
    bestiary: &Bestiary,
) -> Result<Playthrough<G>, D::Error> {
    let save = if from.is_human_readable() { Save::deserialize(from) } else { binary::read(from) };
    open(save?, bestiary).map_err(de::Error::custom)
}

pub(crate) fn write<G: Stored, S: Serializer>(play: &Playthrough<G>, to: S) -> Result<S::Ok, S::Error> {
    let save = close(play).map_err(ser::Error::custom)?;
    match to.is_human_readable() {
        true => save.serialize(to),
        false => binary::Wrapped::new(&save).map_err(ser::Error::custom)?.serialize(to),
    }
}
