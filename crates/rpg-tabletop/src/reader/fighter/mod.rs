//! From a block's head and the sense of its entries to one fighter, in the core's keys.

mod action;
mod assembly;
mod combos;
mod header;
mod kit;
mod price;
mod spellbook;

pub(super) use assembly::block;
