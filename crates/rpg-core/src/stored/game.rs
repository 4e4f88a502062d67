//! Saving this crate's games, each through a stored form of its own.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::binary;
use super::envelope::{Envelope, Form, GameKind, History, Restored};
use crate::monster::Bestiary;
use crate::{Fault, Faults, Game, Playthrough};

/// A game that is stored apart from its own types, so that those can change.
pub(crate) trait Stored: Game {
    const KIND: GameKind;
    type Setup: Serialize + DeserializeOwned;
    type State: Serialize + DeserializeOwned;

    fn store(play: &Playthrough<Self>) -> Result<(Self::Setup, Self::State), Fault>;
    fn restore(setup: Self::Setup, state: Self::State, bestiary: &Bestiary)
    -> Result<Restored<Self>, Faults>;

    /// Refuses monsters that a save would confuse with others.
    fn check_kinds(_: &Playthrough<Self>) -> Result<(), Fault> {
        Ok(())
    }

    /// As in [`Form`].
    fn resolve_names(&self, _: &mut History<Self>) {}
}

impl<G: Stored> Form for G {
    const KIND: GameKind = <G as Stored>::KIND;
    type Played = G;

    fn resolve_names(game: &G, history: &mut History<G>) {
        Stored::resolve_names(game, history);
    }
}

pub(crate) type Save<G> = Envelope<G, <G as Stored>::Setup, <G as Stored>::State>;

pub(crate) fn close<G: Stored>(play: &Playthrough<G>) -> Result<Save<G>, Fault> {
    G::check_kinds(play)?;
    let (setup, state) = G::store(play)?;
    Ok(Envelope::new(play, setup, state))
}

pub(crate) fn open<G: Stored>(save: Save<G>, bestiary: &Bestiary) -> Result<Playthrough<G>, Faults> {
    save.open(|setup, state| G::restore(setup, state, bestiary))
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
