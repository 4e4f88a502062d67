//! A fight, and any game's fighters, as a save holds them.

mod battle;
mod fight;
mod fighters;
mod fingerprint;
mod monsters;
mod moves;

pub(crate) use battle::{StoredFighter, StoredMarks};
pub(crate) use fighters::{StoredHero, StoredTraits};
pub(crate) use monsters::{FoeReader, FoeWriter, StoredFoe, StoredKind};
pub(crate) use moves::StoredMove;
