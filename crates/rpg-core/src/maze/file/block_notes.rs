//! What may stand around blocks: a title, comments, their size, or a Moving AI header.

use alloc::format;
use alloc::vec::Vec;

use super::block_cells::{is_block, is_solid};
use super::fields::Row;
use super::lines::{Lines, Piece};
use super::notes;
use crate::Fault;
use crate::maze::Size;

/// Why a start or an end that is given in numbers is not used, and what to write.
const MARK_THEM: &str = "programs count cells in different ways, so write `S` and `E` in the maze itself";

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
    /// Otherwise `X` and `F` are letters like any other in a title, such as `AXE` or `SAFE`.
    crosses_are_walls: bool,
}

impl Notes {
    pub(super) fn of(lines: &Lines<'_>) -> Self {
        let is_row_of_crosses = |text: &str| {
            text.contains(['X', 'x'])
                && text.chars().all(|c| is_block(c) && !c.is_ascii_digit())
                && !notes::has_word(text)
        };
        let crosses_are_walls = lines.clone().uncut().map(Piece::content).any(is_row_of_crosses);
        let notes = Self { stars_are_walls: true, crosses_are_walls };
        let is_row =
            |text: &&str| text.contains(is_solid) && text.chars().all(|c| is_block(c) && !notes.is_text(c));
        let bottom = lines.clone().uncut().map(Piece::content).filter(is_row).last();
        let stars_are_walls = bottom.is_some_and(|row| row.contains('*') && !row.starts_with('#'));
        Self { stars_are_walls, crosses_are_walls }
    }

    /// Whether a character that could be a block is no sign of a row.
    fn is_text(self, c: char) -> bool {
        match c {
            '*' => !self.stars_are_walls,
            'X' | 'x' | 'F' | 'f' => !self.crosses_are_walls,
            _ => false,
        }
    }

    /// `#` begins both comments and rows, so a line that could be either is a row if it is as wide as the one beside it.
    fn is_note(self, line: Piece<'_>, width_beside: usize) -> bool {
        let (text, lines_up) = (line.content(), line.trimmed().width() == width_beside);
        let is_text = |c| self.is_text(c);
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
        for line in lines.clone().uncut().filter(|line| !line.is_blank()) {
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
    /// A line of the title such as `start: 1, 1`.
    named_place: Option<Piece<'a>>,
}

impl<'a> Header<'a> {
    /// Reads as far as the top row, and returns that too. `None` if there is none, or this is a `maze.txt`.
    pub(super) fn read(lines: &mut Lines<'a>, notes: Notes) -> Option<(Self, Piece<'a>)> {
        let (mut header, mut title_width) = (Self::default(), 0);
        let next = |lines: &mut Lines<'a>| lines.uncut().find(|line| !line.is_blank());
        loop {
            let line = next(lines)?;
            let beside = next(&mut lines.clone()).unwrap_or_default().trimmed().width();
            // `#1`, or the bare `#` that ends a comment.
            let is_label = line.content().strip_prefix('#').is_some_and(|rest| {
                (header.has_title && rest.is_empty()) || rest.trim_start().parse::<u32>().is_ok()
            });
            let width = line.trimmed().width();
            let is_underline = width == title_width && notes::is_underline(line.content());
            if is_numbers(line) {
                header.add_numbers(line)?;
            } else if notes.is_note(line, beside) || ((is_label || is_underline) && width != beside) {
                header.add_title(line);
                title_width = width;
            } else {
                return Some((header, line));
            }
        }
    }

    pub(super) fn add_title(&mut self, line: Piece<'a>) {
        const PLACES: [&str; 6] = ["start", "entrance", "end", "exit", "goal", "finish"];
        let mut words = line.text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let names_place = words.any(|word| PLACES.iter().any(|place| word.eq_ignore_ascii_case(place)))
            && words.filter(|word| word.parse::<u16>().is_ok()).count() >= 2;
        self.named_place = self.named_place.or(names_place.then_some(line));
        self.has_title = true;
    }

    /// `None` if they are too many to be a size.
    pub(super) fn add_numbers(&mut self, line: Piece<'a>) -> Option<()> {
        let row = Row::new(line);
        (row.count <= 2 && self.numbers.len() < 8).then(|| self.numbers.push(row))
    }

    /// Assignments often begin with the size, either way round. Other numbers may be a start or a goal, which we must
    /// not drop in silence. Returns the warning for a title that gives one.
    pub(super) fn check(&self, size: Size) -> Result<Option<Fault>, Fault> {
        let fields = self.numbers.iter().flat_map(|row| (0..row.count).map(|at| row.field(at).text.parse()));
        let (columns, rows) = (size.columns(), size.rows());
        let is_size = |numbers: &[u16]| [&[rows][..], &[columns, rows], &[rows, columns]].contains(&numbers);
        let cause = match fields.collect::<Result<Vec<u16>, _>>().as_deref() {
            Ok(numbers) if numbers.is_empty() || is_size(numbers) => {
                let cause =
                    format!("this seems to give a start or an end, but is read as a title; {MARK_THEM}");
                return Ok(self.named_place.map(|line| line.warning(cause)));
            }
            Ok([size @ .., a, b]) if is_size(size) => format!(
                "the lines above the maze seem to be its size and a start ({a}, {b}); {MARK_THEM}, and remove \
                 those lines"
            ),
            Ok([size @ .., a, b, c, d]) if size.is_empty() || is_size(size) => {
                let size = if size.is_empty() { "" } else { "its size, " };
                format!(
                    "the lines above the maze seem to be {size}a start ({a}, {b}) and an end ({c}, {d}); \
                     {MARK_THEM}, and remove those lines"
                )
            }
            _ => format!(
                "numbers above the blocks can only be their size, which is {columns} columns and {rows} rows"
            ),
        };
        Err(self.numbers[self.numbers.len() - 1].line.fault(cause))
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
            let Some(row) = lines.filled().next().map(Row::new) else { break false };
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
