//! Dice on a random generator. Every line here decides what a seed means, so none may change.

use core::fmt;

use rand_chacha::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};

use super::{Chance, Dice, Roll};

/// Dice that give the same rolls for the same seed, on every platform and in every release.
///
/// The generator is ChaCha8, keyed with the seed's eight little-endian bytes and then zeros.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeededDice {
    seed: u64,
    rng: ChaCha8Rng,
}

impl SeededDice {
    /// The dice for a seed.
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self { seed, rng: ChaCha8Rng::from_seed(key) }
    }

    /// One of a seed's independent streams, to give each of many games its own. Stream 0 is [`new`](Self::new).
    pub fn with_stream(seed: u64, stream: u64) -> Self {
        let mut dice = Self::new(seed);
        dice.rng.set_stream(stream);
        dice
    }

    /// The seed that these dice were made with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub(crate) fn stream(&self) -> u64 {
        self.rng.get_stream()
    }

    /// 32 random bits, for choices of our own that need not be exactly even.
    #[inline]
    pub(crate) fn word(&mut self) -> u32 {
        self.rng.next_u32()
    }

    /// How many 32-bit words have been drawn. Dice of the same seed and stream go on alike from the same position.
    pub fn position(&self) -> u64 {
        self.rng.get_word_pos() as u64
    }

    /// Moves to a [`position`](Self::position), forwards or back.
    pub fn set_position(&mut self, position: u64) {
        self.rng.set_word_pos(position.into());
    }
}

impl Dice for SeededDice {
    #[inline(always)]
    fn roll(&mut self, roll: Roll) -> u32 {
        RngDice(&mut self.rng).roll(roll)
    }

    #[inline]
    fn chance(&mut self, chance: Chance) -> bool {
        RngDice(&mut self.rng).chance(chance)
    }
}

/// Dice on any generator of `rand` 0.10, owned or borrowed. It will stay with that version; for others, see [`FnDice`].
///
/// ```
/// use rand::{SeedableRng, rngs::StdRng};
/// use rpg_core::dice::{Dice, RngDice};
///
/// let mut dice = RngDice::new(StdRng::seed_from_u64(1));
/// assert!(dice.roll(rpg_core::roll!("1d6")) <= 6);
/// ```
#[derive(Clone, Debug)]
pub struct RngDice<R>(R);

impl<R: Rng> RngDice<R> {
    /// Wraps a generator.
    pub fn new(rng: R) -> Self {
        Self(rng)
    }

    /// Gives the generator back.
    pub fn into_inner(self) -> R {
        self.0
    }
}

impl<R: Rng> Dice for RngDice<R> {
    #[inline(always)]
    fn roll(&mut self, roll: Roll) -> u32 {
        FnDice(|| self.0.next_u32()).roll(roll)
    }

    #[inline]
    fn chance(&mut self, chance: Chance) -> bool {
        FnDice(|| self.0.next_u32()).chance(chance)
    }
}

/// Dice on a function that returns 32 uniformly random bits: `FnDice::new(|| rng.next_u32())`.
#[derive(Clone)]
pub struct FnDice<F>(F);

impl<F> fmt::Debug for FnDice<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("FnDice(..)")
    }
}

impl<F: FnMut() -> u32> FnDice<F> {
    /// Wraps a function.
    pub fn new(next_word: F) -> Self {
        Self(next_word)
    }

    /// Multiplies and rejects (Lemire's method), because `rand`'s own mapping may change between versions.
    #[inline(always)]
    fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = u64::from(self.0()) * u64::from(bound);
            let low = product as u32;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }
}

impl<F: FnMut() -> u32> Dice for FnDice<F> {
    #[inline(always)]
    fn roll(&mut self, roll: Roll) -> u32 {
        roll.throw(
            #[inline(always)]
            |sides| self.below(sides) + 1,
        )
    }

    #[inline]
    fn chance(&mut self, chance: Chance) -> bool {
        chance.foregone().unwrap_or_else(|| self.below(chance.out_of()) < chance.hits())
    }
}
