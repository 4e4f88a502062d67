//! What every game's stored form is made of: the envelope, and its JSON.

mod binary;
mod envelope;
mod game;
pub(crate) mod json;

pub(crate) use binary::added;
pub(crate) use envelope::{ANOTHER_GAME, Envelope, Form, GameKind, impossible, require};
pub(crate) use game::{Loaded, Stored, close, open, read, write};
