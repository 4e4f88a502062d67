//! A dungeon's odds: its exact tables, play past them, and the tools for authors that stand on both.

mod audit;
mod careful;
mod exact;
mod following;
mod heuristic;
mod player;
mod rush;
mod stalemate;
mod tune;

pub use audit::impassable_rooms;
pub(crate) use exact::DungeonTables;
pub use exact::{DungeonReport, RoomOdds};
pub(crate) use following::Following;
pub(crate) use player::DungeonPlayer;
pub use tune::{TuneError, Tuning, tune};
