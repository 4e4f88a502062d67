//! From typed words to commands.

mod command;
mod input;

pub use command::Command;
pub(crate) use command::{KEYS, word_for_key};
pub use input::{Input, Thing};
pub(crate) use input::{examined, is_command, is_taken, opened, reworded};
