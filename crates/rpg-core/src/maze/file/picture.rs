//! The rows of a picture, without their indent and the spaces after them.

use alloc::vec::Vec;

use super::lines::{Lines, Piece};
use crate::Fault;
use crate::maze::{MazeError, Size};

/// More lines than the tallest board takes, with two lines for each cell and blank ones between.
const MOST_LINES: usize = 1 << 14;

pub(super) struct Picture<'a> {
    /// At least one. The first and the last are not blank.
    pub rows: Vec<Piece<'a>>,
    /// The first line that is blank, and too short to be a row of spaces.
    gap: Option<Piece<'a>>,
}

impl<'a> Picture<'a> {
    /// `top` is not blank.
    pub(super) fn new(top: Piece<'a>, below: impl Iterator<Item = Piece<'a>>) -> Result<Self, Fault> {
        let (mut rows, mut filled) = (alloc::vec![top], 1);
        for line in below {
            let is_filled = !line.is_blank();
            if rows.len() < MOST_LINES {
                rows.push(line);
                filled = if is_filled { rows.len() } else { filled };
            } else if is_filled {
                return Err(line.fault(MazeError::Size));
            }
        }
        rows.truncate(filled);

        let width = top.trimmed().width();
        let is_gap = |row: &Piece<'_>| row.is_blank() && row.text.matches(is_space).count() < width;
        // Copying from a web page can put a blank line after every row.
        let doubled = rows.len() > 3 && rows.iter().enumerate().all(|(at, row)| is_gap(row) == (at % 2 == 1));
        rows.retain(|row| !(doubled && is_gap(row)));
        let gap = rows.iter().copied().find(is_gap);

        rows.iter_mut().for_each(|row| *row = row.trimmed());
        let indent_of = |row: &Piece<'_>| row.text.chars().position(|c| !c.is_whitespace());
        let indent = rows.iter().filter_map(indent_of).min().unwrap_or(0);
        rows.iter_mut().for_each(|row| *row = row.skip(indent));
        Ok(Self { rows, gap })
    }

    /// A picture in which `#` is no wall, so that it begins a comment on a line of its own or right of the top row.
    pub(super) fn with_comments(top: Piece<'a>, lines: &mut Lines<'a>) -> Result<Self, Fault> {
        let (width, mut fault) = (top.width(), None);
        let rows = core::iter::from_fn(|| {
            loop {
                let line = lines.next()?;
                if lines.cut_by_comment && line.is_blank() {
                    continue;
                } else if lines.cut_by_comment && line.width() < width {
                    fault = Some(misplaced_comment(line));
                    return None;
                }
                return Some(line);
            }
        });
        let picture = Self::new(top, rows);
        fault.map_or(picture, Err)
    }

    /// A blank line may be a row with nothing in it, a slip, or the space between two mazes.
    pub(super) fn refuse_gap(&self) -> Result<(), Fault> {
        let cause = "a blank line parts the rows of the maze; remove it, or write the row out in full";
        self.gap.map_or(Ok(()), |gap| Err(gap.fault(cause)))
    }

    /// The board, or the fault for one that is too large.
    pub(super) fn size(&self, columns: usize, rows: usize) -> Result<Size, Fault> {
        let widest = || self.rows.iter().rev().max_by_key(|row| row.width()).unwrap_or(&self.rows[0]);
        Size::checked(columns, 1).map_err(|error| widest().fault(error))?;
        Size::checked(columns, rows).map_err(|error| self.rows[self.rows.len() - 1].fault(error))
    }
}

pub(super) fn is_space(c: char) -> bool {
    c == ' ' || c == '\u{a0}'
}

pub(super) fn misplaced_comment(line: Piece<'_>) -> Fault {
    line.fault("unknown mark `#`; a comment must be on a line of its own, or right of the drawing")
}
