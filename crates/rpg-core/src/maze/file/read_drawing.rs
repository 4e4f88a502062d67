//! Reading an ASCII drawing that has all its posts.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::arms::Arms;
use super::lines::{Lines, Piece};
use super::maze_file::{Format, MazeFile};
use super::notes;
use super::picture::misplaced_comment;
use super::sketch::{Sketch, Stroke};
use crate::Fault;
use crate::maze::Size;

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

fn read_rows<'a>(top: Piece<'a>, lines: &mut Lines<'a>) -> Result<MazeFile, Fault> {
    let posts = top.text.trim_start();
    let spacing = 1 + posts.chars().skip(1).take_while(|&c| !is_post(c)).count();
    if spacing == 1 {
        return Err(top.fault("cells are at least one character wide between posts"));
    }
    let columns = (posts.chars().count() - 1).div_ceil(spacing);
    Size::checked(columns, 1).map_err(|error| top.fault(error))?;
    let indent = top.width() - posts.chars().count();
    let rows = rows(top, lines, indent + 1..=indent + columns * spacing)?;

    let size = Size::checked(columns, rows.len() / 2).map_err(|error| top.fault(error))?;
    let mut sketch = Sketch::new(size, spacing);
    for (y, &line) in rows.iter().enumerate() {
        if let Some((_, piece)) = line.characters().take(indent).find(|(c, _)| !c.is_whitespace()) {
            return Err(piece.fault("this row starts further left than the top row"));
        }
        let line = line.skip(indent);
        if y % 2 == 0 {
            check_posts(line, columns, spacing)?;
            sketch.read_posts(line, y / 2, |c| match c {
                '-' => Arms::LEVEL,
                '+' | 'o' => Arms::ALL,
                _ => Arms::NONE,
            })?;
        } else {
            sketch.read_cells(line, y / 2, |character| match character.c {
                ' ' => Stroke::Blank,
                '|' => Stroke::Wall,
                _ => Stroke::Mark,
            })?;
        }
    }
    Ok(MazeFile::new(sketch.into_maze()?, Format::Ascii, lines.has_notes))
}

/// Rows of posts and of cells by turns, from `top` on. No comment may begin `inside` the drawing.
fn rows<'a>(
    top: Piece<'a>,
    lines: &mut Lines<'a>,
    inside: RangeInclusive<usize>,
) -> Result<Vec<Piece<'a>>, Fault> {
    // A row of cells with no wall and no mark is a blank line, so blank lines count only where one is needed.
    let (mut rows, mut cells, mut blank) = (alloc::vec![top], None, false);
    while let Some(whole) = lines.next() {
        let line = whole.trimmed();
        if lines.cut_by_comment && inside.contains(&whole.width()) {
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
            rows.extend([cells.take().unwrap_or_default(), line]);
            Size::checked(1, rows.len() / 2).map_err(|error| line.fault(error))?;
            blank = false;
        }
    }
    match cells.or((rows.len() == 1).then_some(top)) {
        Some(line) => Err(line.fault("a drawing must end with a row of posts below its last row of cells")),
        None => Ok(rows),
    }
}

fn check_posts(line: Piece<'_>, columns: usize, spacing: usize) -> Result<(), Fault> {
    let posts = line.text.chars().step_by(spacing).take_while(|&c| is_post(c)).count();
    if posts > columns {
        return Ok(());
    }
    let rest = line.skip(posts * spacing);
    let found = rest.characters().next().map_or(rest, |(_, piece)| piece);
    Err(found.expected("a post, `+` or `o`, in line with the top row's"))
}
