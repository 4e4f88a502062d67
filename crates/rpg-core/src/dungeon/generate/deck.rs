//! Choosing without repeats.

use alloc::vec::Vec;

use crate::dice::{Dice, Roll};

pub(super) struct Deck<T>(Vec<T>);

impl<T> Deck<T> {
    pub(super) fn new(cards: impl IntoIterator<Item = T>) -> Self {
        Self(cards.into_iter().collect())
    }

    pub(super) fn draw(&mut self, dice: &mut dyn Dice) -> T {
        self.0.swap_remove(dice.roll(Roll::below(self.0.len() as u32)) as usize)
    }
}

/// There must be at least one.
pub(super) fn one_of<T>(things: impl IntoIterator<Item = T>, dice: &mut dyn Dice) -> T {
    Deck::new(things).draw(dice)
}
