//! A roll of dice, and its written forms.

use core::fmt;
use core::str::FromStr;

/// Dice to roll and add up: `2d6+3`, `8-12`, or a plain `10`.
///
/// Write one with [`roll!`](crate::roll), or parse it at run time. Rolls that give the same totals with the same
/// chances are equal, so `1d15 == 1-15`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Roll {
    least: u32,
    /// Each die adds `0..sides` to `least`. A fixed value has no dice and one side.
    dice: u32,
    sides: u32,
}

/// Why a roll is not valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RollError {
    /// The text has none of the three forms.
    #[error("write a number (10), a range (8-12) or one kind of dice (2d6+3)")]
    Syntax,
    /// There are no dice, or more than 100.
    #[error("a roll has 1 to 100 dice")]
    DiceCount,
    /// A die has no sides.
    #[error("a die has at least one side")]
    NoSides,
    /// A range has its larger end first.
    #[error("a range starts with its smaller number")]
    Backwards,
    /// The least total is negative.
    #[error("a roll cannot come to less than 0")]
    Negative,
    /// The largest total is past the limit.
    #[error("a roll cannot come to more than 1,000,000")]
    TooLarge,
}

/// A [`Roll`](crate::dice::Roll) that is checked when the program is compiled.
///
/// ```
/// assert_eq!(rpg_core::roll!("2d6+3").most(), 15);
/// ```
/// ```compile_fail
/// rpg_core::roll!("1d0");
/// ```
#[macro_export]
macro_rules! roll {
    ($text:expr) => {{
        const ROLL: $crate::dice::Roll = match $crate::dice::Roll::parse($text) {
            ::core::result::Result::Ok(roll) => roll,
            ::core::result::Result::Err(_) => ::core::panic!("not a valid roll, such as 10, 8-12 or 2d6+3"),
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
    pub const fn range(least: u32, most: u32) -> Result<Self, RollError> {
        if most as i64 > Self::LIMIT {
            return Err(RollError::TooLarge);
        }
        if least > most {
            return Err(RollError::Backwards);
        }
        Ok(Self::spread(least, 1, most - least + 1))
    }

    /// `count` dice numbered from 1 to `sides`, plus `bonus`.
    ///
    /// # Errors
    /// Unless there are 1 to 100 dice, they have sides, and every total is from 0 to 1,000,000.
    pub const fn dice(count: u32, sides: u32, bonus: i32) -> Result<Self, RollError> {
        if count == 0 || count > 100 {
            return Err(RollError::DiceCount);
        }
        if sides == 0 {
            return Err(RollError::NoSides);
        }
        let least = count as i64 + bonus as i64;
        if least < 0 {
            return Err(RollError::Negative);
        }
        if count as i64 * sides as i64 + bonus as i64 > Self::LIMIT {
            return Err(RollError::TooLarge);
        }
        Ok(Self::spread(least as u32, count, sides))
    }

    /// Reads `10`, `8-12`, `d6`, `2d6+3` or `2D6 - 1`. The same as [`str::parse`], but usable in a `const`.
    ///
    /// # Errors
    /// If the text is none of those forms, or the roll is not valid.
    pub const fn parse(text: &str) -> Result<Self, RollError> {
        let (first, rest) = number(text.as_bytes());
        match (first, rest) {
            (Some(value), []) => Self::range(value, value),
            (_, [b'd' | b'D', rest @ ..]) => {
                let count = if let Some(count) = first { count } else { 1 };
                let (Some(sides), rest) = number(rest) else { return Err(RollError::Syntax) };
                let (sign, rest) = match (rest, after_dash(rest)) {
                    ([], _) => return Self::dice(count, sides, 0),
                    ([b'+', rest @ ..], _) => (1, rest),
                    (_, Some(rest)) => (-1, rest),
                    _ => return Err(RollError::Syntax),
                };
                let (Some(bonus), []) = number(rest) else { return Err(RollError::Syntax) };
                Self::dice(count, sides, sign * bonus as i32)
            }
            _ => {
                let Some(rest) = after_dash(rest) else { return Err(RollError::Syntax) };
                match (first, number(rest)) {
                    (Some(least), (Some(most), [])) => Self::range(least, most),
                    (None, (Some(_), [])) => Err(RollError::Negative),
                    _ => Err(RollError::Syntax),
                }
            }
        }
    }

    /// The smallest total.
    #[inline]
    pub const fn least(self) -> u32 {
        self.least
    }

    /// The largest total.
    #[inline]
    pub const fn most(self) -> u32 {
        self.least + self.dice * (self.sides - 1)
    }

    /// How many dice are thrown: 0 for a fixed value, 1 for a range.
    #[inline]
    pub const fn dice_count(self) -> u32 {
        self.dice
    }

    /// How many sides each die has. A total is [`least`](Self::least) plus `0..sides` for each die.
    #[inline]
    pub const fn sides(self) -> u32 {
        self.sides
    }

    /// An index into `count` things. Not a stat, so the limit does not apply.
    #[inline]
    pub(crate) const fn below(count: u32) -> Self {
        Self::spread(0, 1, count)
    }

    /// The roll with a boost added, stopping where its largest total would overflow.
    pub(crate) const fn plus(self, boost: u32) -> Self {
        Self { least: self.least + (self.most().saturating_add(boost) - self.most()), ..self }
    }

    #[inline]
    pub(super) const fn spread(least: u32, dice: u32, sides: u32) -> Self {
        if sides <= 1 { Self { least, dice: 0, sides: 1 } } else { Self { least, dice, sides } }
    }
}

/// Reads digits and the spaces around them. A number past every limit stays past it without overflowing.
const fn number(text: &[u8]) -> (Option<u32>, &[u8]) {
    let mut rest = text.trim_ascii_start();
    let mut value = None;
    while let [digit @ b'0'..=b'9', tail @ ..] = rest {
        let so_far = if let Some(so_far) = value { so_far } else { 0 };
        value = Some(if so_far < 100_000_000 { so_far * 10 + (*digit - b'0') as u32 } else { so_far });
        rest = tail;
    }
    (value, rest.trim_ascii_start())
}

/// Skips a hyphen, or the en dash or minus sign that a word processor turns it into.
const fn after_dash(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b'-', rest @ ..] | [0xe2, 0x80, 0x93, rest @ ..] | [0xe2, 0x88, 0x92, rest @ ..] => Some(rest),
        _ => None,
    }
}

impl FromStr for Roll {
    type Err = RollError;

    fn from_str(text: &str) -> Result<Self, RollError> {
        Self::parse(text)
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match (self.dice, i64::from(self.least) - i64::from(self.dice)) {
            (0, _) => alloc::format!("{}", self.least),
            (1, _) => alloc::format!("{}-{}", self.least, self.most()),
            (dice, 0) => alloc::format!("{dice}d{}", self.sides),
            (dice, bonus) => alloc::format!("{dice}d{}{bonus:+}", self.sides),
        })
    }
}

impl fmt::Debug for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Roll({self})")
    }
}
