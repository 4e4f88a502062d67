//! A dungeon's odds: its exact tables, play past them, and the rooms that no hero can pass.

mod abilities;
mod audit;
mod careful;
mod counts;
mod exact;
mod following;
mod method;
mod player;
mod practised;
mod random;
mod rush;
mod slip;
mod story;

pub(crate) use audit::best_possible_hero;
pub use audit::impassable_rooms;
pub(crate) use careful::Careful;
pub(crate) use exact::DungeonTables;
pub use exact::{DungeonReport, RoomOdds};
