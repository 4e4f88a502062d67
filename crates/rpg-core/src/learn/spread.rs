//! Dice that cover their range evenly in a few throws, so that a mean over them has little luck in it.

use crate::dice::{Chance, Dice, Roll};

/// Over `n` samples, each draw takes one value from each `n`th of its range.
#[derive(Clone, Copy)]
pub(crate) struct Spread {
    /// As a share of a word, so that multiples of it wrap round by themselves.
    sample: u32,
    shift: u32,
    first_draw: u32,
    draws: u32,
}

impl Spread {
    /// One sample for each face of a d20.
    pub(crate) const FULL: u32 = 20;
    pub(crate) const FINE: u32 = 60;
    /// Two shifts whose samples fall between each other.
    pub(crate) const SHIFTS: [u32; 2] = [0x4000_0001, 0xc6a4_a793];

    /// The dice of each sample. Their number must divide [`FULL`](Self::FULL), or be [`FINE`](Self::FINE).
    #[inline]
    pub(crate) fn each(samples: u32, shift: u32) -> impl Iterator<Item = Self> {
        let part = u32::MAX / samples;
        (0..samples).map(move |sample| Self { sample: sample * part, ..Self::single(shift) })
    }

    /// Dice for one throw, which is as likely as any other if the shift is.
    pub(crate) fn single(shift: u32) -> Self {
        Self { sample: 0, shift, first_draw: 0, draws: 0 }
    }

    /// Other dice for the same sample, whose luck has nothing to do with these.
    #[inline]
    pub(crate) fn apart(self) -> Self {
        Self { shift: self.shift ^ 0x5bd1_e995, first_draw: 3, ..self }
    }

    /// Whether anything has been left to chance.
    #[inline]
    pub(crate) fn has_rolled(self) -> bool {
        self.draws > 0
    }

    /// From 0 to below `count`.
    #[inline]
    fn below(&mut self, count: u32) -> u32 {
        const STRIDES: [u32; 8] = [1, 49, 23, 7, 13, 11, 17, 19];
        let offset = self.shift.wrapping_mul(self.draws.wrapping_mul(0x9e37_79ba).wrapping_add(1));
        let stride = STRIDES[(self.first_draw + self.draws) as usize % STRIDES.len()];
        self.draws += 1;
        let word = self.sample.wrapping_mul(stride).wrapping_add(offset);
        ((u64::from(word) * u64::from(count)) >> 32) as u32
    }
}

impl Dice for Spread {
    #[inline(always)]
    fn roll(&mut self, roll: Roll) -> u32 {
        roll.throw(|sides| 1 + self.below(sides))
    }

    #[inline]
    fn chance(&mut self, chance: Chance) -> bool {
        chance.foregone().unwrap_or_else(|| self.below(chance.out_of()) < chance.hits())
    }
}
