//! A guess at a position's worth: a small neural network over sparse features.
//!
//! Each feature adds its row to a sum, so a move that changes one fighter changes the sum cheaply. The sum's first number
//! goes straight to the result, and the rest are one hidden layer. There is only plain arithmetic in it, so it is the same
//! on every platform.

use alloc::vec::Vec;

use crate::dice::{Dice, Roll, SeededDice};

const WIDTH: usize = 16;
/// How much of the errors of the past is kept with each step, to scale the next by.
const MEMORY: f32 = 0.9999;

pub(crate) type Sum = [f32; WIDTH];

#[derive(Clone, Copy)]
pub(crate) struct Feature {
    pub row: usize,
    pub size: f32,
}

#[derive(Clone)]
pub(crate) struct Network {
    rows: Vec<Sum>,
    output: Sum,
    /// For each row, and last for the output, the squares of its errors.
    errors: Vec<f32>,
}

impl Network {
    /// One that gives just the sum of these weights, each times its feature. Its hidden numbers begin in pairs that cancel.
    pub(crate) fn new(weights: &[f32]) -> Self {
        let mut dice = SeededDice::new(0);
        let mut row = |&weight: &f32| {
            let pairs = [(); WIDTH / 2].map(|()| (dice.roll(Roll::below(2001)) as f32 / 1000.0 - 1.0) * 0.15);
            let sign = |lane: usize| [0.5, -0.5][lane / 2 % 2];
            core::array::from_fn(
                |lane| if lane == 0 { weight } else { pairs[lane / 2] + sign(lane) * weight },
            )
        };
        let output = core::array::from_fn(|lane| if lane < 2 { 0.0 } else { [0.3, -0.3][lane % 2] });
        Self {
            rows: weights.iter().map(&mut row).collect(),
            output,
            errors: alloc::vec![1.0; weights.len() + 1],
        }
    }

    #[inline(always)]
    pub(crate) fn add(&self, sum: &mut Sum, Feature { row, size }: Feature) {
        for (sum, weight) in sum.iter_mut().zip(&self.rows[row]) {
            *sum += size * weight;
        }
    }

    /// From 0 to 1.
    #[inline(always)]
    pub(crate) fn worth(&self, sum: &Sum) -> f32 {
        // Four sums, which a processor adds at once.
        let mut sums = [sum[0], 0.0, 0.0, 0.0];
        for (lane, (&hidden, weight)) in sum.iter().zip(self.output).enumerate() {
            sums[lane % 4] += if hidden > 0.0 { hidden } else { 0.0 } * weight;
        }
        let margin = (sums[0] + sums[1]) + (sums[2] + sums[3]);
        // Near enough to the logistic function.
        let root = 1.0 + margin.abs().min(100.0) / 4.0;
        let odds = (root * root) * (root * root);
        (if margin > 0.0 { odds } else { 1.0 }) / (1.0 + odds)
    }

    pub(crate) fn sum(&self, features: &[Feature]) -> Sum {
        let mut sum = Sum::default();
        features.iter().for_each(|&feature| self.add(&mut sum, feature));
        sum
    }

    /// Moves the worth of a position towards a target.
    pub(crate) fn learn(&mut self, features: &[Feature], target: f32, rate: f32) {
        let sum = self.sum(features);
        let error = target - self.worth(&sum);
        let mut step = |row: usize, error: f32| {
            self.errors[row] = self.errors[row] * MEMORY + error * error;
            rate * error / libm::sqrtf(self.errors[row] + 1e-6)
        };
        let slope: Sum = core::array::from_fn(|lane| {
            if lane == 0 { 1.0 } else { f32::from(sum[lane] > 0.0) * self.output[lane] }
        });
        for &Feature { row, size } in features {
            let step = step(row, error * size);
            self.rows[row].iter_mut().zip(slope).for_each(|(weight, slope)| *weight += step * slope);
        }
        let step = step(self.rows.len(), error);
        for (weight, &hidden) in self.output.iter_mut().zip(&sum).skip(1) {
            *weight = (*weight + step * hidden.max(0.0)).clamp(-2.0, 2.0);
        }
    }
}
