//! Saving a user's game, whose state is whatever its own `Serialize` writes.

use alloc::string::{String, ToString};
use core::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::stored::{Envelope, Form, GameKind, json};
use crate::text::Quoted;
use crate::{Fault, Game, Playthrough};

struct Custom<G>(PhantomData<G>);

impl<G: Game> Form for Custom<G> {
    const KIND: GameKind = GameKind::Custom;
    type Played = G;
}

/// Not `()`, which some formats cannot write.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct NoSetup {}

/// Commands are stored as their text, so only the game needs to derive anything.
impl<G: Game + Serialize> Serialize for Playthrough<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        for text in self.commands().iter().map(ToString::to_string) {
            text.parse::<G::Command>().map_err(|error| {
                ser::Error::custom(format_args!("the command {} does not parse back: {error}", Quoted(&text)))
            })?;
        }
        Envelope::<Custom<G>, _, _>::new(self, NoSetup {}, self.game()).serialize(serializer)
    }
}

/// The state is checked only by the game's own `Deserialize`; `#[serde(try_from)]` is the place for that.
impl<'de, G: Game + Deserialize<'de>> Deserialize<'de> for Playthrough<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let save = Envelope::<Custom<G>, NoSetup, G>::deserialize(deserializer)?;
        save.open().map(|save| save.history.resume(save.state)).map_err(de::Error::custom)
    }
}

impl<G: Game + Serialize + DeserializeOwned> Playthrough<G> {
    /// A game of your own as a save, for [`from_json`](Self::from_json).
    ///
    /// # Errors
    /// If the save would not load: it is too large, a command's text does not parse, or the game holds what JSON
    /// cannot, such as an infinite number or a map whose keys are tuples.
    pub fn to_json(&self) -> Result<String, Fault> {
        let refuse = |why: Fault| {
            Fault::error(None, format_args!("the game cannot be saved as JSON: {}", why.message()))
        };
        let text = json::write(self).map_err(refuse)?;
        // `serde_json` writes some values that it will not read, and now is the time to find out.
        json::parse::<Self>(&text).map_err(refuse)?;
        Ok(text)
    }
}
