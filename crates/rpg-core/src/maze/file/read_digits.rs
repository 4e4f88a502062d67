//! Reading a grid of `1` and `0`.

use alloc::format;

use super::block_notes::{Header, is_numbers};
use super::digit_rows::{Rows, Separator, content};
use super::lines::{Lines, Piece};
use super::marks::Mark;
use super::maze_file::{Format, MazeFile, WallDigit};
use super::picture::Picture;
use super::unknown_form::FORMS;
use super::{block_cells, notes};
use crate::Fault;
use crate::text::Quoted;

/// `None` if the text is not in this form.
pub(super) fn read(lines: &Lines<'_>, wall: WallDigit) -> Option<Result<MazeFile, Fault>> {
    let (mut rows, mut header, mut has_row_numbers) = (Rows::new(lines), Header::default(), false);
    let top = loop {
        let row = rows.find(is_filled)?;
        let tally = Tally::of(row);
        let is_cells = tally.unknown == 0 && tally.bits > 0 && tally.cells > 1;
        // A size such as `10` is narrower than the rows below it.
        let is_widest =
            || rows.clone().filter(is_filled).take(3).all(|row| Tally::of(row).cells <= tally.cells);
        if let Some(has_corner) = column_numbers(row) {
            (header.has_title, has_row_numbers) = (true, has_corner);
        } else if row.text == "P1"
            || (notes::is_prose(row.text) && !(is_cells && (tally.is_mostly_bits() || is_widest())))
        {
            // `P1` begins a plain PBM image.
            header.add_title(row);
        } else if (is_cells && is_widest()) || !is_numbers(row) || header.add_numbers(row).is_none() {
            break row;
        }
    };
    let separator = Separator::of(top);
    looks_like_grid(top, rows.clone(), separator).then(|| {
        let picture = Picture::new(top, rows.by_ref())?;
        let has_notes = header.has_title || rows.lines.has_notes;
        let wall = if wall == WallDigit::One { '1' } else { '0' };
        read_grid(&picture, separator, usize::from(has_row_numbers), &header, has_notes, wall)
            .map(|file| file.with_warning(faulty_row_above(top, lines, separator)))
    })
}

/// A warning for a top row that was taken for a title or a comment, because a cell says `NaN` or `#REF!`.
fn faulty_row_above(top: Piece<'_>, lines: &Lines<'_>, separator: Separator) -> Option<Fault> {
    let above =
        lines.clone().uncut().take_while(|line| line.line < top.line).filter(is_filled).last()?.trimmed();
    let mut tally = Tally::default();
    tally.add(above, separator);
    let is_row = tally.cells == separator.split(top).count() && tally.bits > tally.marks + tally.unknown;
    let cause = "this is left out as a note; if it is the top row, write `1` or `0` in each of its cells";
    (is_row && tally.unknown > 0).then(|| above.warning(cause))
}

fn is_filled(row: &Piece<'_>) -> bool {
    !row.is_blank()
}

/// What the cells of a row hold. Empty ones count only as `cells`.
#[derive(Default)]
struct Tally {
    cells: usize,
    bits: usize,
    marks: usize,
    unknown: usize,
}

impl Tally {
    fn of(row: Piece<'_>) -> Self {
        let mut tally = Self::default();
        tally.add(row, Separator::of(row));
        tally
    }

    fn add(&mut self, row: Piece<'_>, separator: Separator) {
        for cell in separator.split(row) {
            self.cells += 1;
            match content(cell) {
                Some('0' | '1') => self.bits += 1,
                Some(' ') => {}
                Some(_) => self.marks += 1,
                None => self.unknown += 1,
            }
        }
    }

    fn is_mostly_bits(&self) -> bool {
        self.bits > 0 && self.bits >= self.marks + self.unknown
    }
}

/// If the row is `0,1,2`, as a data frame heads its columns: whether an empty cell first heads a column of row numbers.
fn column_numbers(row: Piece<'_>) -> Option<bool> {
    let mut cells = Separator::of(row).split(row).peekable();
    let has_corner = cells.next_if(|cell| cell.text.is_empty()).is_some();
    let first = cells.next()?.text.parse::<usize>().ok().filter(|&first| first <= 1)?;
    let last = cells.try_fold(first, |last, cell| (cell.text.parse() == Ok(last + 1)).then_some(last + 1))?;
    (last >= first + 2).then_some(has_corner)
}

/// Judged by the first rows. A number alone among longer rows is a count, in a faulty `maze.txt`.
fn looks_like_grid<'a>(top: Piece<'a>, below: Rows<'a>, separator: Separator) -> bool {
    let (mut tally, mut rows) = (Tally::default(), 0);
    for row in [top].into_iter().chain(below.filter(is_filled)).take(8) {
        if is_numbers(row) && separator.split(row).nth(1).is_none() {
            return false;
        }
        tally.add(row, separator);
        rows += 1;
    }
    tally.is_mostly_bits() && (rows > 1 || (tally.marks > 0 && separator != Separator::Nothing))
}

/// The first `labels` cells of each row are no part of the maze.
fn read_grid<'a>(
    picture: &Picture<'a>,
    separator: Separator,
    labels: usize,
    header: &Header<'_>,
    has_notes: bool,
    wall: char,
) -> Result<MazeFile, Fault> {
    picture.refuse_gap()?;
    let rows = &picture.rows[..];
    // A table need not begin in a sheet's first column.
    let margin =
        |&row: &Piece<'_>| separator.split(row).skip(labels).position(|cell| content(cell) != Some(' '));
    let skipped = labels + rows.iter().filter_map(margin).min().unwrap_or(0);
    let cells = |row: Piece<'a>| separator.split(row).skip(skipped);

    let size = picture.size(columns(rows, cells, wall)?, rows.len())?;
    let warning = header.check(size)?;
    let block = |cell| match content(cell) {
        Some(digit) if digit == wall => ('#', cell),
        Some('0' | '1') | None => (' ', cell),
        Some(mark) => (mark, cell),
    };
    block_cells::read(rows, |row| cells(row).map(block), size, Format::OnesAndZeros, has_notes)
        .map(|file| file.with_warning(warning))
}

/// Checks every cell, and returns how many the longest row has.
fn columns<'a, Cells: Iterator<Item = Piece<'a>>>(
    rows: &[Piece<'a>],
    cells: impl Fn(Piece<'a>) -> Cells,
    wall: char,
) -> Result<usize, Fault> {
    let floor = if wall == '1' { '0' } else { '1' };
    let (mut has_floor, mut has_start, mut first_digit) = (false, false, None);
    for cell in rows.iter().flat_map(|&row| cells(row)) {
        match content(cell) {
            Some(digit @ ('0' | '1')) => has_floor |= digit == floor,
            Some('2'..='9') => first_digit = first_digit.or(Some(cell)),
            Some(c) => has_start |= c == '@' || matches!(Mark::of(c), Some(Mark::Start)),
            None => {
                let wanted =
                    format!("`{wall}` for a wall, `{floor}` for floor, or a mark such as `S` or `E`");
                return Err(cell.expected(&wanted));
            }
        }
    }
    // Programs number the start, the goal and the path each in their own way.
    if let Some(digit) = first_digit.filter(|_| !has_start) {
        return Err(digit.fault(format!(
            "{} has no sure meaning among `1` and `0`: write `S` for the start and `E` for a goal; {FORMS}",
            Quoted(digit.text)
        )));
    }
    // Where floor is written out, a row of another length has lost or gained a cell, and we cannot tell which.
    let (lengths, top) = (|| rows.iter().map(|&row| (row, cells(row).count())), cells(rows[0]).count());
    match lengths().find(|&(_, length)| has_floor && length != top) {
        Some((row, length)) => {
            Err(row.fault(format!("the top row has {top} cells, but this one has {length}")))
        }
        None => Ok(lengths().map(|(_, length)| length).max().unwrap_or(0)),
    }
}
