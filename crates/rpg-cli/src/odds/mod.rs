//! `rpg-cli odds`.

mod arena;
mod dungeon;

pub use arena::run as arena;
pub use dungeon::run as dungeon;
