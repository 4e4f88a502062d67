//! Reading and writing fighters and moves, which dungeon files and encounter files write alike.

mod conditions;
mod doubts;
mod fighters;
mod kinds;
mod moves;
pub(crate) mod write;

pub(crate) use doubts::{Doubts, SURE};
pub(crate) use fighters::{FoeEntry, HeroEntry};
pub(crate) use kinds::Kinds;
