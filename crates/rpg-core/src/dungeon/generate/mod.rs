//! Making a dungeon from a seed.

mod calibration;
mod contents;
mod deck;
mod heroes;
mod layout;
mod monsters;
mod recipe;
mod themes;

pub use recipe::{DungeonRecipe, GenerateError, GeneratedDungeon};
