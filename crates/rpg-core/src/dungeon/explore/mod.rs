//! What can follow a *situation*: a game's state, less all that can no longer matter. Whatever looks ahead in a dungeon
//! goes by this.

mod canonical;
mod deed;
mod memory;
mod regions;
mod relevance;

pub(crate) use canonical::{Canonical, is_plain};
pub(crate) use deed::{Deed, Sequel, follow, gather, gathering};
