//! How much a question may cost, and why one has no answer.

use alloc::string::String;

/// New states for one question.
pub(crate) const STATES: usize = 2_000_000;
/// Outcomes held at once, at 16 bytes each.
pub(crate) const EDGES: usize = 12_000_000;
/// Dice drawn and steps re-run for one question, with the arithmetic on cycles counted at its like in time.
pub(crate) const DRAWS: u64 = 100_000_000;
/// Dice drawn in one blow.
pub(crate) const DRAWS_IN_A_STEP: usize = 256;

/// Why there are no exact odds. A wrong number is never given in their place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OddsError {
    /// The question needs more than 2,000,000 states, 12,000,000 outcomes held at once, or 100,000,000 draws.
    #[error(
        "the fight is past the solver's budget of 2,000,000 states and 100,000,000 draws; simulate it instead"
    )]
    TooLarge,
    /// A monster drew more than 256 rolls and chances in one move, as exploding dice can.
    #[error("the monster's rolls have no bound (over 256 in one move); limit them, or simulate it instead")]
    UnboundedRolls,
    /// A monster acted differently when re-run with the same dice.
    #[error(
        "the monster acted differently with the same dice; take randomness from its turn and keep state in its memory"
    )]
    Inconsistent,
    /// A policy chose an action that the game refuses. This is the action's name.
    #[error("the policy chose `{0}` where that is not legal")]
    IllegalAction(String),
}

/// The draws that are left for a question.
#[derive(Debug)]
pub(crate) struct Meter(pub u64);

impl Meter {
    #[inline]
    pub(crate) fn spend(&mut self, draws: usize) -> Result<(), OddsError> {
        let enough = self.0 >= draws as u64;
        self.0 = self.0.saturating_sub(draws as u64);
        if enough { Ok(()) } else { Err(OddsError::TooLarge) }
    }
}
