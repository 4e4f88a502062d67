//! The chance of each of some values.

use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;

use super::budget::Meter;
use super::interner::Interner;
use super::rules::estimated_heap_size;
use super::{Budget, ExhaustiveDice, SolveError};

/// The exact distribution of whatever a closure makes of its dice, within the default [`Budget`].
///
/// ```
/// use rpg_core::{dice::Dice, roll, solve::outcomes};
///
/// let advantage = outcomes(|dice| dice.roll(roll!("1d20")).max(dice.roll(roll!("1d20"))))?;
/// assert!((advantage.chance_that(|&roll| roll >= 11) - 0.75).abs() < 1e-12);
/// assert!((advantage.mean_of(|&roll| roll.into()).unwrap() - 13.825).abs() < 1e-12);
/// # Ok::<(), rpg_core::solve::SolveError>(())
/// ```
///
/// # Errors
/// If its rolls have no bound or are past the budget, or it acts differently with the same dice.
pub fn outcomes<T: Eq + Hash>(
    roll: impl Fn(&mut ExhaustiveDice) -> T,
) -> Result<Distribution<T>, SolveError> {
    Distribution::within(&Budget::default(), roll)
}

/// The chance of each different value: of a closure that rolls dice, or of the state that a game ends in.
#[derive(Clone)]
pub struct Distribution<T = u32> {
    values: Interner<T>,
    chances: Vec<f64>,
}

impl<T> Distribution<T> {
    pub(crate) fn new() -> Self {
        Self { values: Interner::default(), chances: Vec::new() }
    }

    /// Each value that can occur, with its chance. The order is the same in every run, and means nothing.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&T, f64)> {
        self.values.values().iter().zip(self.chances.iter().copied())
    }

    /// The chance of a value that passes a test.
    pub fn chance_that(&self, test: impl Fn(&T) -> bool) -> f64 {
        self.iter().filter(|(value, _)| test(value)).fold(0.0, |sum, (_, chance)| sum + chance)
    }

    /// The sum of all the chances: 1, less the chance that a game never ends.
    pub fn total(&self) -> f64 {
        self.chance_that(|_| true)
    }

    /// The average of a number that each value has, given that one occurs. `None` if none can, as in a game that
    /// never ends.
    pub fn mean_of(&self, number: impl Fn(&T) -> f64) -> Option<f64> {
        let sum = self.iter().fold(0.0, |sum, (value, chance)| sum + chance * number(value));
        (!self.chances.is_empty()).then(|| sum / self.total())
    }

    /// The distribution of something that follows from each value, with the chances of equal results added up.
    pub fn map<U: Eq + Hash>(&self, to: impl Fn(&T) -> U) -> Distribution<U> {
        Distribution::collected(self.iter().map(|(value, chance)| (to(value), chance)))
    }
}

impl<T: Eq + Hash> Distribution<T> {
    /// Like [`outcomes`], within another budget.
    ///
    /// # Errors
    /// As for [`outcomes`].
    pub fn within(budget: &Budget, roll: impl Fn(&mut ExhaustiveDice) -> T) -> Result<Self, SolveError> {
        let mut outcomes = Self::new();
        ExhaustiveDice::new(Meter::new(budget))
            .each(roll, |chance, value, meter| outcomes.add(value, chance, meter))?;
        Ok(outcomes)
    }

    /// The chance of one value.
    pub fn chance(&self, value: &T) -> f64 {
        self.values.find(value).map_or(0.0, |at| self.chances[at as usize])
    }

    #[inline]
    fn collected(chances: impl IntoIterator<Item = (T, f64)>) -> Self {
        let (mut all, mut meter) = (Self::new(), Meter::new(&Budget::default().with_memory(usize::MAX)));
        for (value, chance) in chances {
            all.add(value, chance, &mut meter).expect("out of memory");
        }
        all
    }

    pub(crate) fn add(&mut self, value: T, chance: f64, meter: &mut Meter) -> Result<(), SolveError> {
        if let Some(at) = self.values.find(&value) {
            self.chances[at as usize] += chance;
            return Ok(());
        }
        let heap_bytes = estimated_heap_size(&value);
        self.values.add(value, heap_bytes, meter)?;
        meter.push(&mut self.chances, chance)
    }
}

/// Of whole numbers, such as a blow's damage or the health left after a fight.
impl Distribution {
    /// In order, from the least.
    pub(crate) fn of(chances: impl IntoIterator<Item = (u32, f64)>) -> Self {
        let mut chances = Vec::from_iter(chances);
        chances.sort_by_key(|&(value, _)| value);
        Self::collected(chances)
    }

    /// The smallest value that can occur; 0 if none can.
    pub fn least(&self) -> u32 {
        self.values.values().iter().copied().min().unwrap_or(0)
    }

    /// The largest value that can occur; 0 if none can.
    pub fn most(&self) -> u32 {
        self.values.values().iter().copied().max().unwrap_or(0)
    }

    /// The average value, given that one occurs; 0 if none can.
    pub fn mean(&self) -> f64 {
        self.mean_of(|&value| value.into()).unwrap_or(0.0)
    }
}

impl<T: Eq + Hash> PartialEq for Distribution<T> {
    fn eq(&self, other: &Self) -> bool {
        self.chances.len() == other.chances.len()
            && self.iter().all(|(value, chance)| other.chance(value) == chance)
    }
}

impl<T: fmt::Debug> fmt::Debug for Distribution<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
