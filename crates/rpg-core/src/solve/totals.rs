//! The chance of each total.

use alloc::vec::Vec;

/// The chance of each total that a reward can come to by the end of a game. Totals that differ by less than a part in a
/// billion count as one.
#[derive(Clone, Debug, PartialEq)]
pub struct Totals {
    /// From the least total.
    pub(super) chances: Vec<Share>,
    pub(super) mean: f64,
    pub(super) rest: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Share {
    pub total: f64,
    pub chance: f64,
}

/// Adds to a list that is in order, from a total that is no less than its last.
#[inline]
pub(super) fn append(list: &mut Vec<Share>, share: Share) {
    match list.last_mut() {
        // The order of adding decides the last digits.
        Some(last) if share.total - last.total <= 1e-9 * share.total.abs().max(1e-3) => {
            last.chance += share.chance
        }
        _ => list.push(share),
    }
}

impl Totals {
    /// From the totals of those that ended, out of so many games.
    pub(crate) fn of_games(mut ended: Vec<f64>, games: usize, mean: f64) -> Self {
        let (mut chances, count) = (Vec::new(), games.max(1) as f64);
        ended.sort_by(f64::total_cmp);
        ended.iter().for_each(|&total| append(&mut chances, Share { total, chance: 1.0 }));
        chances.iter_mut().for_each(|share| share.chance /= count);
        Self { chances, mean, rest: (games - ended.len()) as f64 / count }
    }

    /// Each total with its chance, from the least.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (f64, f64)> + DoubleEndedIterator {
        self.chances.iter().map(|share| (share.total, share.chance))
    }

    /// The average total. It counts [the rest](Self::rest) too, so it may be infinite or undefined.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// The chance that the game ends with a total that passes a test.
    pub fn chance_that(&self, test: impl Fn(f64) -> bool) -> f64 {
        self.iter().filter(|&(total, _)| test(total)).fold(0.0, |sum, (_, chance)| sum + chance)
    }

    /// The least total that this share of all games end at or below: 0.5 for the median. `None` if too few end.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        let mut sum = 0.0;
        let found = self.iter().find(|(_, chance)| {
            sum += chance;
            sum >= share * (1.0 - 1e-14)
        });
        found.map(|(total, _)| total)
    }

    /// The chance that is not listed: of a game that never ends, and of the tail that was cut.
    ///
    /// A game that can come back to a state has no longest length. Each such cycle is followed until less than 10⁻¹² of
    /// the chance that came into it is still there.
    pub fn rest(&self) -> f64 {
        self.rest
    }
}
