//! How an encounter is shown.

mod cast;
mod front;
mod moves;
mod screen;
mod supplies;

pub use screen::heading;
