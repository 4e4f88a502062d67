//! One roll or chance of a step, and the chance of each of its outcomes.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use crate::dice::{Chance, Formula, Roll, Shape};

/// What a wheel was made for, in a form that is quick to compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Request(u64, u32);

impl Request {
    #[inline(always)]
    fn new(first: u32, second: u32, third: u32) -> Self {
        Self(u64::from(second) << 32 | u64::from(first), third)
    }

    #[inline(always)]
    pub(super) fn roll(roll: Roll) -> Self {
        Self::new(roll.least(), roll.dice_count(), roll.sides())
    }

    /// No roll that is drawn has 0 dice.
    #[inline(always)]
    pub(super) fn chance(chance: Chance) -> Self {
        Self::new(chance.hits(), 0, chance.out_of())
    }

    /// No roll has this many dice. There is room only for the ends: see [`Wheel::has_other_shape`].
    #[inline(always)]
    pub(super) fn formula(formula: &Formula) -> Self {
        Self::new(formula.least(), u32::MAX, formula.most())
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Wheel {
    pub request: Request,
    pub at: u32,
    pub last: u32,
    /// The chance of the wheels before this one, as they stand.
    pub before: f64,
    /// The chance of those and this one.
    pub chance: f64,
    pub weights: Weights,
}

impl Wheel {
    /// Whether it was made for another formula, which may have the same ends.
    pub(super) fn has_other_shape(&self, formula: &Formula, sums: &[Sum]) -> bool {
        matches!(self.weights, Weights::Sum(sum) if !sums[sum].has_shape(formula.shape()))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Weights {
    Even(f64),
    /// The first outcome's chance, and the second's.
    Two([f64; 2]),
    /// A place among the dice's sums.
    Sum(usize),
}

impl Weights {
    /// The chances of the first outcomes, and that of each later one.
    #[inline(always)]
    pub(super) fn split<'a>(&'a self, sums: &'a [Sum]) -> (&'a [f64], f64) {
        match *self {
            Self::Even(chance) => (&[], chance),
            Self::Two(ref chances) => (chances, 0.0),
            Self::Sum(sum) => (&sums[sum].chances, 0.0),
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, at: u32, sums: &[Sum]) -> f64 {
        let (listed, rest) = self.split(sums);
        listed.get(at as usize).copied().unwrap_or(rest)
    }
}

/// The chance of each total of several dice, so that they are one weighted draw.
#[derive(Debug)]
pub(super) struct Sum {
    pub of: Source,
    pub chances: Box<[f64]>,
}

#[derive(Debug, PartialEq)]
pub(super) enum Source {
    Roll { dice: u32, sides: u32 },
    Formula(Box<Shape>),
}

impl Sum {
    pub(super) fn has_shape(&self, shape: &Shape) -> bool {
        matches!(&self.of, Source::Formula(own) if **own == *shape)
    }
}

/// Adds one die at a time with a sliding window. Only the rising half is summed and the other is its mirror image,
/// because on the way down the window would cancel to noise.
pub(super) fn totals(dice: u32, sides: usize) -> Vec<f64> {
    let mut chances = vec![1.0];
    for _ in 0..dice {
        let length = chances.len() + sides - 1;
        let mut next = vec![0.0; length];
        let mut window = 0.0;
        for total in 0..length.div_ceil(2) {
            window += chances.get(total).unwrap_or(&0.0)
                - total.checked_sub(sides).map_or(0.0, |left| chances[left]);
            next[total] = window / sides as f64;
            next[length - 1 - total] = next[total];
        }
        chances = next;
    }
    chances
}
