//! What makes a dungeon valid: its limits, its locks and what can be reached.

mod explorer;
mod locks;
mod missing_keys;
mod one_way;
mod reach;
mod resolver;
mod traps;

pub(crate) use explorer::Explorer;
pub(crate) use locks::{HeldItem, HeldItems};
pub(crate) use one_way::{can_finish, leads_to_goal};
pub(crate) use resolver::Resolver;
