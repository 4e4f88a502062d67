//! What may stand around blocks: a title, comments, their size, or a Moving AI header.

use alloc::format;
use alloc::vec::Vec;

use super::block_cells::{is_block, is_solid};
use super::fields::Row;
use super::lines::{Lines, Piece};
use super::notes;
use crate::Fault;
use crate::maze::Size;

/// Whether a line is a count or a point, as in `maze.txt`, and no row of blocks with digits for marks.
pub(super) fn is_numbers(line: Piece<'_>) -> bool {
    let row = Row::new(line.slice(0, line.text.find('#').unwrap_or(line.text.len())));
    row.count > 0 && row.is_numbers() && !(line.text.contains(is_solid) && line.text.chars().all(is_block))
}

/// Tells the text at the top and the bottom from rows of blocks.
#[derive(Clone, Copy)]
pub(super) struct Notes {
    /// Otherwise they underline or frame a title.
    stars_are_walls: bool,
}

impl Notes {
    pub(super) fn of(lines: &Lines<'_>) -> Self {
        let is_row = |text: &&str| text.contains(is_solid) && text.chars().all(is_block);
        let mut lines = lines.clone();
        let bottom = lines.uncut().map(|line| line.trimmed().text.trim_start()).filter(is_row).last();
        Self { stars_are_walls: bottom.is_some_and(|row| row.contains('*') && !row.starts_with('#')) }
    }

    /// `#` begins both comments and rows, so a line that could be either is a row if it is as wide as the one beside it.
    fn is_note(self, line: Piece<'_>, width_beside: usize) -> bool {
        let (text, lines_up) = (line.trimmed().text.trim_start(), line.trimmed().width() == width_beside);
        let is_text = |c| c == '*' && !self.stars_are_walls;
        let is_solid = |c| is_solid(c) && !is_text(c);
        let has_cells = text.contains(|c| is_solid(c) || c == '.');
        if text.chars().all(|c| is_block(c) && !is_text(c)) {
            // Marks can spell a word. In capitals, or in one case and in line with the next row, they are still marks.
            let is_capitalised = !has_cells && text.contains(char::is_uppercase);
            notes::has_word(text) && text.contains(char::is_lowercase) && (!lines_up || is_capitalised)
        } else {
            let is_label = !has_cells && text.contains(|c: char| c.is_ascii_digit());
            let rule = text.trim_start_matches(['#', ' ']);
            (notes::is_underline(rule) && rule.chars().count() > 1)
                || ((notes::has_word(text) || is_label) && !(lines_up && text.ends_with(is_solid)))
        }
    }

    /// Cuts off the comments below the blocks, and returns the first line of any other text there.
    pub(super) fn cut_below<'a>(self, top: Piece<'a>, lines: &mut Lines<'a>) -> Option<Piece<'a>> {
        let (mut width, mut first_note, mut first_text) = (top.trimmed().width(), None, None);
        for line in lines.clone().uncut().filter(|line| !line.trimmed().text.is_empty()) {
            if !self.is_note(line, width) {
                (width, first_note, first_text) = (line.trimmed().width(), None, None);
            } else if line.text.trim_start().starts_with('#') {
                first_note = first_note.or(Some(line));
            } else {
                first_text = first_text.or(Some(line));
            }
        }
        if let Some(note) = first_note {
            lines.end_before(note);
            lines.has_notes = true;
        }
        first_text
    }
}

#[derive(Default)]
pub(super) struct Header<'a> {
    /// Lines of numbers, which must give the size.
    numbers: Vec<Row<'a>>,
    pub has_title: bool,
}

impl<'a> Header<'a> {
    /// Reads as far as the top row, and returns that too. `None` if there is none, or this is a `maze.txt`.
    pub(super) fn read(lines: &mut Lines<'a>, notes: Notes) -> Option<(Self, Piece<'a>)> {
        let (mut header, mut title_width) = (Self::default(), 0);
        let next = |lines: &mut Lines<'a>| lines.uncut().find(|line| !line.trimmed().text.is_empty());
        loop {
            let line = next(lines)?;
            let beside = next(&mut lines.clone()).unwrap_or_default().trimmed().width();
            // `#1`, or the bare `#` that ends a comment.
            let is_label = line.trimmed().text.trim_start().strip_prefix('#').is_some_and(|rest| {
                (header.has_title && rest.is_empty()) || rest.trim_start().parse::<u32>().is_ok()
            });
            let width = line.trimmed().width();
            let is_underline = width == title_width && notes::is_underline(line.trimmed().text.trim_start());
            if is_numbers(line) {
                header.add_numbers(line)?;
            } else if notes.is_note(line, beside) || ((is_label || is_underline) && width != beside) {
                (header.has_title, title_width) = (true, width);
            } else {
                return Some((header, line));
            }
        }
    }

    /// `None` if they are too many to be a size.
    pub(super) fn add_numbers(&mut self, line: Piece<'a>) -> Option<()> {
        let row = Row::new(line);
        (row.count <= 2 && self.numbers.len() < 8).then(|| self.numbers.push(row))
    }

    /// Assignments often begin with the size, either way round. Other numbers may be a start or a goal, which we must
    /// not drop.
    pub(super) fn check(&self, size: Size) -> Result<(), Fault> {
        let fields = self.numbers.iter().flat_map(|row| (0..row.count).map(|at| row.field(at).text.parse()));
        let (columns, rows) = (size.columns(), size.rows());
        match fields.collect::<Result<Vec<u16>, _>>().as_deref() {
            Ok([]) => Ok(()),
            Ok(&[side]) if side == rows => Ok(()),
            Ok(&[a, b]) if (a, b) == (columns, rows) || (b, a) == (columns, rows) => Ok(()),
            _ => Err(self.numbers[self.numbers.len() - 1].line.fault(format!(
                "numbers above the blocks can only be their size, which is {columns} columns and {rows} rows"
            ))),
        }
    }
}

/// The header of a Moving AI benchmark map.
pub(super) struct MapHeader<'a> {
    pub size: Size,
    pub height: Piece<'a>,
}

impl<'a> MapHeader<'a> {
    /// Reads as far as the `map` line. `None` if the text has no such header.
    pub(super) fn read(lines: &mut Lines<'a>) -> Option<Result<Self, Fault>> {
        let (mut has_type, mut height, mut width) = (false, None::<Row<'a>>, None);
        let has_map = loop {
            let Some(row) = lines.next_filled().map(Row::new) else { break false };
            let is = |key: &str, fields| row.count == fields && row.field(0).text.eq_ignore_ascii_case(key);
            let has_side = height.or(width).is_some();
            match row.count {
                0 => {}
                _ if is("type", 2) => has_type = true,
                _ if is("height", 2) && height.is_none() => height = Some(row),
                _ if is("width", 2) && width.is_none() => width = Some(row),
                _ if is("map", 1) && has_side => break true,
                _ if !has_side && notes::is_prose(row.line.text) => lines.has_notes = true,
                _ => break false,
            }
        };
        let first = height.or(width).filter(|_| has_type || has_map)?;
        Some(match height.zip(width) {
            Some((height, width)) if has_map => Self::new(height, width),
            _ => Err(first.line.fault("a Moving AI header has `height` and `width` lines, and then `map`")),
        })
    }

    fn new(height: Row<'a>, width: Row<'a>) -> Result<Self, Fault> {
        let side = |row: Row<'_>| {
            let field = row.field(1);
            let cells: u64 = field.text.parse().map_err(|_| field.expected("a number of cells"))?;
            Size::checked(cells, 1).map(Size::columns).map_err(|error| field.fault(error))
        };
        let size = Size::new(side(width)?, side(height)?).map_err(|error| height.line.fault(error))?;
        Ok(Self { size, height: height.line })
    }
}
