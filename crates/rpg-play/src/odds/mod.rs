//! The answer of `odds dungeon`.

mod answer;
pub mod fights;
mod report;
mod size;

pub use answer::{BadQuestion, DungeonOdds, Estimate, Question, RoomRow, Unsolved};
pub use report::{in_words, report};
pub use size::what_is_large;
