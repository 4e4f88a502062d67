//! The chance of each of some whole numbers.

use alloc::collections::BTreeMap;

use crate::solve::Outcomes;

/// The chance of each value: of a blow's damage, or of the health left after a fight.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Distribution(BTreeMap<u32, f64>);

impl Distribution {
    pub(crate) fn new(outcomes: &Outcomes<u32>) -> Self {
        Self(outcomes.iter().map(|(&value, chance)| (value, chance)).collect())
    }

    pub(crate) fn of(chances: BTreeMap<u32, f64>) -> Self {
        Self(chances)
    }

    /// The smallest value that can occur; 0 if none can.
    pub fn least(&self) -> u32 {
        self.0.first_key_value().map_or(0, |(&value, _)| value)
    }

    /// The largest value that can occur; 0 if none can.
    pub fn most(&self) -> u32 {
        self.0.last_key_value().map_or(0, |(&value, _)| value)
    }

    /// The average value, given that one occurs; 0 if none can.
    pub fn mean(&self) -> f64 {
        let sum: f64 = self.iter().map(|(value, chance)| f64::from(value) * chance).sum();
        if sum > 0.0 { sum / self.total() } else { 0.0 }
    }

    /// The chance of one value.
    pub fn chance(&self, value: u32) -> f64 {
        self.0.get(&value).copied().unwrap_or(0.0)
    }

    /// The sum of all the chances: 1, less the chance that a fight never ends.
    pub fn total(&self) -> f64 {
        self.0.values().fold(0.0, |total, chance| total + chance)
    }

    /// Each value that can occur, with its chance, from the least.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u32, f64)> + ExactSizeIterator {
        self.0.iter().map(|(&value, &chance)| (value, chance))
    }
}
