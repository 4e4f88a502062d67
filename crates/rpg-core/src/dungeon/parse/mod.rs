//! From typed words to commands, and from names to the things that they mean.

mod command;
mod input;
mod label;
mod names;
mod pick;

pub use command::Command;
pub(crate) use command::{KEYS, word_for_key};
pub use input::{Input, Thing};
pub(crate) use input::{examined, is_command, is_taken, opened};
pub use label::Label;
pub(crate) use names::{Match, Names};
pub use pick::Pick;
#[cfg(feature = "serde")]
pub(crate) use pick::{nth, number, numbered};
