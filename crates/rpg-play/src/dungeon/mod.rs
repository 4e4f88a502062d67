//! How a dungeon is shown.

mod choices;
mod controls;
mod examine;
mod front;
mod hero;
mod screen;
mod tabletop;
mod telling;

pub use choices::{ending_words, shown_variables};
