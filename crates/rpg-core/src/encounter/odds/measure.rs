//! What is read off the last state of a battle. The exact tables and simulated games average the same numbers.

use alloc::vec::Vec;

use crate::Status;
use crate::combat::{Battle, Sides};

/// A member is given by place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    Wipe,
    AnyDies,
    AnyFalls,
    Dies(usize),
    Falls(usize),
    Health(usize),
    #[expect(dead_code)]
    /// With a place among the member's stocks.
    Spent(usize, usize),
}

impl Measure {
    /// In the order of a tally's totals.
    pub(super) fn all(sides: Sides<'_>) -> Vec<Self> {
        let mut all = Vec::from([Self::Wipe, Self::AnyDies, Self::AnyFalls]);
        for at in sides.party() {
            all.extend([Self::Dies(at), Self::Falls(at), Self::Health(at)]);
        }
        all
    }

    #[inline]
    pub(super) fn of(self, sides: Sides<'_>, battle: &Battle) -> u32 {
        match self {
            Self::Wipe => (sides.status(battle) == Status::Lost).into(),
            Self::AnyDies => sides.party().any(|at| !sides.stands(battle, at)).into(),
            Self::AnyFalls => sides.party().any(|at| sides.has_ever_fallen(battle, at)).into(),
            Self::Dies(at) => (!sides.stands(battle, at)).into(),
            Self::Falls(at) => sides.has_ever_fallen(battle, at).into(),
            Self::Health(at) => sides.health(battle, at),
            Self::Spent(..) => 0,
        }
    }
}
