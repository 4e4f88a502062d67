//! Playing for a win and, among ways that are as good, for the quickest.

use super::Ending;
use super::value::{Margin, Value};

/// Chances of a win that differ by less than this share are as good as each other.
pub(crate) const AS_GOOD: f64 = Margin::AS_GOOD.share;

/// The best chance of a win, and the turns that it takes on average until the game ends or no win is left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(16))]
pub(crate) struct WinValue {
    pub win: f64,
    pub turns: f64,
}

impl WinValue {
    pub(crate) const WON: Self = Self { win: 1.0, turns: 0.0 };
    /// Also the start of a sum.
    pub(crate) const LOST: Self = Self { win: 0.0, turns: 0.0 };

    #[inline(always)]
    pub(crate) fn add(&mut self, weight: f64, other: Self) {
        self.win += weight * other.win;
        self.turns += weight * other.turns;
    }

    /// With the turn that leads to it.
    #[inline(always)]
    pub(crate) fn after_turn(self) -> Self {
        Self { turns: self.turns + 1.0, ..self }
    }

    /// Takes in another way, and returns whether it is the one to choose. The chance kept is always the highest.
    #[inline(always)]
    pub(crate) fn offer(&mut self, other: Self) -> bool {
        let is_better = other.win * (1.0 - AS_GOOD) > self.win;
        let is_quicker = other.win > self.win * (1.0 - AS_GOOD) && other.turns < self.turns * (1.0 - AS_GOOD);
        self.win = if other.win > self.win { other.win } else { self.win };
        if is_better || is_quicker {
            self.turns = other.turns;
        }
        is_better || is_quicker
    }
}

/// A chance of a win alone, for the first half of solving a cycle.
#[derive(Clone, Copy)]
pub(crate) struct Win(pub f64);

impl Value for Win {
    type Stored = f64;

    const ZERO: Self = Self(0.0);
    const ENDLESS: Self = Self(0.0);

    fn store(self) -> f64 {
        self.0
    }

    fn load(stored: f64) -> Self {
        Self(stored)
    }

    fn of_ending(ending: Ending) -> Self {
        Self(f64::from(ending == Ending::Won))
    }

    #[inline]
    fn add(&mut self, weight: f64, other: Self) {
        self.0 += weight * other.0;
    }

    #[inline]
    fn divided(self, by: f64) -> Self {
        Self(self.0 / by)
    }

    #[inline]
    fn beats(self, other: Self, margin: Margin) -> bool {
        margin.exceeds(self.0, other.0, self.0)
    }

    fn score(self) -> f64 {
        self.0
    }
}
