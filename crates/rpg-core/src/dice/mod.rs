//! Rolls, chances, and the dice that decide them.
//!
//! Rules ask for a [`Roll`] or a [`Chance`], never for random bits. That is what lets the same rules run on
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

mod chance;
mod roll;
mod scripted;
mod seeded;

pub use chance::{Chance, ChanceError};
pub use roll::{Roll, RollError};
pub use scripted::ScriptedDice;
pub use seeded::{FnDice, RngDice, SeededDice};

/// The only source of randomness that the rules have.
///
/// The rules trust their dice: if a roll of yours is out of its range, a game may panic.
pub trait Dice {
    /// The total of a roll, from [`Roll::least`] to [`Roll::most`].
    fn roll(&mut self, roll: Roll) -> u32;

    /// Whether a chance comes up.
    fn chance(&mut self, chance: Chance) -> bool;
}

macro_rules! forward_dice {
    ($($pointer:ty),*) => {$(
        impl<D: Dice + ?Sized> Dice for $pointer {
            fn roll(&mut self, roll: Roll) -> u32 {
                (**self).roll(roll)
            }

            fn chance(&mut self, chance: Chance) -> bool {
                (**self).chance(chance)
            }
        }
    )*};
}

forward_dice!(&mut D, alloc::boxed::Box<D>);
