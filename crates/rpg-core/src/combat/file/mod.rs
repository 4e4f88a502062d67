//! Reading and writing fighters and moves, which dungeon files and encounter files write alike.

mod fighters;
mod kinds;
mod moves;
pub(crate) mod write;

pub(crate) use fighters::{FoeEntry, HeroEntry};
pub(crate) use kinds::Kinds;
