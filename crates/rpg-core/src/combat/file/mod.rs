//! Reading and writing fighters and moves, which dungeon files and encounter files write alike.

mod doubts;
mod fighters;
mod foes;
mod kinds;
mod moves;
mod profile;
mod sources;
mod terms;
mod traits;
mod words;

pub(crate) use doubts::Doubts;
pub(crate) use fighters::HeroEntry;
pub(crate) use foes::{FoeEntry, write_foe};
pub(crate) use kinds::{Kinds, write_kinds};
pub(crate) use moves::write_move;
pub(crate) use profile::{ANY_STATS, NO_STATS, SURE};
pub(crate) use sources::ORIGINS;
