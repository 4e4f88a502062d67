//! Rolls, chances, and the dice that decide them.
//!
//! Rules ask for a [`Roll`], a [`Formula`] or a [`Chance`], never for random bits. That lets the same rules run on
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
mod formula;
mod roll;
mod scripted;
mod seeded;

pub use chance::{Chance, ChanceError};
#[cfg(feature = "toml")]
pub(crate) use formula::Change;
pub use formula::{Formula, FormulaError};
pub(crate) use formula::{Shape, Term};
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

    /// The total of a formula, from [`Formula::least`] to [`Formula::most`].
    ///
    /// A formula that [is a roll](Formula::as_roll) is thrown as that roll. Any other is thrown as plain rolls in
    /// the order written: one for each term that is added up, and one for each die of a term that keeps only some.
    /// Dice that wrap other dice should forward this too, or the solver has to go through every one of those rolls.
    ///
    /// ```
    /// use rpg_core::dice::{Dice, ScriptedDice};
    ///
    /// let mut dice = ScriptedDice::new([17, 4, 7]);
    /// assert_eq!(dice.roll_formula(&rpg_core::formula!("2d20kh1+2d6-1")), 17 + 7 - 1);
    /// ```
    #[inline(always)]
    fn roll_formula(&mut self, formula: &Formula) -> u32 {
        match formula.as_roll() {
            Some(roll) => self.roll(roll),
            None => formula.throw(self),
        }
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
            fn roll(&mut self, roll: Roll) -> u32 {
                (**self).roll(roll)
            }

            fn chance(&mut self, chance: Chance) -> bool {
                (**self).chance(chance)
            }

            #[inline]
            fn roll_formula(&mut self, formula: &Formula) -> u32 {
                (**self).roll_formula(formula)
            }
        }
    )*};
}

forward_dice!(&mut D, alloc::boxed::Box<D>);
