//! What makes a dungeon valid: its limits, its locks and what can be reached.

mod build;
mod explorer;
mod missing_keys;
mod one_way;
mod reach;
mod traps;

pub(crate) use explorer::Explorer;
