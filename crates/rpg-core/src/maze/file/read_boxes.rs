//! Reading a drawing of box-drawing characters, or one of `+`, `-` and `|` that leaves posts out of its straight walls.
//!
//! Rows of posts take turns with rows of cells; or, in a compact drawing, every row is one of posts.

use super::arms::Arms;
use super::lines::{Lines, Piece};
use super::marks::Mark;
use super::maze_file::{Format, MazeFile};
use super::notes;
use super::picture::Picture;
use super::sketch::{Character, Sketch, Stroke};
use super::spacing::{Clue, Clues};
use crate::Fault;
use crate::maze::Move;

const USUAL_PITCH: usize = 4;

/// `None` if the text is not in this form.
pub(super) fn read(lines: &Lines<'_>) -> Option<Result<MazeFile, Fault>> {
    let is_top = |text: &str| {
        text.starts_with(|c| Arms::of(c) != Arms::NONE)
            && text.contains(|c| Arms::of(c).is_post())
            && text.contains(|c| c != '+' && Arms::of(c) != Arms::NONE)
            && !notes::has_word(text)
    };
    notes::below_title(lines, is_top, |top, lines| {
        read_picture(&Picture::with_comments(top, lines)?, lines.has_notes)
    })
}

fn read_picture(picture: &Picture<'_>, has_notes: bool) -> Result<MazeFile, Fault> {
    let (rows, top) = (&picture.rows[..], picture.rows[0]);
    // A `+` does not show which walls meet at it, so less can be left to the other characters.
    let has_plus = top.text.contains('+');
    let has_marks = rows.iter().any(|row| row.text.contains(|c| Mark::of(c).is_some()));
    let takes_turns = rows.len() % 2 == 1 && !rows.iter().skip(1).step_by(2).any(|&row| has_level_lines(row));
    let is_compact = !(has_plus || has_marks || takes_turns);
    check_rows(rows, is_compact, has_plus)?;

    let span = top.width() - 1;
    let clues = clues(rows, span);
    let (spacing, warning) = match clues.spacing_of_posts() {
        1 if is_compact => (1, None),
        spacing @ 2.. if has_plus => (spacing, None),
        _ => clues.spacing(if is_compact { 2 } else { USUAL_PITCH }, top),
    };
    let lines_in_a_row = if is_compact { 1 } else { 2 };
    let mut sketch = Sketch::new(picture.size(span / spacing, (rows.len() - 1) / lines_in_a_row)?, spacing);
    for (y, &line) in rows.iter().enumerate() {
        if is_compact {
            read_compact(&mut sketch, line, y, rows.get(y + 1).copied())?;
        } else if y % 2 == 0 {
            sketch.read_posts(line, y / 2, Arms::of)?;
        } else {
            read_cells(&mut sketch, line, y / 2, [rows[y - 1], rows[y + 1]])?;
        }
    }
    let format = if top.text.is_ascii() { Format::Ascii } else { Format::BoxDrawing };
    Ok(MazeFile::new(sketch.into_maze()?, format, has_notes).with_warning(warning))
}

fn has_level_lines(row: Piece<'_>) -> bool {
    row.text.contains(|c| ![Arms::NONE, Arms::UPRIGHT].contains(&Arms::of(c)))
}

/// The arms along a row, and then none for ever.
fn arms(row: Piece<'_>) -> impl Iterator<Item = Arms> {
    row.text.chars().map(Arms::of).chain(core::iter::repeat(Arms::NONE))
}

/// Finds a row that is missing, cut short, or no part of the drawing.
fn check_rows(rows: &[Piece<'_>], is_compact: bool, has_plus: bool) -> Result<(), Fault> {
    let (width, last) = (rows[0].width(), rows[rows.len() - 1]);
    if !last.text.contains(|c| Arms::of(c) != Arms::NONE) {
        return Err(last.fault("this is below the drawing; begin a note with `#`"));
    }
    for (y, &row) in rows.iter().enumerate() {
        if !is_compact && y % 2 == 1 {
            if has_level_lines(row) {
                return Err(row.fault("expected a row of cells here, between two rows of posts"));
            }
        } else if row.text.is_empty() || (has_plus && !has_level_lines(row)) {
            return Err(row.fault("expected a row of posts here"));
        } else if row.width() < width {
            return Err(row.fault("this row of posts ends before the top row does"));
        }
    }
    let goes_on = |c| c != '+' && Arms::of(c).is_post() && Arms::of(c).reach(Move::Down);
    if rows.len() == 1 || !(is_compact || rows.len() % 2 == 1) || last.text.contains(goes_on) {
        return Err(last.fault("the drawing ends here, without its bottom row"));
    }
    Ok(())
}

fn clues(rows: &[Piece<'_>], span: usize) -> Clues {
    let mut clues = Clues::new(span);
    for &row in rows {
        clues.add_walls(row, |c| Arms::of(c) != Arms::NONE);
        for (x, c) in row.text.chars().enumerate() {
            match Arms::of(c) {
                Arms::NONE if Mark::of(c).is_some() => clues.add(x, Clue::Mark),
                Arms::NONE | Arms::LEVEL => {}
                _ => clues.add(x, Clue::Post),
            }
        }
    }
    clues
}

fn read_cells<'a>(
    sketch: &mut Sketch<'a>,
    line: Piece<'a>,
    row: usize,
    [above, below]: [Piece<'_>; 2],
) -> Result<(), Fault> {
    let posts = arms(above).zip(arms(below));
    let mut held = posts.map(|(above, below)| above.reach(Move::Down) || below.reach(Move::Up));
    sketch.read_cells(line, row, |Character { c, .. }| match (Arms::of(c), held.next()) {
        _ if c == ' ' => Stroke::Blank,
        (Arms::UPRIGHT, Some(true)) => Stroke::Wall,
        (Arms::UPRIGHT, _) => Stroke::LooseWall,
        _ => Stroke::Mark,
    })
}

/// Only the arms of the posts show the walls here, so both ends of each wall must agree.
fn read_compact<'a>(
    sketch: &mut Sketch<'a>,
    line: Piece<'a>,
    row: usize,
    below: Option<Piece<'_>>,
) -> Result<(), Fault> {
    sketch.read_posts(line, row, Arms::of)?;
    let neighbours = arms(line).skip(1).zip(arms(below.unwrap_or_default()));
    for (Character { c, piece, cell, .. }, (right, below)) in sketch.characters(line, row)?.zip(neighbours) {
        let here = Arms::of(c);
        let (across, down) = (here.reach(Move::Right), here.reach(Move::Down));
        if across != right.reach(Move::Left) || down != below.reach(Move::Up) {
            return Err(piece.fault(
                "the lines do not join up here, as they must where no rows of cells part the rows of posts",
            ));
        }
        if across {
            sketch.wall_above(cell);
        }
        if down {
            sketch.wall_left_of(cell);
        }
    }
    Ok(())
}
