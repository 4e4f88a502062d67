//! A roll with a sign in front, as a room's effect is written.

use alloc::string::ToString;
use core::fmt;
use core::str::FromStr;

use super::parse::{Signs, sum, whole};
use super::scan::Scanner;
use super::{Roll, RollError};

/// A roll that is gained or lost.
///
/// It parses as a dungeon file has it. A leading minus is for the whole roll, so `-1d6+2` loses 3 to 8. Where there are dice and every term has a minus,
/// every term is lost, so `-1d6-2` does too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    /// The total is gained.
    Gain(Roll),
    /// The total is lost.
    Loss(Roll),
}

impl Change {
    /// What is rolled for its size.
    pub const fn roll(&self) -> Roll {
        let (Self::Gain(roll) | Self::Loss(roll)) = self;
        *roll
    }

    /// The most that it can come to, which for a loss is negative.
    pub fn most(&self) -> i32 {
        let size = i32::try_from(self.roll().most()).unwrap_or(i32::MAX);
        if matches!(self, Self::Gain(_)) { size } else { -size }
    }

    /// Nothing lost is nothing gained, so that what has one reads back equal.
    pub(crate) fn or_nothing(self) -> Self {
        if self.most() == 0 { 0.into() } else { self }
    }
}

/// A fixed gain or, if negative, loss.
impl From<i32> for Change {
    fn from(points: i32) -> Self {
        let size = Roll::fixed(points.unsigned_abs());
        if points < 0 { Self::Loss(size) } else { Self::Gain(size) }
    }
}

impl FromStr for Change {
    type Err = RollError;

    fn from_str(text: &str) -> Result<Self, RollError> {
        let mut text = Scanner::new(text);
        if !text.take(b'-') {
            text.take(b'+');
            whole(text).map(Self::Gain)
        } else if has_dice_and_only_minuses(text) {
            sum(&mut text, Signs::Ignored).map(Self::Loss)
        } else {
            whole(text).map(Self::Loss)
        }
    }
}

/// `text` is what follows the first minus.
fn has_dice_and_only_minuses(mut text: Scanner<'_>) -> bool {
    if text.take(b'-') {
        return false;
    }
    let mut has_dice = false;
    while !text.at_end() {
        if text.take_die() {
            has_dice = true;
        } else if text.take(b'(')
            || text.take(b')')
            || !(if text.take(b'+') { text.take(b'-') } else { text.take_any() })
        {
            return false;
        }
    }
    has_dice
}

/// With brackets wherever a minus of the roll's own could be taken for the sign.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.roll().to_string();
        let subtracts = text.contains('d') && text.contains('-') && !text.starts_with('(');
        match self {
            Self::Gain(_) if text.starts_with('-') => write!(f, "({text})"),
            Self::Gain(_) => write!(f, "{text}"),
            Self::Loss(_) if subtracts => write!(f, "-({text})"),
            Self::Loss(_) => write!(f, "-{text}"),
        }
    }
}
