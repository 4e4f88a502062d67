//! The input and output that `rpg-cli` and `maze-cli` share. Games of your own need only `rpg-core`.
//!
//! It is part of those two programs, which each ask for one exact version of it. It is not an API to build on.

#![warn(missing_docs)]

mod destination;
mod draft;
mod failure;
mod home;
mod keyboard;
mod lines;
mod output;
mod place;
mod read;
mod recognise;
mod report;
mod write;

pub use destination::{Destination, Output, has_ending};
pub use draft::Uninterrupted;
pub use failure::{Failure, exit};
pub use home::in_home;
pub use keyboard::keyboard_after;
pub use lines::PipedLines;
pub use output::{note, print_json, seed_or_random, stdout, usage_colours};
pub use read::Source;
pub use rpg_play::file::Kind;
pub use rpg_play::words::{count, printable};
pub use write::write_whole;
