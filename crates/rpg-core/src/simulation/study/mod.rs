//! A designer's questions about any rules, at any size.

mod actions;
mod games;

use alloc::vec::Vec;
use core::fmt;

use self::actions::Grouping;
use self::games::{Estimated, Schedule};
use super::record::Record;
use crate::odds::action_report::ActionReport;
use crate::odds::answer::{Answer, Figure};
use crate::playout::TURN_LIMIT;
use crate::solve::{Analysis, Measure, Odds, Rules, Side, SolveError, Totals, TreeSearch};

/// Answers a designer's questions about the game that follows one state, as an [`Analysis`] plays it. Make one with
/// [`Analysis::study`].
///
/// An answer is exact if it fits the analysis's budget. Otherwise it is an estimate from simulated games, in which a
/// search stands in for best play. No question fails with [`SolveError::PastBudget`], and each can fail with any other.
///
/// ```
/// use rpg_core::combat::{Action, Fight, Hero};
/// use rpg_core::monster::Dragon;
/// use rpg_core::solve::{Analysis, GameRules, Side};
///
/// let mut best = Analysis::new(GameRules::new());
/// let mut study = best.study(&Fight::new(Hero::default().with_health(40), Dragon)?);
/// println!("Rounds: {}", study.distribution(|_, _, _| 1.0)?);
///
/// let heal = study.actions(Side::Player, |_, &action| (action == Action::Heal).then_some("Heal"))?;
/// assert!(heal[0].without.win() < study.value()?.win());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Study<'s, 'a, R: Rules, M: Measure = Odds> {
    analysis: &'s mut Analysis<'a, R, M>,
    start: R::State,
    search: Option<TreeSearch<'a, R>>,
    games: u64,
    turn_limit: Option<u64>,
    /// Whether the game itself has proved to be past the budget. It is not tried again.
    is_too_large: bool,
}

impl<'a, R: Rules, M: Measure> Analysis<'a, R, M> {
    /// For a designer's questions about the game from this state.
    pub fn study(&mut self, start: &R::State) -> Study<'_, 'a, R, M> {
        let start = start.clone();
        Study { analysis: self, start, search: None, games: 200, turn_limit: None, is_too_large: false }
    }
}

impl<'a, R: Rules<State: Send + Sync + 'a, Action: 'a> + Send + Sync + 'a> Analysis<'a, R> {
    /// The [`odds`](Self::odds) if they fit the budget. Otherwise it plays so many games, on the search's seed, with
    /// the search in place of best play. That is the [`value`](Study::value) of a study.
    ///
    /// # Errors
    /// Any but [`SolveError::PastBudget`].
    pub fn odds_or_estimate(
        &mut self,
        state: &R::State,
        search: TreeSearch<'a, R>,
        games: u64,
    ) -> Result<Answer, SolveError> {
        self.study(state).with_search(search).with_games(games).with_turn_limit(TURN_LIMIT).value()
    }
}

#[allow(private_bounds, reason = "both measures have it")]
impl<'a, R, M> Study<'_, 'a, R, M>
where
    R: Rules<State: Send + Sync + 'a, Action: 'a> + Send + Sync + 'a,
    M: Measure + Figure + Estimated,
{
    /// The same study with this search to stand in for best play. The games are played on its seed.
    ///
    /// By default it has the analysis's own aim, and the default settings.
    #[must_use]
    pub fn with_search(self, search: TreeSearch<'a, R>) -> Self {
        Self { search: Some(search), ..self }
    }

    /// The same study with this many games for each estimate, in place of 200.
    #[must_use]
    pub fn with_games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// The same study, giving a simulated game up after this many steps.
    ///
    /// By default that is 10,000. A game without some [actions](Self::actions) gets less: ten times the longest game with
    /// them, and at least 200.
    #[must_use]
    pub fn with_turn_limit(self, turn_limit: u64) -> Self {
        Self { turn_limit: Some(turn_limit), ..self }
    }

    /// What the analysis plays for: the odds, or the expected total.
    pub fn value(&mut self) -> Result<Answer<M>, SolveError> {
        match self.exactly(|_, _, value| Ok(value))? {
            Some(value) => Ok(Answer::Exact(value)),
            None => Ok(self.schedule().searched(self.analysis, &|_| Ok(()))?.value(self.analysis)),
        }
    }

    /// The mean of any reward's total, and the chance of each total.
    ///
    /// The reward is given the state before a step, the action and the state after it: `|_, _, _| 1.0` counts steps. If
    /// the game fits the budget and its totals do not, best play itself plays the games of the estimate.
    pub fn distribution(
        &mut self,
        reward: impl Fn(&R::State, &R::Action, &R::State) -> f64 + Sync,
    ) -> Result<Answer<Totals>, SolveError> {
        if let Some(totals) = self.exactly(|analysis, start, _| analysis.totals(start, &reward))? {
            return Ok(Answer::Exact(totals));
        }
        let total = |game: &Record<_, _>| games::total(game, &reward);
        let games = match self.exactly(|analysis, start, _| analysis.prepare(start))? {
            Some(()) => self.schedule().played(self.analysis, &total)?,
            None => self.schedule().searched(self.analysis, &total)?,
        };
        Ok(Answer::About(games.sample(|&total| total)))
    }

    /// For each of a side's actions, how often it is used and what it would cost to forbid it. The dearest comes first.
    ///
    /// `key` puts actions into groups, such as all the ways to play one card, and gives `None` for those to leave out.
    /// A group is listed if it is ever one of several to choose from. Both sides know that it is forbidden. Where every
    /// legal action is in the group, they stay legal: see [`ActionReport::forced`].
    ///
    /// Each group takes a solve of its own. Either every report is exact, or every one is an estimate by the search.
    ///
    /// # Errors
    /// [`SolveError::Unsupported`] unless the side plays best or at random: no other policy knows what to do instead.
    pub fn actions<K: PartialEq + Send + Sync>(
        &mut self,
        side: Side,
        key: impl Fn(&R::State, &R::Action) -> Option<K> + Sync,
    ) -> Result<Vec<ActionReport<K, M>>, SolveError> {
        if !self.analysis.adapts(side) {
            return Err(SolveError::Unsupported(
                "actions can be forbidden only to a side that plays best or at random; count a policy's uses with a reward",
            ));
        }
        let grouping = Grouping { side, key: &key };
        let mut reports =
            match self.exactly(|analysis, start, value| grouping.solved(analysis, start, value))? {
                Some(reports) => reports,
                None => grouping.estimated(self.analysis, self.schedule())?,
            };
        reports.sort_by(|a, b| {
            let by = |figure: fn(&ActionReport<K, M>) -> f64| figure(b).total_cmp(&figure(a));
            by(|each| each.cost.mean()).then(by(|each| each.draws_lost)).then(by(|each| each.uses.mean()))
        });
        Ok(reports)
    }

    /// Solves the game, and asks a question that is given its value. `None` if either is past the budget.
    fn exactly<T>(
        &mut self,
        question: impl FnOnce(&mut Analysis<'a, R, M>, &R::State, M) -> Result<T, SolveError>,
    ) -> Result<Option<T>, SolveError> {
        if self.is_too_large {
            return Ok(None);
        }
        let value = self.analysis.value(&self.start);
        self.is_too_large = matches!(value, Err(SolveError::PastBudget(_)));
        match value.and_then(|value| question(self.analysis, &self.start, value)) {
            Err(SolveError::PastBudget(_)) => Ok(None),
            answer => answer.map(Some),
        }
    }

    fn schedule(&self) -> Schedule<'_, 'a, R> {
        Schedule {
            start: &self.start,
            search: self.search.as_ref(),
            games: self.games,
            turn_limit: self.turn_limit,
        }
    }
}

impl<R: Rules, M: Measure> fmt::Debug for Study<'_, '_, R, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Study")
            .field("analysis", &self.analysis)
            .field("games", &self.games)
            .finish_non_exhaustive()
    }
}
