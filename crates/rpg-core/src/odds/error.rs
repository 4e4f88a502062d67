//! Why a fight or an arena has no exact odds.

use alloc::string::String;

use crate::solve::SolveError;

/// Why there are no exact odds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OddsError {
    /// The question needs more than its [`Budget`](crate::solve::Budget).
    /// [`Solver::limit_reached`](super::Solver::limit_reached) says which part.
    #[error("the game is past the solver's budget of memory or work; simulate it instead")]
    TooLarge,
    /// A monster drew more than 256 rolls and chances in one move, as exploding dice can.
    #[error("the monster's rolls have no bound (over 256 in one move); limit them, or simulate it instead")]
    UnboundedRolls,
    /// A monster acted differently when re-run with the same dice. This is a spot check, so its absence proves nothing.
    #[error(
        "the monster acted differently with the same dice; take randomness from its turn and keep state in its memory"
    )]
    Inconsistent,
    /// A policy chose an action that the game refuses. This is the action's name.
    #[error("the policy chose `{0}` where that is not legal")]
    IllegalAction(String),
    /// The budget's progress callback asked to stop.
    #[error("{}", SolveError::Cancelled)]
    Cancelled,
    /// The fight can go on for ever, so it has no expected number of rounds.
    #[error("the fight can go on for ever, so the expected number of rounds is infinite")]
    Endless,
}

impl OddsError {
    pub(crate) fn new(error: SolveError) -> Self {
        match error {
            SolveError::PastBudget(_) => Self::TooLarge,
            SolveError::Cancelled => Self::Cancelled,
            SolveError::UnboundedRolls => Self::UnboundedRolls,
            SolveError::IllegalAction { action, .. } => Self::IllegalAction(action),
            SolveError::EndlessTotal => Self::Endless,
            // Our own rules have no other fault, so it is a monster's.
            _ => Self::Inconsistent,
        }
    }
}
