//! How a front end follows long solving, and stops it.

use rpg_core::solve::Budget;

pub trait Watch {
    /// The budget, with whatever reports its progress and cancels it.
    fn watching(&self, budget: Budget) -> Budget;

    /// Whether the user has asked to stop, so that a failure says nothing about the game's size.
    fn is_cancelled(&self) -> bool;
}

/// For solving that nobody follows or stops.
pub struct Unwatched;

impl Watch for Unwatched {
    fn watching(&self, budget: Budget) -> Budget {
        budget
    }

    fn is_cancelled(&self) -> bool {
        false
    }
}
