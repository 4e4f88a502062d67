//! The answers of `odds dungeon` and `odds encounter`.

mod dungeon;
mod dungeon_report;
mod encounter;
mod encounter_report;
pub mod endings;
mod estimate;
pub mod fights;
mod left_out;
mod question;
mod readings;
mod size;
pub mod without;

pub use dungeon::{DungeonOdds, RoomRow};
pub use dungeon_report::{in_words, report};
pub use encounter::{Comparisons, EncounterOdds, MemberRow, Picks, Risks};
pub use encounter_report::{LEAST_SPENT, OtherWay, encounter_report, first_look, first_move, other_ways};
pub(crate) use estimate::margin;
pub use estimate::{Estimate, Unsolved, WinChance};
pub use left_out::{LeftOutRow, left_out};
pub use question::{BadQuestion, Question};
pub use readings::Readings;
pub use size::what_is_large;
