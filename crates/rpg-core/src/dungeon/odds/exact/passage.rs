//! How one situation leads to others.

use alloc::vec::Vec;

use crate::dungeon::model::{EndingId, RoomId};

/// A place in the list of situations.
pub(super) type SituationId = u32;
/// A place in [`HealthMaps`](super::health::HealthMaps).
pub(super) type MapId = u32;

/// Each way that a command, or the end of a fight, can turn out.
pub(super) type Passage = Vec<Arrival>;

#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub chance: f64,
    /// All that it does to the hero's health.
    pub health_map: MapId,
    pub entrance: Option<Entrance>,
    /// For a hero who lives.
    pub to: Destination,
}

/// Where an arrival enters a room.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Entrance {
    pub room: RoomId,
    /// Unless the situation knows of an earlier one.
    pub is_first: bool,
    /// The two parts of the arrival's health map.
    pub before: MapId,
    pub after: MapId,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Destination {
    /// At the goal, if by no ending.
    End {
        is_won: bool,
        ending: Option<EndingId>,
        room: RoomId,
    },
    Situation(SituationId),
}

impl Arrival {
    #[inline]
    pub(super) fn situation(&self) -> Option<SituationId> {
        if let Destination::Situation(id) = self.to { Some(id) } else { None }
    }
}
