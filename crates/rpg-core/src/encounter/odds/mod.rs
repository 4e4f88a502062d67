//! An encounter's odds: exact by the general solver, and past that by careful play.

mod abilities;
mod areas;
mod careful;
mod forecast;
mod game;
mod measure;
mod method;
mod outlook;
mod player;
mod rules;
mod tables;
mod variants;

pub use areas::Area;
pub use forecast::Forecast;
pub use outlook::{MemberOdds, Outlook, Spent, Verdict};
pub(crate) use tables::EncounterTables;
