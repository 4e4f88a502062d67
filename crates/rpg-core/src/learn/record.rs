//! One practice game, to be learnt from by temporal differences.

use alloc::vec::Vec;
use core::ops::Range;

use super::network::{Feature, Network};

/// How much of a later surprise is put down to a move.
const TRACE: f32 = 0.7;
/// A move later, an ending is worth this much of itself, so that stalling never pays.
const DISCOUNT: f32 = 0.9999;
const FIRST_RATE: f32 = 0.2;
const LAST_RATE: f32 = 0.01;
const MOST_FEATURES: usize = 1 << 21;

struct Position {
    features: Range<usize>,
    /// As the network had it.
    worth: f32,
    /// What followed it turned out to be worth.
    next: f32,
}

#[derive(Default)]
pub(crate) struct Record {
    features: Vec<Feature>,
    positions: Vec<Position>,
}

impl Record {
    /// Adds a position, whose features `show` appends.
    pub(crate) fn add(&mut self, network: &Network, show: impl FnOnce(&mut Vec<Feature>)) {
        let first = self.features.len();
        show(&mut self.features);
        let worth = network.worth(&network.sum(&self.features[first..]));
        self.positions.push(Position { features: first..self.features.len(), worth, next: worth });
    }

    /// Notes what the last position led to.
    pub(crate) fn led_to(&mut self, worth: f32) {
        if let Some(last) = self.positions.last_mut() {
            last.next = worth;
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.features.len() >= MOST_FEATURES
    }

    /// Its steps get smaller as the `progress` of the practice goes from 0 to 1.
    pub(crate) fn teach(self, network: &mut Network, progress: f32) {
        let (rate, mut surprise) = (FIRST_RATE + (LAST_RATE - FIRST_RATE) * progress, 0.0);
        for Position { features, worth, next } in self.positions.into_iter().rev() {
            let target = (DISCOUNT * next + TRACE * surprise).clamp(0.01, 0.99);
            network.learn(&self.features[features], target, rate);
            surprise = target - worth;
        }
    }
}
