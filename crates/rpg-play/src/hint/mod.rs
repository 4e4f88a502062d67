//! What `hint` says.

mod adviser;
mod arena;
mod dungeon;
mod encounter;
mod ranking;

pub use adviser::{Advice, Advised, Adviser, Hint};
pub use arena::ArenaAdviser;
pub use dungeon::DungeonAdviser;
pub use encounter::EncounterAdviser;
