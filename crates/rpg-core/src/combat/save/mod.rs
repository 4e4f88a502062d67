//! A fight, and any game's monsters, as a save holds them.

mod fight;
mod fingerprint;
mod monsters;

pub(crate) use monsters::{
    FoeReader, FoeWriter, StoredFoe, StoredKind, StoredMove, check_traces, most_poison,
};
