//! Dice that cover their range evenly in a few throws, so that a mean over them has little luck in it.

use crate::dice::{Chance, Dice, Roll};

/// Over `n` samples, each draw takes one value from each `n`th of its range.
#[derive(Clone, Copy)]
pub(crate) struct Spread {
    sample: u32,
    samples: u32,
    /// The `n`th of a word.
    part: u32,
    shift: u32,
    first_draw: u32,
    draws: u32,
}

impl Spread {
    /// The most samples: one for each face of a d20.
    pub(crate) const FULL: u32 = 20;
    /// Two shifts whose samples fall between each other.
    pub(crate) const SHIFTS: [u32; 2] = [0x4000_0001, 0xc6a4_a793];

    /// The dice of each sample. Their number must divide [`FULL`](Self::FULL).
    #[inline]
    pub(crate) fn each(samples: u32, shift: u32) -> impl Iterator<Item = Self> {
        let part = u32::MAX / samples;
        (0..samples).map(move |sample| Self { sample, samples, part, shift, first_draw: 0, draws: 0 })
    }

    /// Dice for one throw, which is as likely as any other if the shift is.
    pub(crate) fn single(shift: u32) -> Self {
        Self { sample: 0, samples: 1, part: 0, shift, first_draw: 0, draws: 0 }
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
        const STRIDES: [u32; 8] = [1, 9, 3, 7, 13, 11, 17, 19];
        let offset = self.shift.wrapping_mul(self.draws.wrapping_mul(0x9e37_79ba).wrapping_add(1));
        let place =
            self.sample * STRIDES[(self.first_draw + self.draws) as usize % STRIDES.len()] % self.samples;
        self.draws += 1;
        let word = (place * self.part).wrapping_add(offset);
        ((u64::from(word) * u64::from(count)) >> 32) as u32
    }
}

impl Dice for Spread {
    #[inline]
    fn roll(&mut self, roll: Roll) -> u32 {
        roll.throw(|sides| 1 + self.below(sides))
    }

    #[inline]
    fn chance(&mut self, chance: Chance) -> bool {
        chance.foregone().unwrap_or_else(|| self.below(chance.out_of()) < chance.hits())
    }
}
