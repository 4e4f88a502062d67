//! Reading an ASCII drawing.

use alloc::vec::Vec;

use super::lines::{Lines, Piece};
use super::marks::{Marks, out_of_place};
use super::maze_file::{Format, MazeFile};
use super::notes;
use super::picture::misplaced_comment;
use super::sketch::{OUT_OF_LINE, PART_OF_A_WALL, past_the_edge};
use crate::Fault;
use crate::maze::{Cell, Size};

fn is_post(c: char) -> bool {
    c == '+' || c == 'o'
}

/// `None` if the text is not in this form. That is loosely judged, so that a faulty drawing is not then blamed for
/// being a faulty `maze.txt`.
pub(super) fn read(lines: &Lines<'_>) -> Option<Result<MazeFile, Fault>> {
    let is_top = |text: &str| {
        text.starts_with(is_post)
            && text[1..].contains(is_post)
            && !text.contains(|c: char| c.is_alphanumeric() && c != 'o')
    };
    notes::below_title(lines, is_top, read_rows)
}

struct Reader<'a> {
    indent: usize,
    /// From one post to the next, in characters.
    pitch: usize,
    columns: usize,
    /// Row by row, with one more column than the board.
    above: Vec<bool>,
    left_of: Vec<bool>,
    marks: Marks<'a>,
}

fn read_rows<'a>(top: Piece<'a>, lines: &mut Lines<'a>) -> Result<MazeFile, Fault> {
    let posts = top.text.trim_start();
    let pitch = 1 + posts.chars().skip(1).take_while(|&c| !is_post(c)).count();
    if pitch == 1 {
        return Err(top.fault("cells are at least one character wide between posts"));
    }
    let columns = (posts.chars().count() - 1).div_ceil(pitch);
    Size::checked(columns, 1).map_err(|error| top.fault(error))?;
    let indent = top.text[..top.text.len() - posts.len()].chars().count();
    let (above, left_of, marks) = (Vec::new(), Vec::new(), Marks::default());
    let mut reader = Reader { indent, pitch, columns, above, left_of, marks };
    reader.posts(top)?;

    // A row of cells with no wall and no mark is a blank line, so blank lines count only where one is needed.
    let (mut rows, mut cells, mut blank) = (0, None::<Piece<'_>>, false);
    while let Some(whole) = lines.next() {
        let (line, width) = (whole.trimmed(), whole.width());
        if lines.cut_by_comment && (indent + 1..=indent + columns * pitch).contains(&width) {
            return Err(misplaced_comment(whole));
        }
        if line.text.is_empty() {
            blank = true;
        } else if !line.text.trim_start().starts_with(is_post) {
            if cells.replace(line).is_some() {
                return Err(line.fault("expected a row of posts (`+` or `o`) here"));
            }
        } else if cells.is_none() && !blank {
            return Err(line.fault("expected a row of cells here, between two rows of posts"));
        } else {
            Size::checked(columns, rows + 1).map_err(|error| line.fault(error))?;
            reader.cells(cells.take().unwrap_or_default(), rows)?;
            reader.posts(line)?;
            (rows, blank) = (rows + 1, false);
        }
    }
    if let Some(line) = cells.or((rows == 0).then_some(top)) {
        return Err(line.fault("a drawing must end with a row of posts below its last row of cells"));
    }

    let size = Size::checked(columns, rows).map_err(|error| top.fault(error))?;
    let at = |cell: Cell| usize::from(cell.row) * (columns + 1) + usize::from(cell.column);
    let Reader { above, left_of, marks, .. } = reader;
    let is_ours = (3..=4).contains(&pitch) && !marks.has_synonyms;
    let maze = marks.into_maze(size, Cell::default(), |cell| above[at(cell)], |cell| left_of[at(cell)])?;
    Ok(MazeFile::new(maze, if is_ours { Format::Ascii } else { Format::OtherAscii }, lines.has_notes))
}

impl<'a> Reader<'a> {
    /// Each character of the drawing's width, as a space if the line is short, with the piece to blame for it.
    fn characters(
        &self,
        line: Piece<'a>,
    ) -> Result<impl Iterator<Item = (char, Piece<'a>)> + use<'a>, Fault> {
        let all = move || line.characters();
        if let Some((_, piece)) = all().take(self.indent).find(|(c, _)| !c.is_whitespace()) {
            return Err(piece.fault("this row starts further left than the top row"));
        }
        let width = self.columns * self.pitch + 1;
        if let Some((_, piece)) = all().skip(self.indent + width).find(|(c, _)| !c.is_whitespace()) {
            return Err(past_the_edge(piece, self.columns));
        }
        let past_end = core::iter::repeat((' ', line.slice(line.text.len(), line.text.len())));
        Ok(all().skip(self.indent).chain(past_end).take(width))
    }

    fn posts(&mut self, line: Piece<'a>) -> Result<(), Fault> {
        for (offset, (c, piece)) in (0..self.pitch).cycle().zip(self.characters(line)?) {
            match (offset, c) {
                (0, '+' | 'o') => {}
                (0, _) => return Err(piece.expected("a post, `+` or `o`, in line with the top row's")),
                (1, '-' | ' ') => self.above.push(c == '-'),
                (_, '-' | ' ') if self.above.last() == Some(&(c == '-')) => {}
                (_, '-' | ' ') => return Err(piece.fault(PART_OF_A_WALL)),
                _ => return Err(out_of_place(c, piece, "`-` or a space between posts")),
            }
        }
        self.above.push(false);
        Ok(())
    }

    fn cells(&mut self, line: Piece<'a>, row: u16) -> Result<(), Fault> {
        for (at, (c, piece)) in self.characters(line)?.enumerate() {
            let cell = || Cell::new((at / self.pitch) as u16, row);
            match (at % self.pitch, c) {
                (0, '|' | ' ') => self.left_of.push(c == '|'),
                (0, _) => return Err(out_of_place(c, piece, "`|` or a space below a post")),
                (_, ' ') => {}
                (_, '|') => return Err(piece.fault(OUT_OF_LINE)),
                _ => self.marks.read(c, cell(), piece)?,
            }
        }
        Ok(())
    }
}
