//! Dice as people write them: sums, penalties, and keeping the best.

#[cfg(feature = "toml")]
mod change;
mod error;
mod parse;
mod scan;
mod term;

use alloc::format;
use alloc::string::String;
use core::fmt;

#[cfg(feature = "toml")]
pub(crate) use change::Change;
pub use error::FormulaError;
pub(crate) use term::{Shape, Term};

use super::{Dice, Roll};

/// Dice and numbers to add and subtract: `1d8+2d6-3`, `4d6kh3`, `1d20-1d4`, or any [`Roll`].
///
/// A total below 0 counts as 0. Write one with [`formula!`](crate::formula), or [`parse`](Self::parse) it at run
/// time, and throw it with [`Dice::roll_formula`]. Numbers may stand anywhere, so `3+2d6 == 2d6+3`. Dice are thrown
/// as they are written, so `1d8+1d6 != 1d6+1d8`.
///
/// ```
/// use rpg_core::dice::Formula;
///
/// let bite: Formula = "2 + d8 + 2D6".parse()?;
/// assert_eq!(bite.to_string(), "1d8+2d6+2");
/// assert_eq!((bite.least(), bite.most()), (5, 22));
/// # Ok::<(), rpg_core::dice::FormulaError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Formula {
    /// The whole formula if `shape` has no terms, and otherwise its ends.
    range: Roll,
    shape: Shape,
}

/// A [`Formula`](crate::dice::Formula) that is checked when the program is compiled.
///
/// ```
/// assert_eq!(rpg_core::formula!("4d6kh3").most(), 18);
/// ```
/// ```compile_fail
/// rpg_core::formula!("4d6kh5");
/// ```
#[macro_export]
macro_rules! formula {
    ($text:expr) => {{
        const FORMULA: $crate::dice::Formula = match $crate::dice::Formula::parse($text) {
            ::core::result::Result::Ok(formula) => formula,
            ::core::result::Result::Err(_) => {
                ::core::panic!("not a valid formula, such as 10, 8-12, 1d8+2d6-3 or 4d6kh3")
            }
        };
        FORMULA
    }};
}

impl Formula {
    /// [`From`], for a `const`.
    #[inline]
    pub(crate) const fn of(roll: Roll) -> Self {
        Self { range: roll, shape: Shape::EMPTY }
    }

    /// The smallest total.
    ///
    /// ```
    /// assert_eq!(rpg_core::formula!("1d20-1d4").least(), 0);
    /// ```
    #[inline]
    pub const fn least(&self) -> u32 {
        self.range.least()
    }

    /// The largest total. Every total from [`least`](Self::least) up to it can occur.
    ///
    /// ```
    /// assert_eq!(rpg_core::formula!("1d20-1d4").most(), 19);
    /// ```
    #[inline]
    pub const fn most(&self) -> u32 {
        self.range.most()
    }

    /// The roll that this is, if it is a number, a range, or one term of dice added up that cannot go below 0.
    ///
    /// ```
    /// use rpg_core::{formula, roll};
    ///
    /// assert_eq!(formula!("3+2d6").as_roll(), Some(roll!("2d6+3")));
    /// assert_eq!(formula!("1d4-2").as_roll(), None);
    /// ```
    #[inline]
    pub const fn as_roll(&self) -> Option<Roll> {
        if self.shape.is_empty() { Some(self.range) } else { None }
    }

    /// The roll that this [is](Self::as_roll), or else the range with the same ends, whose chances are even.
    #[inline]
    pub(crate) const fn roll_or_range(&self) -> Roll {
        self.range
    }

    /// The formula with a boost added after the floor at 0, stopping where its largest total would overflow.
    pub(crate) const fn plus(self, boost: u32) -> Self {
        Self { range: self.range.plus(boost), ..self }
    }

    #[inline]
    pub(crate) const fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Throws a formula that is not a plain roll.
    #[inline(never)]
    pub(super) fn throw<D: Dice + ?Sized>(&self, dice: &mut D) -> u32 {
        let rise: u32 = self.shape.terms().iter().map(|term| term.throw(dice)).sum();
        self.least() + rise.saturating_sub(self.shape.shortfall)
    }

    fn written(&self) -> String {
        let (terms, shortfall) = (self.shape.terms(), self.shape.shortfall);
        let boost = if shortfall > 0 { self.least() } else { 0 };
        let lowest = i64::from(self.least() - boost) - i64::from(shortfall);
        let number = lowest - terms.iter().map(|term| term.lowest()).sum::<i64>();
        let dice: String = terms.iter().map(|term| format!("{term}")).collect();
        let sum = match (number, dice.trim_start_matches('+')) {
            (0, dice) => dice.into(),
            (1.., dice) if dice.starts_with('-') => format!("{number}{dice}"),
            (_, dice) => format!("{dice}{number:+}"),
        };
        if boost > 0 { format!("({sum})+{boost}") } else { sum }
    }
}

impl From<Roll> for Formula {
    #[inline]
    fn from(roll: Roll) -> Self {
        Self::of(roll)
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_roll() {
            Some(roll) => fmt::Display::fmt(&roll, f),
            None => f.pad(&self.written()),
        }
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Formula({self})")
    }
}

#[cfg(test)]
mod tests {
    use crate::dice::{Dice, ScriptedDice};

    #[test]
    fn a_boost_comes_after_the_floor_and_saturates() {
        assert_eq!(formula!("1d4-2").plus(1), formula!("(1d4-2)+1"));
        assert_eq!(formula!("4d6kh3").plus(2), formula!("4d6kh3+2"));
        let huge = formula!("1d4-2").plus(u32::MAX).plus(1);
        assert_eq!((huge.least(), huge.most()), (u32::MAX - 2, u32::MAX));
        assert_eq!(ScriptedDice::new([4]).roll_formula(&huge), u32::MAX);
    }
}
