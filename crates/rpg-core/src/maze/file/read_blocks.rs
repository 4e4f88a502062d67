//! Reading blocks, where each character is a cell: plain ones, Pacman layouts and Moving AI maps.

use alloc::format;
use alloc::vec;

use super::block_notes::{Header, MapHeader, cut_notes_below, is_block, is_numbers, is_solid};
use super::lines::{Lines, Piece};
use super::marks::{Mark, Marks};
use super::maze_file::{Format, MazeFile};
use super::picture::Picture;
use crate::Fault;
use crate::maze::{Cell, Colour, Move, Size};
use crate::text::Quoted;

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
        let top =
            lines.uncut().find(|line| !line.trimmed().text.is_empty()).ok_or_else(|| wrong_height(0))?;
        // A row of trees and water may look like text, so the height alone says whether there is a line too many.
        cut_notes_below(top, &mut lines);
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
        read_cells(&picture, size, Format::MovingAi, lines.has_notes)
    }))
}

/// `None` if the text is not blocks. A faulty `maze.txt` is not, whatever its comments look like.
fn read_plain(lines: &Lines<'_>) -> Option<Result<MazeFile, Fault>> {
    let mut lines = lines.clone();
    let (header, top) = Header::read(&mut lines)?;
    if lines.clone().uncut().any(is_numbers) || !looks_like_blocks(top, lines.clone()) {
        return None;
    }
    // Such text may say where the start or the goal is.
    if let Some(text) = cut_notes_below(top, &mut lines) {
        return Some(Err(text.fault("this is below the maze; begin a note with `#`")));
    }
    Some(Picture::new(top, lines.uncut()).and_then(|picture| {
        picture.refuse_gap()?;
        let columns = picture.rows.iter().map(|row| row.width()).max().unwrap_or(0);
        let size = picture.size(columns, picture.rows.len())?;
        header.check(size)?;
        let mut walls = picture.rows.iter().flat_map(|row| row.text.chars()).filter(|&c| is_solid(c));
        let is_pacman = walls.next() == Some('%') && walls.all(|c| c == '%');
        let format = if is_pacman { Format::Pacman } else { Format::Blocks };
        let file = read_cells(&picture, size, format, lines.has_notes || header.has_title)?;
        Ok(file.with_warning(spaced_out(&picture)))
    }))
}

/// Judged by the first rows, and loosely, so that faulty blocks are blamed as blocks.
fn looks_like_blocks<'a>(top: Piece<'a>, mut below: Lines<'a>) -> bool {
    let rows = [top].into_iter().chain(below.uncut()).map(Piece::trimmed).filter(|row| !row.text.is_empty());
    let (mut cells, mut others, mut as_wide) = (0, 0, 0);
    for row in rows.take(8) {
        cells += row.text.matches(|c| is_solid(c) || c == '.').count();
        others += row.text.matches(|c| !is_block(c)).count();
        as_wide += usize::from(row.width() == top.trimmed().width());
    }
    cells > others.max(1) || as_wide >= 3
}

/// A warning for `# # #`, where the spaces may be meant only to part the cells.
fn spaced_out(picture: &Picture<'_>) -> Option<Fault> {
    let is_spaced = |row: &Piece<'_>| row.characters().skip(1).step_by(2).all(|(c, _)| c == ' ');
    let top = picture.rows[0];
    let cause = "every second column is spaces, which are floor; remove them if they only part the cells";
    (top.width() >= 5 && picture.rows.iter().all(is_spaced)).then(|| top.warning(cause))
}

/// No row is wider than `size`.
fn read_cells(picture: &Picture<'_>, size: Size, format: Format, has_notes: bool) -> Result<MazeFile, Fault> {
    let (mut solid, mut marks) = (vec![false; size.area()], Marks::default());
    let (mut first_floor, mut first_ghost, mut ghosts) = (None, None, 0);
    for (row, line) in (0..).zip(&picture.rows) {
        let padded = line.characters().chain(core::iter::repeat((' ', *line)));
        for (cell, (c, piece)) in (0..size.columns()).map(|column| Cell::new(column, row)).zip(padded) {
            match (format, c.to_ascii_uppercase()) {
                _ if is_solid(c) => solid[size.index(cell)] = true,
                (Format::MovingAi, 'T' | 'O' | 'W') => solid[size.index(cell)] = true,
                (Format::MovingAi, 'S') if marks.has_start() => {
                    return Err(piece.fault("there are two starts; if `S` is swamp, write `.` for it"));
                }
                (Format::Pacman, '.') => marks.add_treasure(Colour::Blue, cell, piece)?,
                (Format::Pacman, 'O') => marks.add_treasure(Colour::Green, cell, piece)?,
                (Format::Pacman, 'G') => (first_ghost, ghosts) = (first_ghost.or(Some(piece)), ghosts + 1),
                (_, ' ' | '.') => first_floor = first_floor.or(Some(cell)),
                _ if c == '\t' || Mark::of(c).is_some() => marks.read(c, cell, piece)?,
                _ => return Err(unknown(piece)),
            }
        }
    }
    let first_open = || solid.iter().position(|&solid| !solid).map(|at| size.cell(at));
    let no_floor = || picture.rows[0].fault("every block is solid, so there is no floor to start on");
    let start = first_floor.or_else(first_open).ok_or_else(no_floor)?;

    // Only the outline of the solid cells is walled, so that a row of them is two long walls.
    let is_solid = |cell: Cell| size.contains(cell) && solid[size.index(cell)];
    let differs = |cell, side| is_solid(cell) != size.neighbour(cell, side).is_some_and(is_solid);
    let maze =
        marks.into_maze(size, start, |cell| differs(cell, Move::Up), |cell| differs(cell, Move::Left))?;
    let warning = first_ghost.map(|ghost: Piece<'_>| match ghosts {
        1 => ghost.warning("the ghost is left out, since a maze has none"),
        _ => ghost.warning(format!("{ghosts} ghosts are left out, since a maze has none")),
    });
    Ok(MazeFile::new(maze, format, has_notes).with_warning(warning))
}

fn unknown(piece: Piece<'_>) -> Fault {
    let advice =
        "a block is a wall (`#`, `@`, `%` or `█`), floor (a space or `.`), or a mark such as `S` or `E`";
    piece.fault(format!("unknown mark {}; {advice}", Quoted(piece.text)))
}
