//! What can follow a *situation*: a game's state, less all that can no longer matter. Whatever looks ahead in a dungeon
//! goes by this.

mod canonical;
mod deed;
mod key;
mod memory;
mod outlook;
mod regions;
mod relevance;
mod search;
mod sketch;

pub(crate) use canonical::{Canonical, is_plain};
pub(crate) use deed::{Deed, Sequel, follow, gather, gathering};
pub(crate) use key::Key;
pub(crate) use outlook::{NEVER, Outlook};
pub(crate) use relevance::{Concern, Weight};
pub(crate) use search::{Aim, Edge, Errand, Graph, NodeId, Search, Target, sequel_work};
pub(crate) use sketch::{Sketch, Stride};
