//! A game's chance at any size: exact if that fits, and otherwise simulated.

use core::fmt;

use super::{Simulation, Tally};
use crate::solve::{Analysis, Odds, Policy, Rules, Side, SolveError, TreeSearch};

/// The chance of a win, and how it is known. It displays as "93.6%", or as
/// "at least 88.4% (estimated: a search won 91.2%, 88.4% to 93.4%)".
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Answer {
    /// The game was solved.
    Exact(Odds),
    /// A search played these games for the player. Best play has at least its chance.
    AtLeast(Tally),
    /// These games were played, and are no bound: the player has a policy, or a search played for the opponent.
    About(Tally),
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tally = match self {
            Self::Exact(odds) => return odds.fmt(f),
            Self::AtLeast(tally) | Self::About(tally) => tally,
        };
        let (low, high) = tally.interval().into_inner();
        let [rate, low, high] = [tally.rate(), low, high].map(|share| 100.0 * share);
        match self {
            // A few lucky games would put the rate itself above the truth.
            Self::AtLeast(_) => {
                write!(f, "at least {low:.1}% (estimated: a search won {rate:.1}%, {low:.1}% to {high:.1}%)")
            }
            _ => write!(f, "about {rate:.1}% (estimated: {low:.1}% to {high:.1}%)"),
        }
    }
}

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
        let simulation = Simulation::of_rules(self.standing_in(&Policy::search(search)), state.clone())?;
        let mut is_opposed = false;
        let tally = simulation.run_with(seed, 0..games, |before, _, _| {
            is_opposed |=
                rules.mover(before) == Side::Opponent && rules.actions(before).into_iter().nth(1).is_some();
        })?;
        let is_floor = self.plays_best(Side::Player) && !(is_opposed && self.plays_best(Side::Opponent));
        Ok(if is_floor { Answer::AtLeast(tally) } else { Answer::About(tally) })
    }
}
