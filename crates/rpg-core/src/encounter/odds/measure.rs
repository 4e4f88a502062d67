//! What is read off the last state of a battle. The exact tables and simulated games average the same numbers.

use alloc::vec::Vec;

use crate::Status;
use crate::combat::{Battle, Sides, Supply};
use crate::monster::Refill;

/// A member is given by place.
pub(super) enum Measure {
    Wipe,
    AnyDies,
    AnyFalls,
    Dies(usize),
    Falls(usize),
    Health(usize),
    Spent(usize, Supply),
}

impl Measure {
    /// In the order of a tally's totals.
    pub(super) fn all(sides: Sides<'_>) -> Vec<Self> {
        let mut all = Vec::from([Self::Wipe, Self::AnyDies, Self::AnyFalls]);
        for at in sides.party() {
            all.extend([Self::Dies(at), Self::Falls(at), Self::Health(at)]);
            all.extend(
                sides
                    .stocks(at)
                    .into_iter()
                    .filter(|supply| supply.refills == Refill::Never)
                    .map(|supply| Self::Spent(at, supply)),
            );
        }
        all
    }

    #[inline]
    pub(super) fn of(&self, sides: Sides<'_>, battle: &Battle) -> u32 {
        match *self {
            Self::Wipe => (sides.status(battle) == Status::Lost).into(),
            Self::AnyDies => sides.party().any(|at| sides.is_dead(battle, at)).into(),
            Self::AnyFalls => sides.party().any(|at| sides.has_ever_fallen(battle, at)).into(),
            Self::Dies(at) => sides.is_dead(battle, at).into(),
            Self::Falls(at) => sides.has_ever_fallen(battle, at).into(),
            Self::Health(at) => sides.health(battle, at),
            Self::Spent(_, ref supply) => supply.size - supply.left(battle),
        }
    }
}
