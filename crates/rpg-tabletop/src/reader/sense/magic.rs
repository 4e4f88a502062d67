//! What an entry says of spells.

use rpg_core::monster::Ability;

#[derive(Clone, Default)]
pub(crate) struct Magic {
    pub level: Option<u32>,
    pub ability: Option<Ability>,
    pub dc: Option<u32>,
    pub to_hit: Option<i32>,
    pub spells: Vec<Known>,
}

/// A spell as an entry names it.
#[derive(Clone)]
pub(crate) struct Known {
    pub name: String,
    /// The least level at which it is cast.
    pub level: u32,
    pub allowance: Allowance,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Allowance {
    /// As often as its entry can be used.
    Entry,
    AtWill,
    Daily(u32),
    Slots {
        level: u32,
        count: u32,
    },
}
