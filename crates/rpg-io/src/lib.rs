//! The input and output that `rpg-cli` and `maze-cli` share. Games of your own need only `rpg-core`.
//!
//! It is part of those two programs, which each ask for one exact version of it. It is not an API to build on.

#![warn(missing_docs)]

mod access;
mod backup;
mod destination;
mod draft;
mod failure;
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
mod seed;
mod typed_path;
mod write;

pub use destination::{Destination, Output, has_ending};
pub use draft::Uninterrupted;
pub use failure::{Failure, exit};
pub use keyboard::keyboard_after;
pub use lines::PipedLines;
pub use output::{note, print_json, stdout, usage_colours};
pub use overwrite::{Consent, Kept, would_lose, write_without_loss};
pub use read::Source;
pub use recognise::Content;
pub use rpg_play::file::Kind;
pub use rpg_play::words::{count, printable};
pub use seed::seed_or_random;
pub use typed_path::{in_home, names_a_file};
pub use write::{write_private, write_whole};
