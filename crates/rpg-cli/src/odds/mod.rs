//! `rpg-cli odds`.

mod arena;
mod dungeon;
mod encounter;
mod without;

pub use arena::run as arena;
pub use dungeon::run as dungeon;
pub use encounter::run as encounter;
