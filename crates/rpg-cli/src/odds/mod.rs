//! `rpg-cli odds`.

mod arena;
mod dungeon;
mod fights;

pub use arena::run as arena;
pub use dungeon::run as dungeon;
