//! How one situation leads to others.

use alloc::vec::Vec;

use crate::dungeon::model::RoomId;

/// A place in the list of situations.
pub(super) type SituationId = u32;

/// A way to other situations: first the health changes, and then any loot is rolled and everything is taken.
pub(super) struct Passage {
    /// The room that it enters, unless it stays.
    pub enters: Option<RoomId>,
    pub is_first_entry: bool,
    pub health_map: usize,
    pub arrivals: Vec<Arrival>,
}

#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub chance: f64,
    /// `None` is a win.
    pub to: Option<SituationId>,
}
