//! Learning what a battle's positions are worth, by playing it. Careful play does so in encounters and in dungeons.
//!
//! Nothing here knows a rule, so every sort of move and monster is weighed alike.

mod candidates;
mod features;
mod habits;
mod layout;
mod network;
mod record;
mod spread;

pub(crate) use candidates::{Candidate, add_candidates, best_of, race};
pub(crate) use features::Features;
pub(crate) use habits::Habits;
pub(crate) use layout::Layout;
pub(crate) use network::{Feature, Network, Sum};
pub(crate) use record::Record;
pub(crate) use spread::Spread;
