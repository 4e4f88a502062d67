//! How odds are asked for.

use rpg_core::dungeon::{UnknownEnding, UnknownRoom};
use rpg_core::odds::{Policy, Solvable, Solver};
use rpg_core::solve::{Budget, SolveError};

use crate::watch::Watch;

#[derive(Clone, Debug, Default)]
pub struct Question {
    /// The ids of rooms to play as if no exit led to.
    pub avoided: Vec<String>,
    pub mistakes: f64,
    pub budget: Budget,
    /// Whether to answer as if the game were past the budget.
    pub skips_exact: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum BadQuestion {
    #[error("--avoid: {0}")]
    Avoided(#[from] UnknownRoom),
    #[error("--ending: {0}")]
    Ending(#[from] UnknownEnding),
    #[error("--mistakes: {0}")]
    Mistakes(#[from] SolveError),
    #[error("--each-move: {0}")]
    Without(SolveError),
}

impl Question {
    pub(super) fn solver<G: Solvable>(
        &self,
        careful: Policy<'static, G::State, G::Action>,
        subject: &'static str,
        watch: &dyn Watch,
    ) -> Result<Solver<G::State, G::Action>, SolveError> {
        let policy = if self.skips_exact { careful } else { Policy::best() }.with_mistakes(self.mistakes)?;
        Ok(Solver::new(policy).with_budget(watch.watching(subject, self.budget.clone())))
    }
}
