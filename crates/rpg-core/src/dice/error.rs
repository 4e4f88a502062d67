//! What can be wrong with a roll.

/// Why a roll is not valid.
///
/// ```
/// use rpg_core::dice::{Roll, RollError};
///
/// assert_eq!(Roll::parse("4d6kh5"), Err(RollError::Keep));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RollError {
    /// The text has none of the forms.
    #[error(
        "write a number (10), a range (8-12), or dice and numbers joined by + and - (1d8+2d6-3, d%, 4d6kh3)"
    )]
    Syntax,
    /// A term has no dice, or there are more than 100 in all.
    #[error("a roll has 1 to 100 dice")]
    DiceCount,
    /// There are more than 8 terms of dice.
    #[error("a roll has at most 8 terms of dice; write 1d6+1d6 as 2d6")]
    TooManyTerms,
    /// A die has no sides, or does not say how many.
    #[error("a die has at least one side, as in 2d6 or d%")]
    NoSides,
    /// A term keeps no dice or more than it throws, or does not say which.
    #[error(
        "keep from 1 to all of the dice thrown, as in 4d6kh3 (keep the highest 3) or 4d6dl1 (drop the lowest)"
    )]
    Keep,
    /// A range has its larger end first.
    #[error("a range starts with its smaller number, as in 3-9; if this is a subtraction, write its result")]
    Backwards,
    /// Two numbers with a dash between them may be meant either way.
    #[error(
        "this may be a range or a subtraction; put a range first and add the rest (1-6+2d6), or write the numbers as one (2d6-5)"
    )]
    RangeOrSubtraction,
    /// The number before a bracket looks like a multiplier.
    #[error("a roll cannot be multiplied, and a number before a bracket is only its average, as in 7 (2d6)")]
    Multiplied,
    /// The total can be below 0 and never above it, so it would always count as 0.
    #[error("this roll never comes to more than 0, and less than 0 counts as 0; write 0 if that is meant")]
    Negative,
    /// The largest total, or that of one term, is past the limit.
    #[error("neither a roll nor a part of it can come to more than 1,000,000")]
    TooLarge,
}
