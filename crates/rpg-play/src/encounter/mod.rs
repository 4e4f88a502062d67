//! How an encounter is shown.

mod cast;
mod front;
mod moves;
mod screen;
pub mod supplies;

pub use screen::what_is_left;
