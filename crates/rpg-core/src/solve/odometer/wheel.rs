//! One roll or chance of a step, and the chance of each of its outcomes.

use alloc::boxed::Box;

use crate::dice::{Chance, Pool, Roll, Shape};

/// What a wheel was made for, in a form that is quick to compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Request(u64, u32);

impl Request {
    #[inline(always)]
    fn new(first: u32, second: u32, third: u32) -> Self {
        Self(u64::from(second) << 32 | u64::from(first), third)
    }

    #[inline(always)]
    pub(super) fn pool(pool: Pool) -> Self {
        Self::new(pool.least, pool.dice, pool.sides)
    }

    /// No pool that is drawn has 0 dice.
    #[inline(always)]
    pub(super) fn chance(chance: Chance) -> Self {
        Self::new(chance.hits(), 0, chance.out_of())
    }

    /// No pool has this many dice. There is room only for the ends: see [`Wheel::has_other_shape`].
    #[inline(always)]
    pub(super) fn terms(roll: &Roll) -> Self {
        Self::new(roll.least(), u32::MAX, roll.most())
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
    /// Whether it was made for another roll, which may have the same ends.
    pub(super) fn has_other_shape(&self, roll: &Roll, sums: &[Sum]) -> bool {
        matches!(self.weights, Weights::Sum(sum) if sums[sum].shape != roll.shape())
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
    pub shape: Shape,
    pub chances: Box<[f64]>,
}
