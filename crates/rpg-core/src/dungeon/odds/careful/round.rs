//! Trying one round of a hero's battle.

use crate::Status;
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
        let own = Self::heros_half(sides, battle, choice, &mut dice[0]);
        let goes_on = sides.status(battle) == Status::Playing;
        if goes_on { own.then(Self::foes_half(sides, battle, &mut dice[1])) } else { own }
    }

    #[inline]
    pub(super) fn heros_half(
        sides: Sides<'_>,
        battle: &mut Battle,
        choice: Choice,
        dice: &mut Spread,
    ) -> Self {
        let before = sides.health(battle, HERO);
        sides.make_move(battle, choice, dice);
        Self::between(before, sides.health(battle, HERO))
    }

    #[inline]
    pub(super) fn foes_half(sides: Sides<'_>, battle: &mut Battle, dice: &mut Spread) -> Self {
        let before = sides.health(battle, HERO);
        sides.pass_turn(battle, &mut Silence);
        sides.play(battle, None, dice, &mut Silence);
        Self::between(before, sides.health(battle, HERO))
    }

    #[inline]
    pub(super) fn between(before: u32, after: u32) -> Self {
        Self { gain: after.saturating_sub(before) as f32, loss: before.saturating_sub(after) as f32 }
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

    /// Enough to give each face of a d4, a d6, a d10, a d12 or a d20 its due.
    pub(super) fn fine_dice() -> impl Iterator<Item = [Spread; 2]> {
        Self::dice(Spread::FINE, Spread::SHIFTS[0])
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
