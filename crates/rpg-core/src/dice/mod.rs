//! Rolls, chances, and the dice that decide them.
//!
//! Rules ask for a [`Roll`] or a [`Chance`], never for random bits. That lets the same rules run on
//! [`SeededDice`] in a game, on [`ScriptedDice`] in a test, and on every outcome in turn to give exact odds.
//!
//! ```
//! use rpg_core::dice::{Dice, SeededDice};
//! use rpg_core::{chance, roll};
//!
//! let mut dice = SeededDice::new(7);
//! assert!((5..=15).contains(&dice.roll(roll!("2d6+3"))));
//! let critical = dice.chance(chance!(1 in 5));
//! ```

mod cards;
mod chance;
mod change;
mod error;
mod parse;
mod roll;
mod scan;
mod scripted;
mod seeded;
mod term;
mod weights;

pub use cards::{Count, deal, draw};
pub use chance::{Chance, ChanceError};
pub use change::Change;
pub use error::RollError;
pub use roll::Roll;
pub use scripted::ScriptedDice;
pub use seeded::{FnDice, RngDice, SeededDice};
pub(crate) use term::{Pool, Shape, Term};
pub(crate) use weights::nth_possible;

/// The only source of randomness that the rules have.
///
/// The rules trust their dice: if a roll of yours is out of its range, a game may panic.
pub trait Dice {
    /// The total of a roll, from [`Roll::least`] to [`Roll::most`]. [`Roll::throw`] works it out from single dice.
    fn roll(&mut self, roll: Roll) -> u32;

    /// Whether a chance comes up.
    fn chance(&mut self, chance: Chance) -> bool;

    /// A place among some weights, each as likely as its share of their sum. `None` if none is above 0.
    ///
    /// ```
    /// use rpg_core::{dice::Dice, solve::outcomes};
    ///
    /// let loot = outcomes(|dice| dice.weighted(&[6, 3, 1]).map(|place| ["coin", "herb", "sword"][place]))?;
    /// assert_eq!(loot.chance(&Some("herb")), 0.3);
    /// # Ok::<(), rpg_core::solve::SolveError>(())
    /// ```
    fn weighted(&mut self, weights: &[u32]) -> Option<usize> {
        weights::roll(self, weights)
    }

    /// Throws like dice whose order does not matter, and adds 1 to the count of each face that comes up.
    ///
    /// A die has as many sides as there are counts, and with none nothing is thrown. A count stops at 255.
    ///
    /// ```
    /// use rpg_core::{dice::Dice, solve::outcomes};
    ///
    /// let hands = outcomes(|dice| {
    ///     let mut faces = [0, 0, 0, 0, 0, 2]; // two sixes are kept
    ///     dice.pool(3, &mut faces);
    ///     faces
    /// })?;
    /// assert_eq!(hands.iter().len(), 56);
    /// # Ok::<(), rpg_core::solve::SolveError>(())
    /// ```
    fn pool(&mut self, dice: u8, faces: &mut [u8]) {
        let Ok(sides @ 1..) = u32::try_from(faces.len()) else { return };
        for _ in 0..dice {
            let count = &mut faces[self.roll(Roll::of(Pool::new(1, 1, sides))) as usize - 1];
            *count = count.saturating_add(1);
        }
    }

    /// Takes some cards out of a deck that is held as a count of each kind, or all if it has too few.
    ///
    /// Rules call [`deal`], which calls this. Dice that wrap others should pass it on, so that it stays one roll.
    fn take_cards(&mut self, cards: u8, deck: &mut [u32]) {
        for _ in 0..cards {
            let Some(kind) = self.weighted(deck) else { return };
            deck[kind] -= 1;
        }
    }
}

/// [`Dice::roll`], for a hot path. Most rolls are one pool, and then the rest of the roll is never copied.
#[inline(always)]
pub(crate) fn total(dice: &mut (impl Dice + ?Sized), roll: &Roll) -> u32 {
    match roll.as_pool() {
        Some(pool) => dice.roll(Roll::of(pool)),
        None => dice.roll(*roll),
    }
}

/// One of some things, each as likely as the next; `None` if there are none. It rolls a place, counted from 0.
///
/// ```
/// use rpg_core::dice::{ScriptedDice, pick};
///
/// assert_eq!(pick(&mut ScriptedDice::new([2]), &["sword", "shield", "herb"]), Some(&"herb"));
/// ```
///
/// # Panics
/// If there are more than `u32::MAX` things.
pub fn pick<'a, T>(dice: &mut (impl Dice + ?Sized), things: &'a [T]) -> Option<&'a T> {
    match u32::try_from(things.len()).expect("too many things for one die") {
        0 => None,
        count => Some(&things[dice.roll(Roll::below(count)) as usize]),
    }
}

macro_rules! forward_dice {
    ($($pointer:ty),*) => {$(
        impl<D: Dice + ?Sized> Dice for $pointer {
            #[inline(always)]
            fn roll(&mut self, roll: Roll) -> u32 {
                (**self).roll(roll)
            }

            #[inline(always)]
            fn chance(&mut self, chance: Chance) -> bool {
                (**self).chance(chance)
            }

            #[inline(always)]
            fn weighted(&mut self, weights: &[u32]) -> Option<usize> {
                (**self).weighted(weights)
            }

            #[inline(always)]
            fn pool(&mut self, dice: u8, faces: &mut [u8]) {
                (**self).pool(dice, faces);
            }

            #[inline(always)]
            fn take_cards(&mut self, cards: u8, deck: &mut [u32]) {
                (**self).take_cards(cards, deck);
            }
        }
    )*};
}

forward_dice!(&mut D, alloc::boxed::Box<D>);
