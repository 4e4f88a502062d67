//! Reading a drawing of underscores and bars, in which a row of cells and the walls below it share a line.

use super::lines::{Lines, Piece};
use super::maze_file::{Format, MazeFile};
use super::notes;
use super::picture::Picture;
use super::sketch::{Character, Sketch, Stroke};
use super::spacing::{Clue, Clues};
use crate::Fault;

const USUAL_PITCH: usize = 2;

/// `None` if the text is not in this form.
pub(super) fn read(lines: &Lines<'_>) -> Option<Result<MazeFile, Fault>> {
    let is_top = |text: &str| text.contains('_') && text.chars().all(|c| "_. \u{a0}".contains(c));
    // Without a bar, a row of underscores only underlines a title.
    lines.clone().any(|line| line.text.contains('|')).then_some(())?;
    notes::below_title(lines, is_top, |top, lines| {
        read_picture(&Picture::with_comments(top, lines)?, lines.has_notes)
    })
}

fn read_picture(picture: &Picture<'_>, has_notes: bool) -> Result<MazeFile, Fault> {
    picture.refuse_gap()?;
    let (top, rows) = (picture.rows[0], &picture.rows[1..]);
    let last_bar = |row: &Piece<'_>| Some(row.slice(0, row.text.rfind('|')?).width());
    let span = rows.iter().filter_map(last_bar).max().unwrap_or(0);
    if span < 2 || !rows.iter().any(|row| row.text.starts_with('|')) {
        return Err(top.fault("the rows below this one need a left and a right edge of `|`"));
    }

    let (spacing, warning) = clues(picture, span).spacing(USUAL_PITCH, top);
    let mut sketch = Sketch::new(picture.size(span / spacing, rows.len())?, spacing);
    let is_underscore = |character: Character<'_>| Ok(character.c == '_');
    sketch.read_level_walls(top, 0, is_underscore)?;
    for (row, &line) in rows.iter().enumerate() {
        if !line.text.contains(['|', '_']) && notes::has_word(line.text) {
            return Err(line.fault("expected a row of `|` and `_` here; begin a note with `#`"));
        }
        sketch.read_cells(line, row, |character| match (character.c, character.offset) {
            (' ' | '_', _) | ('.', 0) => Stroke::Blank,
            ('|', _) => Stroke::Wall,
            _ => Stroke::Mark,
        })?;
        sketch.read_level_walls(line, row + 1, is_underscore)?;
    }
    Ok(MazeFile::new(sketch.into_maze()?, Format::Underscores, has_notes).with_warning(warning))
}

fn clues(picture: &Picture<'_>, span: usize) -> Clues {
    let mut clues = Clues::new(span);
    for &row in &picture.rows {
        let is_mark = |c: char| c.is_alphanumeric();
        // A mark hides the underscore that may be under it, so its row does not show where walls end.
        if !row.text.contains(is_mark) {
            clues.add_walls(row, |c| c == '_');
        }
        for (x, c) in row.text.chars().enumerate() {
            match c {
                '|' | '.' => clues.add(x, Clue::Post),
                _ if is_mark(c) => clues.add(x, Clue::Mark),
                _ => {}
            }
        }
    }
    clues
}
