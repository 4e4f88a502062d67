//! What makes a dungeon valid: its limits, its locks and what can be reached.

mod build;
mod key_walk;
mod missing_keys;
mod one_way;
mod reach;
mod story;
mod traps;

pub(crate) use key_walk::reachable;
pub use story::{DeadEnd, StoryCheck, check_story};
