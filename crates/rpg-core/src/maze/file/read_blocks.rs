//! Reading blocks, where each character is a cell: plain ones, Pacman layouts and Moving AI maps.

use alloc::format;

use super::block_cells::{self, is_block, is_solid};
use super::block_notes::{Header, MapHeader, Notes, is_numbers};
use super::lines::{Lines, Piece};
use super::maze_file::{Format, MazeFile};
use super::picture::Picture;
use crate::Fault;

/// `None` if the text is not in this form.
pub(super) fn read(lines: &Lines<'_>) -> Option<Result<MazeFile, Fault>> {
    read_map(lines).or_else(|| read_plain(lines))
}

/// `None` if the text has no Moving AI header.
fn read_map(lines: &Lines<'_>) -> Option<Result<MazeFile, Fault>> {
    let mut lines = lines.clone();
    let header = MapHeader::read(&mut lines)?;
    Some(header.and_then(|MapHeader { size, height }| {
        let wrong_height =
            |rows| height.fault(format!("the height is {}, but the map has {rows} rows", size.rows()));
        let top = lines.uncut().find(|line| !line.is_blank()).ok_or_else(|| wrong_height(0))?;
        // A row of trees and water may look like text, so the height alone says whether there is a line too many.
        Notes::of(&lines).cut_below(top, &mut lines);
        let picture = Picture::new(top, lines.uncut())?;
        picture.refuse_gap()?;
        if picture.rows.len() != usize::from(size.rows()) {
            return Err(wrong_height(picture.rows.len()));
        }
        if let Some((_, piece)) =
            picture.rows.iter().find_map(|row| row.characters().nth(size.columns().into()))
        {
            return Err(piece.fault(format!("this row goes on past the width of {}", size.columns())));
        }
        block_cells::read(&picture.rows, Piece::characters, size, Format::MovingAi, lines.has_notes)
    }))
}

/// `None` if the text is not blocks. A faulty `maze.txt` is not, whatever its comments look like.
fn read_plain(lines: &Lines<'_>) -> Option<Result<MazeFile, Fault>> {
    let mut lines = lines.clone();
    let notes = Notes::of(&lines);
    let (header, top) = Header::read(&mut lines, notes)?;
    if lines.clone().uncut().any(is_numbers) || !looks_like_blocks(top, lines.clone()) {
        return None;
    }
    // Such text may say where the start or the goal is.
    if let Some(text) = notes.cut_below(top, &mut lines) {
        return Some(Err(text.fault("this is below the maze; begin a note with `#`")));
    }
    Some(Picture::new(top, lines.uncut()).and_then(|picture| {
        picture.refuse_gap()?;
        let columns = picture.rows.iter().map(|row| row.width()).max().unwrap_or(0);
        let size = picture.size(columns, picture.rows.len())?;
        let warning = header.check(size)?;
        let has_notes = lines.has_notes || header.has_title;
        let file = block_cells::read(&picture.rows, Piece::characters, size, Format::Blocks, has_notes)?;
        Ok(file.with_warning(warning).with_warning(spaced_out(&picture)))
    }))
}

/// Judged by the first rows, and loosely, so that faulty blocks are reported as blocks.
fn looks_like_blocks<'a>(top: Piece<'a>, mut below: Lines<'a>) -> bool {
    let rows = [top].into_iter().chain(below.uncut()).map(Piece::trimmed).filter(|row| !row.text.is_empty());
    let (mut cells, mut others, mut as_wide, mut has_digits) = (0, 0, 0, false);
    for row in rows.take(8) {
        cells += row.text.matches(|c| is_solid(c) || c == '.').count();
        others += row.text.matches(|c| !is_block(c)).count();
        as_wide += usize::from(row.width() == top.trimmed().width());
        has_digits |= row.text.contains(|c: char| c.is_ascii_digit());
    }
    // Digits with no wall or floor among them are no treasures, but a code for the cells.
    cells > others.max(1) || (as_wide >= 3 && (cells > 0 || !has_digits))
}

/// A warning for `# # #`, where the spaces may be meant only to part the cells.
fn spaced_out(picture: &Picture<'_>) -> Option<Fault> {
    let is_spaced = |row: &Piece<'_>| row.characters().skip(1).step_by(2).all(|(c, _)| c == ' ');
    let top = picture.rows[0];
    let cause = "every second column is spaces, which are floor; remove them if they only part the cells";
    (top.width() >= 5 && picture.rows.iter().all(is_spaced)).then(|| top.warning(cause))
}
