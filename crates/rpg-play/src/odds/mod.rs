//! The answers of `odds dungeon` and `odds encounter`.

mod dungeon;
mod dungeon_report;
mod encounter;
mod encounter_report;
mod estimate;
pub mod fights;
mod question;
mod size;

pub use dungeon::{DungeonOdds, RoomRow};
pub use dungeon_report::{in_words, report};
pub use encounter::{Comparisons, EncounterOdds, LeftOutRow, MemberRow, Picks, Risks};
pub use encounter_report::{encounter_report, first_look, first_move, left_out};
pub(crate) use estimate::margin;
pub use estimate::{Estimate, Unsolved, WinChance};
pub use question::{BadQuestion, Question};
pub use size::what_is_large;
