//! A fight, and any game's fighters, as a save holds them.

mod fight;
mod fighters;
mod fingerprint;
mod monsters;
mod moves;

pub(crate) use fighters::{StoredCondition, StoredHero, StoredTraits};
pub(crate) use monsters::{FoeReader, FoeWriter, StoredFoe, StoredKind, check_traces, most_poison};
pub(crate) use moves::StoredMove;
