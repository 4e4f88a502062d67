//! What every game's stored form is made of: the envelope, and its JSON.

mod binary;
mod envelope;
mod game;
pub(crate) mod json;
mod parts;

pub(crate) use binary::added;
pub(crate) use envelope::{ANOTHER_GAME, Envelope, Form, GameKind, History, Restored, impossible, require};
pub(crate) use game::{Stored, close, open, read, write};
pub(crate) use parts::{StoredChance, Text};
