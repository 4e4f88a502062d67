//! A quick guess at how one choice compares with another, so that only the likeliest few need be tried.
//!
//! It is linear in the position's features and in the target's, with a weight for each action.

use alloc::vec;
use alloc::vec::Vec;

use super::network::Feature;

const RATE: f32 = 0.02;
/// How much of the errors of the past is kept with each step, to scale the next by.
const MEMORY: f32 = 0.999;

/// Of one member.
#[derive(Clone)]
pub(crate) struct Habits {
    /// The actions, and one more for what they all have in common.
    columns: usize,
    /// For each row of features, the weights of a position that has it and then those of a target that does.
    weights: Vec<f32>,
    /// The squares of each weight's errors.
    errors: Vec<f32>,
}

impl Habits {
    pub(crate) fn new(rows: usize, actions: usize) -> Self {
        let columns = actions + 1;
        Self { columns, weights: vec![0.0; 2 * rows * columns], errors: vec![1.0; 2 * rows * columns] }
    }

    #[inline]
    fn start(&self, row: usize, is_targets: bool) -> usize {
        (2 * row + usize::from(is_targets)) * self.columns
    }

    /// What a position says for each action.
    #[inline]
    pub(crate) fn of_position(&self, position: &[Feature], guesses: &mut Vec<f32>) {
        guesses.clear();
        guesses.resize(self.columns, 0.0);
        for &Feature { row, size } in position {
            let weights = &self.weights[self.start(row, false)..][..self.columns];
            guesses.iter_mut().zip(weights).for_each(|(guess, weight)| *guess += size * weight);
        }
    }

    /// What a target adds to that for one of them.
    #[inline]
    pub(crate) fn of_target(&self, target: &[Feature], action: usize) -> f32 {
        let weight =
            |row| [action, self.columns - 1].map(|column| self.weights[self.start(row, true) + column]);
        target.iter().map(|&Feature { row, size }| size * weight(row).iter().sum::<f32>()).sum()
    }

    /// Moves the guess for a choice by some of its error.
    pub(crate) fn learn(&mut self, [position, target]: [&[Feature]; 2], action: usize, error: f32) {
        for (features, is_targets, column) in
            [(position, false, action), (target, true, action), (target, true, self.columns - 1)]
        {
            for &Feature { row, size } in features {
                let (at, slope) = (self.start(row, is_targets) + column, error * size);
                self.errors[at] = self.errors[at] * MEMORY + slope * slope;
                self.weights[at] += RATE * slope / libm::sqrtf(self.errors[at] + 1e-3);
            }
        }
    }
}
