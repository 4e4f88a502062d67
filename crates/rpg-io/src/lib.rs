//! The input and output that `rpg-cli` and `maze-cli` share. Games of your own need only `rpg-core`.
//!
//! It is part of those two programs, which each ask for one exact version of it. It is not an API to build on.

#![warn(missing_docs)]

mod access;
mod backup;
mod destination;
mod draft;
mod failure;
mod file_name;
mod keyboard;
mod lines;
#[cfg(target_os = "linux")]
mod mounted;
mod output;
mod overwrite;
mod place;
mod read;
mod recognise;
mod report;
mod save;
mod seed;
mod write;

pub use destination::{Destination, Output, has_ending};
pub use draft::Uninterrupted;
pub use failure::{Failure, exit};
pub use file_name::{for_shell, in_home, names_a_file, typed_path};
pub use keyboard::keyboard_after;
pub use lines::PipedLines;
pub use output::{note, print_json, stdout, usage_colours};
pub use overwrite::{Consent, Kept, would_lose, write_without_loss};
pub use read::Source;
pub use recognise::Content;
pub use rpg_play::file::Kind;
pub use rpg_play::words::{count, printable};
pub use save::{Saved, failing_after_a_failed_save, free_name, save_game};
pub use seed::seed_or_random;
pub use write::{write_private, write_whole};
