//! Trying one round of a hero's battle.

use crate::combat::{Battle, Choice, HERO, Sides, Silence};
use crate::dice::{Dice, Roll};
use crate::learn::Spread;

/// What a round did to the hero's health: first the gain, which full health would cut short, and then the loss.
#[derive(Clone, Copy, Default)]
pub(super) struct Round {
    pub gain: f32,
    pub loss: f32,
}

impl Round {
    /// The foes have dice of their own, so that every choice meets the same luck in them.
    #[inline]
    pub(super) fn play(
        sides: Sides<'_>,
        battle: &mut Battle,
        choice: Choice,
        dice: &mut [Spread; 2],
    ) -> Self {
        let (before, [own, theirs]) = (sides.health(battle, HERO), dice);
        let goes_on = sides.make_move(battle, choice, own);
        let most = before.max(sides.health(battle, HERO));
        if goes_on {
            sides.pass_turn(battle, &mut Silence);
            sides.play(battle, None, theirs, &mut Silence);
        }
        let after = sides.health(battle, HERO);
        Self { gain: (most.max(after) - before) as f32, loss: most.saturating_sub(after) as f32 }
    }

    pub(super) fn harm(self) -> f32 {
        (self.loss - self.gain).max(0.0)
    }

    /// This round and a later one, as if they were one.
    pub(super) fn then(self, next: Self) -> Self {
        let mended = self.loss.min(next.gain);
        Self { gain: self.gain + next.gain - mended, loss: self.loss - mended + next.loss }
    }

    pub(super) fn dice(samples: u32, shift: u32) -> impl Iterator<Item = [Spread; 2]> {
        Spread::each(samples, shift).map(|dice| [dice, dice.apart()])
    }

    /// For one round that is as likely as any other.
    pub(super) fn any_dice(dice: &mut impl Dice) -> [Spread; 2] {
        [(); 2].map(|()| Spread::single(dice.roll(Roll::below(u32::MAX))))
    }

    /// The units of work of trying a round with so many fighters, and of valuing what it leaves.
    pub(super) fn work(fighters: usize) -> u64 {
        6 + 5 * fighters as u64
    }

    /// How often a round is tried. A crowd's luck evens out by itself.
    pub(super) fn samples(fighters: usize) -> u32 {
        if fighters <= 16 { Spread::FULL } else { 4 }
    }

    pub(super) fn most_targets(fighters: usize) -> usize {
        if fighters <= 16 { 4 } else { 2 }
    }
}
