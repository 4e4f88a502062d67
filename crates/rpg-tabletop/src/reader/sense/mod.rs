//! From an entry's clauses to what they add up to.

mod arranging;
mod casting;
pub(super) mod context;
pub(super) mod deed;
pub(super) mod draft;
mod features;
mod lasting;
pub(super) mod magic;
mod openings;
mod outcomes;
pub(super) mod routine;
