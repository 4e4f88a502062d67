//! Reading fighters and moves, which dungeon files and encounter files write alike.

mod fighters;
mod kinds;
mod moves;

pub(crate) use fighters::{FoeEntry, HeroEntry};
pub(crate) use kinds::{Kinds, MOST_KINDS, TOO_MANY_KINDS};
