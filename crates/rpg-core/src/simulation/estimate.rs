//! The chance in any rules, at any size.

use super::runner::Simulation;
use crate::odds::answer::Answer;
use crate::solve::{Analysis, Policy, Rules, Side, SolveError, TreeSearch};

impl<'a, R: Rules<State: Send + Sync + 'a, Action: 'a> + Send + Sync + 'a> Analysis<'a, R> {
    /// The [`odds`](Self::odds) if they fit the budget. Otherwise it plays so many games, on the search's seed, with
    /// the search in place of best play.
    ///
    /// # Errors
    /// Any but [`SolveError::PastBudget`].
    pub fn odds_or_estimate(
        &mut self,
        state: &R::State,
        search: TreeSearch<'a, R>,
        games: u64,
    ) -> Result<Answer, SolveError> {
        match self.odds(state) {
            Err(SolveError::PastBudget(_)) => {}
            exact => return exact.map(Answer::Exact),
        }
        let (seed, rules) = (search.seed(), self.rules());
        let simulation = Simulation::new(state, self.standing_in(&Policy::search(search)))?;
        let mut is_opposed = false;
        let tally = simulation.run_with(seed, 0..games, |before, _, _| {
            is_opposed |=
                rules.mover(before) == Side::Opponent && rules.actions(before).into_iter().nth(1).is_some();
        })?;
        let is_floor = self.plays_best(Side::Player) && !(is_opposed && self.plays_best(Side::Opponent));
        Ok(if is_floor { Answer::AtLeast(tally) } else { Answer::About(tally) })
    }
}
