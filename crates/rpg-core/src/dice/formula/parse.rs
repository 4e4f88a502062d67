//! The grammar of a formula, and its limits.

use core::str::FromStr;

use super::scan::{HUGE, Scanner};
use super::term::MOST_DICE;
use super::{Formula, FormulaError, Shape, Term};
use crate::dice::Roll;

/// `?`, which is not `const`.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

impl Formula {
    /// Reads a formula. The same as [`str::parse`], but usable in a `const`.
    ///
    /// | Form | Meaning |
    /// |---|---|
    /// | `10`, `8-12` | A number, or a range. `9-3` is an error, not a subtraction. |
    /// | `2d6`, `d8`, `d%` | Dice, added up. `d%` is `1d100`. |
    /// | `4d6kh3`, `2d20kl1` | Only the highest 3 dice count, or the lowest 1. |
    /// | `3+2d6`, `1d20-1d4`, `1d6 + -1` | Numbers and dice, added and subtracted in any order. |
    /// | `10 (2d6 + 3)` | As in a stat block. The average in front is ignored. |
    /// | `(1d4-2)+1` | The 1 is added after a total below 0 has become 0. |
    ///
    /// Letters may be of either case, and spaces and dashes of any kind.
    ///
    /// ```
    /// use rpg_core::dice::{Formula, FormulaError};
    ///
    /// assert_eq!(Formula::parse("10 (2d6 + 3)"), Formula::parse("3+2d6"));
    /// assert_eq!(Formula::parse("9-3"), Err(FormulaError::Backwards));
    /// ```
    ///
    /// # Errors
    /// If the text is none of those forms, has more than 100 dice or 8 terms of dice, can come to more than
    /// 1,000,000, or can be below 0 but never above it.
    pub const fn parse(text: &str) -> Result<Self, FormulaError> {
        formula(text)
    }
}

impl FromStr for Formula {
    type Err = FormulaError;

    fn from_str(text: &str) -> Result<Self, FormulaError> {
        Self::parse(text)
    }
}

const fn formula(text: &str) -> Result<Formula, FormulaError> {
    let mut text = Scanner::new(text);
    // A stat block puts the average before the bracket.
    let mut inside = text;
    inside.number();
    let bracketed = inside.take(b'(');
    if bracketed {
        text = inside;
    }
    let formula = attempt!(range_or_sum(&mut text));
    if bracketed && !text.take(b')') {
        return Err(FormulaError::Syntax);
    }
    let boost = if text.take(b'+') { text.number() } else { Some(0) };
    match boost {
        Some(boost) if text.at_end() && (formula.most() + boost) as i64 > Roll::LIMIT => {
            Err(FormulaError::TooLarge)
        }
        Some(boost) if text.at_end() => Ok(formula.plus(boost)),
        _ => Err(FormulaError::Syntax),
    }
}

/// Reads up to the end or a closing bracket.
const fn range_or_sum(text: &mut Scanner<'_>) -> Result<Formula, FormulaError> {
    let mut ahead = *text;
    if let (Some(least), true, Some(most)) = (ahead.number(), ahead.take(b'-'), ahead.number())
        && is_over(ahead)
    {
        *text = ahead;
        return match Roll::range(least, most) {
            Ok(range) => Ok(Formula::of(range)),
            Err(_) if least > most => Err(FormulaError::Backwards),
            Err(_) => Err(FormulaError::TooLarge),
        };
    }
    let mut sum = Sum { shape: Shape::EMPTY, dice: 0, lowest: 0, span: 0, has_huge_term: false };
    let mut is_first = true;
    while is_first || !is_over(*text) {
        let (plus, minus) = (text.take(b'+'), text.take(b'-'));
        if !(is_first || plus || minus) {
            return Err(FormulaError::Syntax);
        }
        is_first = false;
        match (text.number(), text.take(b'd')) {
            (Some(count), true) => attempt!(sum.add(attempt!(term(text, count, minus)))),
            (None, true) => attempt!(sum.add(attempt!(term(text, 1, minus)))),
            (Some(HUGE), false) => return Err(FormulaError::TooLarge),
            (Some(number), false) => sum.lowest += if minus { -(number as i64) } else { number as i64 },
            (None, false) => return Err(FormulaError::Syntax),
        }
    }
    sum.finish()
}

const fn is_over(mut text: Scanner<'_>) -> bool {
    text.at_end() || text.take(b')')
}

/// Reads what follows the `d`.
const fn term(text: &mut Scanner<'_>, count: u32, subtracted: bool) -> Result<Term, FormulaError> {
    let sides = if text.take(b'%') { Some(100) } else { text.number() };
    let Some(sides @ 1..) = sides else { return Err(FormulaError::NoSides) };
    if count == 0 || count > MOST_DICE {
        return Err(FormulaError::DiceCount);
    }
    let (mut kept, mut keeps_lowest) = (count, false);
    if text.take(b'k') {
        keeps_lowest = text.take(b'l');
        kept = match (keeps_lowest || text.take(b'h'), text.number()) {
            (true, Some(kept @ 1..)) if kept <= count => kept,
            _ => return Err(FormulaError::Keep),
        };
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
    const fn add(&mut self, term: Term) -> Result<(), FormulaError> {
        self.dice += term.count as u32;
        if self.dice > MOST_DICE {
            return Err(FormulaError::DiceCount);
        }
        self.lowest += term.lowest();
        self.span += term.span() as i64;
        self.has_huge_term |= term.kept as i64 * term.sides as i64 > Roll::LIMIT;
        // A die with one side is only a number.
        if term.sides == 1 || self.shape.push(term) { Ok(()) } else { Err(FormulaError::TooManyTerms) }
    }

    const fn finish(&self) -> Result<Formula, FormulaError> {
        let (lowest, most) = (self.lowest, self.lowest + self.span);
        if lowest < 0 && most <= 0 {
            return Err(FormulaError::Negative);
        }
        if most > Roll::LIMIT {
            return Err(FormulaError::TooLarge);
        }
        let (least, shortfall) = if lowest < 0 { (0, -lowest as u32) } else { (lowest as u32, 0) };
        match self.shape.terms() {
            [] => Ok(Formula::of(Roll::spread(least, 0, 1))),
            [only] if only.keeps_all() && !only.subtracted && lowest >= 0 => {
                Ok(Formula::of(Roll::spread(least, only.count as u32, only.sides)))
            }
            _ if self.has_huge_term => Err(FormulaError::TooLarge),
            _ => {
                let mut shape = self.shape;
                shape.shortfall = shortfall;
                Ok(Formula { range: Roll::spread(least, 1, most as u32 - least + 1), shape })
            }
        }
    }
}
