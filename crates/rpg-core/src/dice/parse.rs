//! The grammar of a roll, and its limits.

use core::str::FromStr;

use super::scan::{HUGE, Scanner};
use super::term::{MOST_DICE, Pool, Shape, Term};
use super::{Roll, RollError};

/// `?`, which is not `const`.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

impl Roll {
    /// `count` dice numbered from 1 to `sides`, plus `bonus`.
    ///
    /// # Errors
    /// Unless there are 1 to 100 dice, they have sides, and the largest total is from 0 to 1,000,000.
    #[inline]
    pub const fn dice(count: u32, sides: u32, bonus: i32) -> Result<Self, RollError> {
        if count == 0 || count > MOST_DICE {
            return Err(RollError::DiceCount);
        }
        if sides == 0 {
            return Err(RollError::NoSides);
        }
        let mut sum = Sum { lowest: bonus as i64, ..Sum::EMPTY };
        attempt!(sum.add(Term::added(count, sides)));
        sum.finish()
    }

    /// Reads a roll. The same as [`str::parse`], but usable in a `const`.
    ///
    /// | Form | Meaning |
    /// |---|---|
    /// | `10`, `8-12` | A number, or a range. `9-3` is an error, not a subtraction. |
    /// | `2d6`, `d8`, `d%`, `2W6` | Dice, added up. `d%` is `1d100`. |
    /// | `4d6kh3`, `4d6k3`, `2d20kl1` | Only the highest 3 dice count, or the lowest 1. `2d20kh` keeps one. |
    /// | `4d6dl1`, `4d6d1`, `2d20dh1` | The lowest die is dropped, or the highest. |
    /// | `4-8+6`, `1-6+2d6` | A sum may start with a range, which is one die. |
    /// | `3+2d6`, `1d20-1d4`, `1d6 + -1` | Numbers and dice, added and subtracted in any order. |
    /// | `10 (2d6 + 3)` | As in a stat block. The number in front is only the average. |
    /// | `(1d4-2)+1` | The 1 is added after a total below 0 has become 0. |
    ///
    /// Letters may be of either case, and spaces and dashes of any kind.
    ///
    /// ```
    /// use rpg_core::dice::{Roll, RollError};
    ///
    /// assert_eq!(Roll::parse("10 (2d6 + 3)"), Roll::parse("3+2d6"));
    /// assert_eq!(Roll::parse("9-3"), Err(RollError::Backwards));
    /// ```
    ///
    /// # Errors
    /// If the text is none of those forms, has more than 100 dice or 8 terms of dice, can come to more than
    /// 1,000,000, or can be below 0 but never above it. Also if it may mean two things, as `2d6+1-6` and `2(1d6)` do.
    pub const fn parse(text: &str) -> Result<Self, RollError> {
        whole(Scanner::new(text))
    }
}

impl Roll {
    /// The dice and numbers of this and of so many of another, as one sum.
    ///
    /// # Errors
    /// If that is past the limits of a roll.
    pub fn and(self, other: Self, times: u32) -> Result<Self, RollError> {
        let mut sum = Sum::EMPTY;
        sum.shape.spelling = self.shape.spelling;
        sum.add_roll(self, 1).and_then(|()| sum.add_roll(other, times)).and_then(|()| sum.finish())
    }
}

/// The arithmetic of a stat block.
#[cfg(feature = "toml")]
impl Roll {
    /// The sum of so many of it: `3d4+3` for three of `1d4+1`. `None` if that cannot be written so.
    pub(crate) fn repeated(self, times: u32) -> Option<Self> {
        let mut sum = Sum::EMPTY;
        self.average().and_then(|_| sum.add_roll(self, times).and_then(|()| sum.finish()).ok())
    }

    /// Halfway between its ends, rounded down. `None` if it keeps only some dice, and so is lopsided.
    pub(crate) fn average(self) -> Option<u32> {
        self.shape.terms().iter().all(|term| term.keeps_all()).then(|| self.least().midpoint(self.most()))
    }

    /// Whether a stat block could print this as its average, rounded either way.
    pub(crate) fn may_average(self, printed: u32) -> bool {
        let (least, most) = (self.least(), self.most());
        let lowest = (least + most).saturating_sub(self.shape.shortfall) / 2;
        self.average().map_or(least..=most, |_| lowest..=(least + most).div_ceil(2)).contains(&printed)
    }
}

impl FromStr for Roll {
    type Err = RollError;

    fn from_str(text: &str) -> Result<Self, RollError> {
        Self::parse(text)
    }
}

pub(super) const fn whole(mut text: Scanner<'_>) -> Result<Roll, RollError> {
    // A stat block puts the average before the bracket.
    let mut inside = text;
    let (average, touches) = (inside.number(), !inside.at_space());
    let bracketed = inside.take(b'(');
    if bracketed {
        text = inside;
    }
    let roll = attempt!(sum(&mut text, Signs::AsWritten));
    if bracketed && !text.take(b')') {
        return Err(RollError::Syntax);
    }
    if let (true, true, Some(average)) = (bracketed, touches, average)
        && (2 * average).abs_diff(roll.least() + roll.most()) > 1
    {
        return Err(RollError::Multiplied);
    }
    let boost = if text.take(b'+') { text.number() } else { Some(0) };
    match boost {
        Some(boost) if text.at_end() && (roll.most() + boost) as i64 > Roll::LIMIT => {
            Err(RollError::TooLarge)
        }
        Some(boost) if text.at_end() => Ok(roll.plus(boost)),
        _ => Err(RollError::Syntax),
    }
}

#[derive(Clone, Copy)]
pub(super) enum Signs {
    AsWritten,
    /// Every term is added, whatever its sign.
    Ignored,
}

/// Reads up to the end or a closing bracket.
pub(super) const fn sum(text: &mut Scanner<'_>, signs: Signs) -> Result<Roll, RollError> {
    let mut sum = Sum::EMPTY;
    let (mut is_first, mut may_have_late_range) = (true, false);
    while is_first || !is_over(*text) {
        let (plus, is_spaced, minus) = (text.take(b'+'), text.at_space(), text.take(b'-'));
        if !(is_first || plus || minus) {
            return Err(RollError::Syntax);
        }
        let range = if minus { None } else { range(*text) };
        let minus = minus && matches!(signs, Signs::AsWritten);
        match (range, is_first, signs) {
            (Some(range), true, Signs::AsWritten) => {
                attempt!(sum.add_range(range));
                (*text, is_first) = (range.rest, false);
                continue;
            }
            (Some(range), ..) if range.least < range.most => {
                if is_first || (is_spaced && range.is_tight) {
                    return Err(RollError::RangeOrSubtraction);
                }
                may_have_late_range = true;
            }
            _ => {}
        }
        is_first = false;
        match (text.number(), text.take_die()) {
            (Some(count), true) => attempt!(sum.add(attempt!(term(text, count, minus)))),
            (None, true) => attempt!(sum.add(attempt!(term(text, 1, minus)))),
            (Some(HUGE), false) => return Err(RollError::TooLarge),
            (Some(number), false) => sum.lowest += if minus { -(number as i64) } else { number as i64 },
            (None, false) => return Err(RollError::Syntax),
        }
    }
    // `1d8+2-3` is a bonus and a penalty, but `6+4-8` and `2d6+1-6` make little sense as that.
    if may_have_late_range && (sum.dice == 0 || sum.lowest < 0) {
        return Err(RollError::RangeOrSubtraction);
    }
    sum.finish()
}

const fn is_over(mut text: Scanner<'_>) -> bool {
    text.at_end() || text.take(b')')
}

/// Two numbers with a dash between them.
#[derive(Clone, Copy)]
struct Range<'a> {
    least: u32,
    most: u32,
    /// Whether the dash follows the first number with no space.
    is_tight: bool,
    rest: Scanner<'a>,
}

/// What may be a range, if that is next. In `2-1d6` the second number counts dice, so it is none.
const fn range(mut text: Scanner<'_>) -> Option<Range<'_>> {
    let (Some(least), is_spaced, true, Some(most)) =
        (text.number(), text.at_space(), text.take(b'-'), text.number())
    else {
        return None;
    };
    let rest = text;
    if text.take_die() { None } else { Some(Range { least, most, is_tight: !is_spaced, rest }) }
}

/// Reads what follows the `d`.
const fn term(text: &mut Scanner<'_>, count: u32, subtracted: bool) -> Result<Term, RollError> {
    let sides = if text.take(b'%') { Some(100) } else { text.number() };
    let Some(sides @ 1..) = sides else { return Err(RollError::NoSides) };
    if count == 0 || count > MOST_DICE {
        return Err(RollError::DiceCount);
    }
    let (mut kept, mut keeps_lowest) = (count, false);
    let (is_spaced, keeps) = (text.at_space(), text.take(b'k'));
    if keeps || text.take(b'd') {
        let lowest = text.take(b'l');
        let highest = !lowest && text.take(b'h');
        let named = match (lowest || highest, text.number()) {
            // `8d6 d4` has lost its plus.
            (false, _) if is_spaced && !keeps => return Err(RollError::Syntax),
            (_, Some(named)) => named,
            (true, None) => 1,
            (false, None) => return Err(RollError::Keep),
        };
        (kept, keeps_lowest) = if keeps { (named, lowest) } else { (count.saturating_sub(named), highest) };
        if kept == 0 || kept > count {
            return Err(RollError::Keep);
        }
    }
    Ok(Term {
        sides,
        count: count as u8,
        kept: kept as u8,
        keeps_lowest: keeps_lowest && kept < count,
        subtracted,
    })
}

/// The terms so far.
struct Sum {
    shape: Shape,
    dice: u32,
    /// The least total, before the floor.
    lowest: i64,
    span: i64,
    /// Whether a term is too large to be thrown as a roll of its own.
    has_huge_term: bool,
}

impl Sum {
    const EMPTY: Self = Self { shape: Shape::EMPTY, dice: 0, lowest: 0, span: 0, has_huge_term: false };

    const fn add_range(&mut self, Range { least, most, .. }: Range<'_>) -> Result<(), RollError> {
        if least > most {
            return Err(RollError::Backwards);
        }
        if most as i64 > Roll::LIMIT {
            return Err(RollError::TooLarge);
        }
        self.lowest += least as i64 - 1;
        self.shape.spelling.starts_with_range = least < most;
        self.add(Term::added(1, most - least + 1))
    }

    fn add_roll(&mut self, roll: Roll, times: u32) -> Result<(), RollError> {
        let (number, boost) = roll.numbers();
        self.lowest += (number + i64::from(boost)) * i64::from(times);
        roll.shape().terms().iter().try_for_each(|term| {
            let many =
                |dice: u8| u8::try_from(u64::from(dice) * u64::from(times)).or(Err(RollError::DiceCount));
            self.add(Term { count: many(term.count)?, kept: many(term.kept)?, ..*term })
        })
    }

    const fn add(&mut self, term: Term) -> Result<(), RollError> {
        self.dice += term.count as u32;
        if self.dice > MOST_DICE {
            return Err(RollError::DiceCount);
        }
        self.lowest += term.lowest();
        self.span += term.span() as i64;
        self.has_huge_term |= term.kept as i64 * term.sides as i64 > Roll::LIMIT;
        // A die with one side is only a number.
        if term.sides == 1 || self.shape.push(term) { Ok(()) } else { Err(RollError::TooManyTerms) }
    }

    const fn finish(&self) -> Result<Roll, RollError> {
        let (lowest, most) = (self.lowest, self.lowest + self.span);
        if lowest < 0 && most <= 0 {
            return Err(RollError::Negative);
        }
        if most > Roll::LIMIT {
            return Err(RollError::TooLarge);
        }
        let (least, shortfall) = if lowest < 0 { (0, -lowest as u32) } else { (lowest as u32, 0) };
        match self.shape.terms() {
            [] => Ok(Roll::of(Pool::new(least, 0, 1))),
            [only] if only.keeps_all() && !only.subtracted && lowest >= 0 => {
                let mut roll = Roll::of(Pool::new(least, only.count as u32, only.sides));
                roll.shape.spelling = self.shape.spelling;
                Ok(roll)
            }
            _ if self.has_huge_term => Err(RollError::TooLarge),
            _ => {
                let mut shape = self.shape;
                shape.shortfall = shortfall;
                Ok(Roll { pool: Pool::new(least, 1, most as u32 - least + 1), shape })
            }
        }
    }
}
