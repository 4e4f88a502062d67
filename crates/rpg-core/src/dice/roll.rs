//! A roll of dice, and how it is written.

use alloc::format;
use alloc::string::String;
use core::fmt;

use super::RollError;
use super::term::{Pool, Shape, Term};

/// Dice and numbers to add and subtract: `10`, `8-12`, `2d6+3`, `1d8+2d6-3` or `4d6kh3`.
///
/// A total below 0 counts as 0. Write one with [`roll!`](crate::roll), or [`parse`](Self::parse) it at run time.
/// Numbers may stand anywhere, so `3+2d6 == 2d6+3`, and a range is a die, so `1d15 == 1-15`. Dice are thrown as they
/// are written, so `1d8+1d6 != 1d6+1d8`. Dice are shown as dice and a range as a range, with the numbers added up.
///
/// ```
/// use rpg_core::dice::Roll;
///
/// let bite: Roll = "2 + d8 + 2D6".parse()?;
/// assert_eq!(bite.to_string(), "1d8+2d6+2");
/// assert_eq!((bite.least(), bite.most()), (5, 22));
/// # Ok::<(), rpg_core::dice::RollError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Roll {
    /// The whole roll if `shape` has no terms, and otherwise the range between its ends.
    pub(super) pool: Pool,
    pub(super) shape: Shape,
}

/// A [`Roll`](crate::dice::Roll) that is checked when the program is compiled.
///
/// ```
/// assert_eq!(rpg_core::roll!("4d6kh3").most(), 18);
/// ```
/// ```compile_fail
/// rpg_core::roll!("1d0");
/// ```
#[macro_export]
macro_rules! roll {
    ($text:expr) => {{
        const ROLL: $crate::dice::Roll = match $crate::dice::Roll::parse($text) {
            ::core::result::Result::Ok(roll) => roll,
            ::core::result::Result::Err(_) => {
                ::core::panic!("not a valid roll, such as 10, 8-12, 1d8+2d6-3 or 4d6kh3")
            }
        };
        ROLL
    }};
}

impl Roll {
    pub(super) const LIMIT: i64 = 1_000_000;

    /// Any whole number from `least` to `most`, each equally likely.
    ///
    /// # Errors
    /// If the ends are the wrong way round, or `most` is over 1,000,000.
    #[inline]
    pub const fn range(least: u32, most: u32) -> Result<Self, RollError> {
        if most as i64 > Self::LIMIT {
            return Err(RollError::TooLarge);
        }
        if least > most {
            return Err(RollError::Backwards);
        }
        let mut range = Self::of(Pool::new(least, 1, most - least + 1));
        range.shape.spelling.starts_with_range = true;
        Ok(range)
    }

    /// The smallest total.
    #[inline]
    pub const fn least(&self) -> u32 {
        self.pool.least
    }

    /// The largest total. Every total from [`least`](Self::least) up to it can occur.
    #[inline]
    pub const fn most(&self) -> u32 {
        self.pool.most()
    }

    /// Throws the roll one die at a time, in the order written. This is for [`Dice`](super::Dice) of your own.
    ///
    /// `die` is given a number of sides, and returns a face from 1 to that.
    ///
    /// ```
    /// let mut faces = [17, 4, 3, 4].into_iter();
    /// assert_eq!(rpg_core::roll!("2d20kh1+2d6-1").throw(|_sides| faces.next().unwrap()), 17 + 7 - 1);
    /// ```
    #[inline(always)]
    pub fn throw(&self, mut die: impl FnMut(u32) -> u32) -> u32 {
        match self.as_pool() {
            Some(pool) => pool.throw(die),
            None => self.throw_pools(&mut |pool| pool.throw(&mut die)),
        }
    }

    /// Throws a pool for each term that is added up, and for each die of a term that keeps only some.
    pub(crate) fn throw_pools(&self, total_of: &mut dyn FnMut(Pool) -> u32) -> u32 {
        match self.as_pool() {
            Some(pool) => total_of(pool),
            None => self.least() + self.shape.throw(total_of),
        }
    }

    #[inline]
    pub(crate) const fn of(pool: Pool) -> Self {
        Self { pool, shape: Shape::EMPTY }
    }

    /// A number, to which the limit does not apply: whoever holds it checks that.
    pub(crate) const fn fixed(total: u32) -> Self {
        Self::of(Pool::new(total, 0, 1))
    }

    /// An index into `count` things. Not a stat, so the limit does not apply.
    #[inline]
    pub(crate) const fn below(count: u32) -> Self {
        Self::of(Pool::new(0, 1, count))
    }

    pub(crate) const fn is_fixed(&self) -> bool {
        self.pool.dice == 0
    }

    /// The roll as like dice that are added up, if it is no more than that.
    #[inline(always)]
    pub(crate) const fn as_pool(&self) -> Option<Pool> {
        if self.shape.is_empty() { Some(self.pool) } else { None }
    }

    /// All that the chances of its totals depend on.
    pub(crate) const fn shape(&self) -> Shape {
        let mut shape = self.shape;
        if shape.is_empty() {
            shape.push(Term::added(self.pool.dice, self.pool.sides));
        }
        shape
    }

    /// The roll with a boost added after the floor at 0, stopping where its largest total would overflow.
    pub(crate) const fn plus(mut self, boost: u32) -> Self {
        self.pool.least += self.most().saturating_add(boost) - self.most();
        self
    }

    /// Takes back a [boost](Self::plus), as far as the roll that had none.
    pub(crate) fn less(mut self, boost: u32, unboosted: Self) -> Self {
        self.pool.least = self.least().saturating_sub(boost).max(unboosted.least());
        self
    }

    /// Throws its dice twice over, and counts its numbers once.
    pub(crate) fn twice(&self, dice: &mut (impl super::Dice + ?Sized)) -> u32 {
        if let Some(Pool { least, dice: count, sides }) = self.as_pool() {
            // A boosted roll may leave no room for more dice.
            let boost = least.saturating_sub(Self::LIMIT as u32);
            return boost.saturating_add(dice.roll(Self::of(Pool::new(
                least - boost + count,
                2 * count,
                sides,
            ))));
        }
        let (terms, shortfall) = (self.shape.terms(), self.shape.shortfall);
        let span = terms.iter().map(|term| term.span()).sum::<u64>() as u32;
        let mut rise = Self { pool: Pool::new(0, 1, span + 1), shape: self.shape };
        rise.shape.shortfall = 0;
        let boost = if shortfall > 0 { self.least() } else { 0 };
        let lowest = i64::from(self.least() - boost) - i64::from(shortfall)
            + terms.iter().map(|term| term.lowest()).sum::<i64>();
        let total = lowest + i64::from(dice.roll(rise)) + i64::from(dice.roll(rise));
        boost.saturating_add(total.clamp(0, u32::MAX.into()) as u32)
    }

    /// What is added to its dice before a total below 0 counts as 0, and what is added after.
    pub(super) fn numbers(&self) -> (i64, u32) {
        let shape = self.shape();
        let boost = if shape.shortfall > 0 { self.least() } else { 0 };
        let lowest = i64::from(self.least() - boost) - i64::from(shape.shortfall);
        (lowest - shape.terms().iter().map(|term| term.lowest()).sum::<i64>(), boost)
    }

    fn written(&self) -> String {
        if self.is_fixed() {
            return format!("{}", self.least());
        }
        let (shape, (number, boost)) = (self.shape(), self.numbers());
        let range = shape.terms().split_first().filter(|(first, _)| {
            shape.spelling.starts_with_range && number >= -1 && number + i64::from(first.sides) <= Self::LIMIT
        });
        let dice: String =
            range.map_or(shape.terms(), |(_, rest)| rest).iter().map(|term| format!("{term}")).collect();
        let sum = match (range, number, dice.trim_start_matches('+')) {
            (Some((first, _)), ..) => format!("{}-{}{dice}", number + 1, number + i64::from(first.sides)),
            (_, 0, dice) => dice.into(),
            (_, 1.., dice) if dice.starts_with('-') => format!("{number}{dice}"),
            (_, _, dice) => format!("{dice}{number:+}"),
        };
        if boost > 0 { format!("({sum})+{boost}") } else { sum }
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.written())
    }
}

impl fmt::Debug for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Roll({self})")
    }
}

/// As its text.
#[cfg(feature = "serde")]
impl serde::Serialize for Roll {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Roll {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        crate::as_text::Text::deserialize(deserializer).map(|text| text.0)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn twice_throws_the_dice_again_and_counts_the_numbers_once() {
        let doubles = [
            ("7", "7"),
            ("8-12", "2d5+7"),
            ("2d6+3", "4d6+3"),
            ("1d4-2", "2d4-2"),
            ("2d4kh1+1d2-1", "2d4kh1+2d4kh1+2d2-1"),
            ("5-1d4", "5-2d4"),
        ];
        for (roll, double) in doubles {
            let [roll, double] = [roll, double].map(|text| super::Roll::parse(text).unwrap());
            let ours = crate::solve::outcomes(|dice| roll.twice(dice)).unwrap();
            let wanted = crate::solve::outcomes(|dice| crate::dice::Dice::roll(dice, double)).unwrap();
            assert!(
                wanted.iter().all(|(total, chance)| (ours.chance(total) - chance).abs() < 1e-12),
                "{roll}"
            );
        }
    }

    #[test]
    fn a_boost_comes_after_the_floor_and_saturates() {
        assert_eq!(roll!("1d4-2").plus(1), roll!("(1d4-2)+1"));
        assert_eq!(roll!("4d6kh3").plus(2), roll!("4d6kh3+2"));
        assert_eq!(alloc::format!("{} {}", roll!("1d8+3").plus(2), roll!("4-11").plus(2)), "1d8+5 6-13");
        let huge = roll!("1d4-2").plus(u32::MAX).plus(1);
        assert_eq!((huge.least(), huge.most()), (u32::MAX - 2, u32::MAX));
        assert_eq!(huge.throw(|sides| sides), u32::MAX);
    }
}
