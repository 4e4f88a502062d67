//! What some games tell of a mean.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use crate::playout::{mean_interval, share_interval};
use crate::solve::Totals;

/// A number that was measured in each of some games, such as the health lost.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    games: u64,
    unfinished: u64,
    totals: Totals,
    interval: RangeInclusive<f64>,
}

/// One game's number.
#[derive(Clone, Copy)]
pub(crate) struct Measured {
    pub value: f64,
    pub is_finished: bool,
}

impl Sample {
    pub(crate) fn of(games: impl IntoIterator<Item = Measured>) -> Self {
        let games = Vec::from_iter(games);
        let values = Vec::from_iter(games.iter().map(|game| game.value));
        let ended = Vec::from_iter(games.iter().filter(|game| game.is_finished).map(|game| game.value));
        let mean = values.iter().fold(0.0, |sum, value| sum + value) / values.len().max(1) as f64;
        Self {
            games: games.len() as u64,
            unfinished: (games.len() - ended.len()) as u64,
            totals: Totals::of_games(ended, games.len(), mean),
            interval: mean_interval(&values),
        }
    }

    /// Of pairs of games on the same dice, each 1 if only the first was won, and -1 if only the second was.
    ///
    /// The interval is Bonett and Price's, which adds a pair of each kind: few pairs may differ, or none.
    pub(crate) fn of_wins_lost(pairs: impl Iterator<Item = Measured> + Clone) -> Self {
        let padded = Vec::from_iter(pairs.clone().map(|pair| pair.value).chain([1.0, -1.0]));
        let (sample, (low, high)) = (Self::of(pairs), mean_interval(&padded).into_inner());
        Self { interval: low.clamp(-1.0, sample.mean())..=high.clamp(sample.mean(), 1.0), ..sample }
    }

    /// Of a figure that is worked out from some games as a whole.
    pub(super) fn of_figure(mean: f64, interval: RangeInclusive<f64>, games: u64) -> Self {
        Self { games, unfinished: 0, totals: Totals::of_games(Vec::new(), 0, mean), interval }
    }

    /// Of 1 for each game that ended with a number that passes a test, and 0 for the others.
    pub(super) fn share(&self, test: impl Fn(f64) -> bool) -> Self {
        let hits = libm::round(self.totals.chance_that(test) * self.games as f64) as u64;
        let finished = self.games - self.unfinished;
        let game = |at| Measured { value: f64::from(at < hits), is_finished: at < finished };
        Self { interval: share_interval(hits, self.games), ..Self::of((0..self.games).map(game)) }
    }

    /// The games played.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The games that were given up at the turn limit. The mean counts what each had come to by then.
    pub fn unfinished(&self) -> u64 {
        self.unfinished
    }

    /// The average; 0 if there were no games.
    pub fn mean(&self) -> f64 {
        self.totals.mean()
    }

    /// The 95% confidence interval of the mean. It cannot allow for what is so rare that no game showed it.
    pub fn interval(&self) -> RangeInclusive<f64> {
        self.interval.clone()
    }

    pub(super) fn totals(&self) -> &Totals {
        &self.totals
    }
}
