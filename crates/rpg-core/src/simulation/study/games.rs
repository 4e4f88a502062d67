//! The games behind a study's estimates.

use alloc::format;
use alloc::vec::Vec;

use crate::odds::answer::{Answer, Figure};
use crate::odds::sample::{Measured, Sample};
use crate::playout::{Run, Tally};
use crate::simulation::record::Record;
use crate::simulation::rules::play;
use crate::solve::{Analysis, Measure, Odds, Policy, Progress, Rules, Side, SolveError, Stage, TreeSearch};

/// The games that threads share between two reports of progress.
const ROUND: u64 = 32;
pub(super) const USUAL_TURN_LIMIT: u64 = 10_000;

/// Takes what is wanted from one game.
type Note<'n, S, A, T> = dyn Fn(&Record<S, A>) -> Result<T, SolveError> + Sync + 'n;

/// Which games to play.
pub(super) struct Schedule<'s, 'a, R: Rules> {
    pub start: &'s R::State,
    pub search: Option<&'s TreeSearch<'a, R>>,
    pub games: u64,
    /// `None` for the usual one.
    pub turn_limit: Option<u64>,
}

/// In the order of their numbers.
pub(super) struct Games<T>(pub Vec<Game<T>>);

pub(super) struct Game<T> {
    pub tally: Tally,
    /// Of the reward that is played for.
    total: f64,
    /// Whether the opponent had a choice.
    is_opposed: bool,
    pub note: T,
}

impl<R: Rules<State: Send + Sync> + Send + Sync> Schedule<'_, '_, R> {
    /// With the search in place of best play.
    pub(super) fn searched<Q, M: Measure, T: Send>(
        &self,
        analysis: &Analysis<'_, Q, M>,
        note: &Note<'_, R::State, R::Action, T>,
    ) -> Result<Games<T>, SolveError>
    where
        Q: Rules<State = R::State, Action = R::Action> + Sync,
    {
        let search =
            self.search.map_or_else(|| analysis.search(), |search| search.for_rules(analysis.rules()));
        self.played(&analysis.standing_in(&Policy::search(search)), note)
    }

    pub(super) fn played<Q, M: Measure, T: Send>(
        &self,
        analysis: &Analysis<'_, Q, M>,
        note: &Note<'_, R::State, R::Action, T>,
    ) -> Result<Games<T>, SolveError>
    where
        Q: Rules<State = R::State, Action = R::Action> + Sync,
    {
        let (rules, seed) = (analysis.rules(), self.search.map_or(0, TreeSearch::seed));
        let (start, turn_limit) = (self.start, self.turn_limit.unwrap_or(USUAL_TURN_LIMIT));
        let game = |number: u64| {
            let (run, mut seen) = (Run { turn_limit, ..Run::new(seed, number..number + 1) }, None);
            let tally =
                Record::each(run, |run, watch| play(analysis, start, run, Some(watch)), &mut |game| {
                    let is_opposed = game.steps().any(|(state, ..)| {
                        rules.mover(state) == Side::Opponent
                            && rules.actions(state).into_iter().nth(1).is_some()
                    });
                    let total = total(game, |before, action, after| analysis.score(before, action, after));
                    seen = Some((total, is_opposed, note(game)));
                })?;
            let (total, is_opposed, note) = seen.ok_or(SolveError::Inconsistent)?;
            Ok::<_, SolveError>(Game { tally, total: total?, is_opposed, note: note? })
        };
        let (budget, mut games) = (analysis.budget(), Vec::new());
        for first in (0..self.games).step_by(ROUND as usize) {
            budget.clone().at_stage(Stage::Simulating { games: first }).report(Progress::default())?;
            for game in budget.map(first..self.games.min(first + ROUND), game) {
                games.push(game?);
            }
        }
        Ok(Games(games))
    }
}

/// A reward's total in a game. It fails where an exact answer would.
pub(super) fn total<S, A: core::fmt::Debug>(
    game: &Record<S, A>,
    reward: impl Fn(&S, &A, &S) -> f64,
) -> Result<f64, SolveError> {
    game.steps().try_fold(0.0, |total, (before, action, after)| match reward(before, action, after) {
        reward if reward.is_finite() => Ok(total + reward),
        _ => Err(SolveError::RewardNotFinite { action: format!("{action:?}") }),
    })
}

impl<T> Game<T> {
    fn measured(&self, value: f64) -> Measured {
        Measured { value, is_finished: self.tally.unfinished() == 0 }
    }
}

impl<T> Games<T> {
    pub(super) fn sample(&self, value: impl Fn(&T) -> f64) -> Sample {
        Sample::of(self.0.iter().map(|game| game.measured(value(&game.note))))
    }

    /// What the games of a search say of the value of an analysis.
    pub(super) fn value<R: Rules, M: Estimated>(&self, analysis: &Analysis<'_, R, M>) -> Answer<M> {
        let is_opposed = analysis.plays_best(Side::Opponent) && self.0.iter().any(|game| game.is_opposed);
        // An unfinished game is no win, but its total could still go either way.
        let is_whole = M::IS_CHANCE || self.0.iter().all(|game| game.tally.unfinished() == 0);
        match analysis.plays_best(Side::Player) && !is_opposed && is_whole {
            true if analysis.wants_more(Side::Player) => Answer::AtLeast(M::estimate(self)),
            true => Answer::AtMost(M::estimate(self)),
            false => Answer::About(M::estimate(self)),
        }
    }

    /// How far each game's result lies above that of the other game on the same dice, times a sign.
    pub(super) fn lead<M: Estimated, U>(&self, others: &Games<U>, sign: f64) -> Sample {
        let pairs = self.0.iter().zip(&others.0).map(|(ours, theirs)| Measured {
            value: sign * M::result(ours) - sign * M::result(theirs),
            is_finished: ours.tally.unfinished() + theirs.tally.unfinished() == 0,
        });
        if M::IS_CHANCE { Sample::of_wins_lost(pairs) } else { Sample::of(pairs) }
    }
}

/// What is played for, as games tell of it.
pub(super) trait Estimated: Measure + Figure {
    const IS_CHANCE: bool;

    /// The chance of a win, or the total.
    fn number(self) -> f64;
    /// The same, in one game.
    fn result<T>(game: &Game<T>) -> f64;
    /// The chance of a draw, if that is played for.
    fn draws(self) -> f64;
    /// With another total, if that is what is played for.
    fn with_total(self, total: f64) -> Self;
    fn estimate<T>(games: &Games<T>) -> Self::Estimate;
}

impl Estimated for Odds {
    const IS_CHANCE: bool = true;

    fn number(self) -> f64 {
        self.win()
    }

    fn result<T>(game: &Game<T>) -> f64 {
        game.tally.rate()
    }

    fn draws(self) -> f64 {
        self.draw()
    }

    fn with_total(self, _: f64) -> Self {
        self
    }

    fn estimate<T>(games: &Games<T>) -> Tally {
        games.0.iter().fold(Tally::default(), |all, game| all.merge(game.tally.clone()))
    }
}

impl Estimated for f64 {
    const IS_CHANCE: bool = false;

    fn number(self) -> f64 {
        self
    }

    fn result<T>(game: &Game<T>) -> f64 {
        game.total
    }

    fn draws(self) -> f64 {
        0.0
    }

    fn with_total(self, total: f64) -> Self {
        total
    }

    fn estimate<T>(games: &Games<T>) -> Sample {
        Sample::of(games.0.iter().map(|game| game.measured(game.total)))
    }
}
