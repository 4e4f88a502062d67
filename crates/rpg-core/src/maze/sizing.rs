//! Making a board's size from numbers or text, within its limits.

use core::str::FromStr;

use super::{Cell, MazeError, Size};

impl Size {
    const LONGEST_SIDE: u16 = 2048;
    pub(super) const MOST_PIXELS: i32 = Self::LONGEST_SIDE as i32 * Cell::PIXELS;

    /// A size in cells.
    ///
    /// # Errors
    /// Unless both are from 1 to 2048.
    pub fn new(columns: u16, rows: u16) -> Result<Self, MazeError> {
        let fits = |side| (1..=Self::LONGEST_SIDE).contains(&side);
        if fits(columns) && fits(rows) { Ok(Self { columns, rows }) } else { Err(MazeError::Size) }
    }

    /// Like [`new`](Self::new), for numbers that may not even fit its arguments.
    pub(crate) fn checked(columns: impl TryInto<u16>, rows: impl TryInto<u16>) -> Result<Self, MazeError> {
        Self::new(columns.try_into().unwrap_or(0), rows.try_into().unwrap_or(0))
    }
}

/// Reads `16x11`.
impl FromStr for Size {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        let side = |digits: &str| match digits.trim() {
            "" => Err(MazeError::SizeSyntax),
            digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                digits.parse().map_err(|_| MazeError::Size)
            }
            _ => Err(MazeError::SizeSyntax),
        };
        let (columns, rows) = text.split_once(['x', 'X', '×']).ok_or(MazeError::SizeSyntax)?;
        Self::new(side(columns)?, side(rows)?)
    }
}
