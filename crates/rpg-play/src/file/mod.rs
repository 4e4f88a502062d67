//! Telling what the bytes of a user's file are.

mod decode;
mod kind;

pub use decode::{Unreadable, decode};
pub use kind::Kind;
