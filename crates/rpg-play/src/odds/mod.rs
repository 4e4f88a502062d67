//! The answers of `odds dungeon` and `odds encounter`.

mod answer;
mod encounter;
mod encounter_report;
mod estimate;
pub mod fights;
mod report;
mod size;

pub use answer::{BadQuestion, DungeonOdds, Question, RoomRow, Unsolved};
pub use encounter::{EncounterOdds, MemberRow};
pub use encounter_report::encounter_report;
pub use estimate::{Estimate, WinChance};
pub use report::{in_words, report};
pub use size::what_is_large;
