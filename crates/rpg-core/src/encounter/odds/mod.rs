//! An encounter's odds: exact by the general solver, and past that by careful play.

mod careful;
mod game;
mod method;
mod player;
mod rules;
mod tables;

pub(crate) use tables::EncounterTables;
pub use tables::{MemberOdds, Outlook};
