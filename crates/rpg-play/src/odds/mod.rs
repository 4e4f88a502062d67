//! The answer of `odds dungeon`.

mod answer;
pub mod fights;
mod report;

pub use answer::{DungeonOdds, Estimate, RoomRow, Unsolved};
pub use report::report;
