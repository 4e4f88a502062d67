//! What makes a dungeon valid: its limits, its locks and what can be reached.

mod build;
mod key_walk;
mod missing_keys;
mod one_way;
mod reach;
mod traps;

pub(crate) use key_walk::reachable;
