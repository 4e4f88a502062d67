//! Playing a maze.

mod command;
mod editing;
mod guide;
mod plan;
mod session;
mod surroundings;

pub use command::Command;
pub use editing::refused_edit;
pub use guide::summary;
pub use session::{HELP, Reply, SAVE_FILE, Session, Standing};
pub use surroundings::surroundings;

/// The maze that is played when no other is given, as a `maze.txt`.
pub const BUILT_IN: &str = include_str!("built-in.txt");
