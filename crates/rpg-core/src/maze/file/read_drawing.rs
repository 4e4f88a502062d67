//! Reading an ASCII drawing.

use alloc::format;
use alloc::vec::Vec;

use super::lines::{Lines, Piece};
use crate::Fault;
use crate::maze::{Cell, Colour, Maze, MazeError, Size, Treasure, runs};
use crate::text::Quoted;

fn is_post(c: char) -> bool {
    c == '+' || c == 'o'
}

fn is_space(c: char) -> bool {
    c == ' ' || c == '\u{a0}'
}

/// Without the spaces, and the empty fields of a spreadsheet, that may follow it.
fn trimmed(line: Piece<'_>) -> Piece<'_> {
    line.slice(0, line.text.trim_end_matches(|c: char| c.is_whitespace() || c == ',' || c == ';').len())
}

/// If the text is a drawing, skips its title and returns its top row. That is loosely judged, so that a faulty drawing
/// is not then blamed for being a faulty `maze.txt`.
pub(super) fn top_row<'a>(lines: &mut Lines<'a>) -> Option<Piece<'a>> {
    let is_top = |line: &Piece<'_>| {
        let text = line.text.trim_start();
        text.starts_with(is_post)
            && text[1..].contains(is_post)
            && !text.contains(|c: char| c.is_alphanumeric() && c != 'o')
    };
    let mut ahead = lines.clone();
    let mut filled =
        core::iter::from_fn(|| ahead.next_filled()).map(trimmed).filter(|line| !line.text.is_empty());
    let first = filled.next()?;
    let top = if is_top(&first) { first } else { filled.next().filter(is_top)? };
    *lines = ahead;
    lines.has_notes |= top.line != first.line;
    Some(top)
}

struct Reader {
    indent: usize,
    /// From one post to the next: 3 or 4 characters.
    pitch: usize,
    columns: usize,
    /// Row by row, with one more column than the board.
    above: Vec<bool>,
    left_of: Vec<bool>,
    treasures: Vec<Treasure>,
    start: Option<Cell>,
}

pub(super) fn read(top: Piece<'_>, lines: &mut Lines<'_>) -> Result<Maze, Fault> {
    let posts = top.text.trim_start();
    let pitch = 1 + posts.chars().skip(1).take_while(|&c| !is_post(c)).count();
    if !(3..=4).contains(&pitch) {
        return Err(
            top.fault(format!("cells are two or three characters wide between posts, not {}", pitch - 1))
        );
    }
    let columns = (posts.chars().count() - 1).div_ceil(pitch);
    Size::checked(columns, 1).map_err(|error| top.fault(error))?;
    let indent = top.text[..top.text.len() - posts.len()].chars().count();
    let (above, left_of, treasures) = (Vec::new(), Vec::new(), Vec::new());
    let mut reader = Reader { indent, pitch, columns, above, left_of, treasures, start: None };
    reader.posts(top)?;

    // A row of cells with no wall and no mark is a blank line, so blank lines count only where one is needed.
    let (mut rows, mut cells, mut blank) = (0, None::<Piece<'_>>, false);
    while let Some(whole) = lines.next() {
        let (line, width) = (trimmed(whole), whole.text.chars().count());
        if lines.cut_by_comment && (indent + 1..=indent + columns * pitch).contains(&width) {
            return Err(whole
                .fault("unknown mark `#`; a comment must be on a line of its own, or right of the drawing"));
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
    let mut maze = Maze::builder(size).start(reader.start.unwrap_or_default());
    maze.walls = runs::walls(size, |cell| reader.above[at(cell)], |cell| reader.left_of[at(cell)]);
    maze.treasures = reader.treasures;
    maze.build().map_err(|error| top.fault(error))
}

impl Reader {
    /// Each character of the drawing's width, as a space if the line is short, with the piece to blame for it.
    fn characters<'a>(
        &self,
        line: Piece<'a>,
    ) -> Result<impl Iterator<Item = (char, Piece<'a>)> + use<'a>, Fault> {
        let piece = move |(at, c): (usize, char)| (c, line.slice(at, at + c.len_utf8()));
        let all = move || line.text.char_indices().map(piece);
        if let Some((_, piece)) = all().take(self.indent).find(|(c, _)| !c.is_whitespace()) {
            return Err(piece.fault("this row starts further left than the top row"));
        }
        let width = self.columns * self.pitch + 1;
        if let Some((_, piece)) = all().skip(self.indent + width).find(|(c, _)| !c.is_whitespace()) {
            return Err(
                piece.fault(format!("this row goes on past the {} cells of the top row", self.columns))
            );
        }
        let past_end = core::iter::repeat((' ', line.slice(line.text.len(), line.text.len())));
        Ok(all()
            .skip(self.indent)
            .map(|(c, piece)| (if is_space(c) { ' ' } else { c }, piece))
            .chain(past_end)
            .take(width))
    }

    fn posts(&mut self, line: Piece<'_>) -> Result<(), Fault> {
        for (offset, (c, piece)) in (0..self.pitch).cycle().zip(self.characters(line)?) {
            match (offset, c) {
                (0, '+' | 'o') => {}
                (0, _) => return Err(expected("a post, `+` or `o`, in line with the top row's", piece)),
                (1, '-' | ' ') => self.above.push(c == '-'),
                (_, '-' | ' ') if self.above.last() == Some(&(c == '-')) => {}
                (_, '-' | ' ') => {
                    return Err(piece.fault("a wall must run all the way from one post to the next"));
                }
                _ => return Err(expected("`-` or a space between posts", piece)),
            }
        }
        self.above.push(false);
        Ok(())
    }

    fn cells(&mut self, line: Piece<'_>, row: u16) -> Result<(), Fault> {
        for (at, (c, piece)) in self.characters(line)?.enumerate() {
            let cell = || Cell::new((at / self.pitch) as u16, row);
            match (at % self.pitch, c) {
                (0, '|' | ' ') => self.left_of.push(c == '|'),
                (0, _) => return Err(expected("`|` or a space below a post", piece)),
                (_, ' ') => {}
                (_, '|') => return Err(piece.fault("this wall is not in line with the posts")),
                (_, 'S') if self.start.is_some() => return Err(piece.fault("there are two starts, `S`")),
                (_, 'S') => self.start = Some(cell()),
                _ if self.treasures.len() == Maze::MAX_TREASURES => {
                    return Err(piece.fault(MazeError::TooManyTreasures));
                }
                _ => {
                    let colour = Colour::ALL.into_iter().find(|colour| colour.letter() == c);
                    self.treasures
                        .push(Treasure::in_cell(cell(), colour.ok_or_else(|| unknown_mark(c, piece))?));
                }
            }
        }
        Ok(())
    }
}

fn expected(what: &str, piece: Piece<'_>) -> Fault {
    match piece.text {
        "" => piece.fault(format!("expected {what}, but the row ends")),
        found => piece.fault(format!("expected {what}, not {}", Quoted(found))),
    }
}

fn unknown_mark(mark: char, piece: Piece<'_>) -> Fault {
    let advice = match mark {
        's' | 'r' | 'g' | 'b' => format!("did you mean `{}`?", mark.to_ascii_uppercase()),
        '\t' => "use spaces, since a tab has no fixed width".into(),
        _ => "a cell may hold `S` for the start, and `R`, `G` or `B` for a treasure".into(),
    };
    piece.fault(format!("unknown mark {}; {advice}", Quoted(piece.text)))
}
