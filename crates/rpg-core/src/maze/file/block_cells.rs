//! What each block stands for, in every form that has one for each cell.

use alloc::{format, vec};

use super::gaps::way_in_and_out;
use super::lines::Piece;
use super::marks::{Mark, Marks};
use super::maze_file::{Format, MazeFile};
use super::picture::is_space;
use super::unknown_form::FORMS;
use crate::Fault;
use crate::maze::{Cell, Colour, Move, Size};
use crate::text::Quoted;

pub(super) fn is_solid(c: char) -> bool {
    matches!(c, '#' | '@' | '%' | '*' | 'X' | 'x' | '█')
}

pub(super) fn is_block(c: char) -> bool {
    is_solid(c) || is_space(c) || c == '.' || c == 'o' || Mark::of(c).is_some()
}

/// `blocks` splits a row into no more blocks than `size` has columns. [`Format::Blocks`] may turn out to be a Pacman
/// layout.
pub(super) fn read<'a, Blocks: Iterator<Item = (char, Piece<'a>)>>(
    rows: &[Piece<'a>],
    blocks: impl Fn(Piece<'a>) -> Blocks,
    size: Size,
    format: Format,
    has_notes: bool,
) -> Result<MazeFile, Fault> {
    let all = || rows.iter().flat_map(|&row| blocks(row));
    // What some blocks mean depends on how many there are, and on what else there is.
    let mut counts = [0; 128];
    let plain = all().map(|(c, _)| if c == '█' { '#' } else { c.to_ascii_uppercase() });
    plain.filter(char::is_ascii).for_each(|c| counts[c as usize] += 1);
    let count = |c: char| counts[c as usize];
    let total =
        |is_counted: fn(char) -> bool| ('\0'..='~').filter(|&c| is_counted(c)).map(count).sum::<usize>();
    let (mut solids, starts) = (total(is_solid), total(|c| matches!(Mark::of(c), Some(Mark::Start))));
    let is_map = format == Format::MovingAi;
    let starts_at_sign = !is_map && starts == 0 && count('@') == 1 && solids > 1;
    solids -= usize::from(starts_at_sign);
    let is_pacman = format == Format::Blocks && solids > 0 && count('%') == solids;
    let format = if is_pacman { Format::Pacman } else { format };

    let (mut solid, mut marks) = (vec![false; size.area()], Marks::default());
    let (mut first_floor, mut first_ghost, mut ghosts) = (None, None, 0);
    for (row, &line) in (0..).zip(rows) {
        let padded = blocks(line).chain(core::iter::repeat((' ', line)));
        for (cell, (c, piece)) in (0..size.columns()).map(|column| Cell::new(column, row)).zip(padded) {
            match (format, c.to_ascii_uppercase()) {
                (_, '@') if starts_at_sign => marks.set_start(cell, piece)?,
                _ if is_solid(c) => solid[size.index(cell)] = true,
                (Format::MovingAi, 'T' | 'O' | 'W') => solid[size.index(cell)] = true,
                (Format::MovingAi, 'S' | 'G') if count('S') != 1 => first_floor = first_floor.or(Some(cell)),
                (Format::Pacman, '.') => marks.add_treasure(Colour::Blue, cell, piece)?,
                (Format::Pacman, 'O') => marks.add_treasure(Colour::Green, cell, piece)?,
                (Format::Pacman, 'G') => (first_ghost, ghosts) = (first_ghost.or(Some(piece)), ghosts + 1),
                (_, ' ' | '.') => first_floor = first_floor.or(Some(cell)),
                _ if c == '\t' || Mark::of(c).is_some() => marks.read(c, cell, piece)?,
                _ => return Err(unknown(piece, solids > 0 || is_map)),
            }
        }
    }
    let first_open = || solid.iter().position(|&solid| !solid).map(|at| size.cell(at));
    let no_floor = || rows[0].fault("every block is solid, so there is no floor to start on");
    let start = first_floor.or_else(first_open).ok_or_else(no_floor)?;

    // Only the outline of the solid cells is walled, so that a row of them is two long walls.
    let is_solid = |cell: Cell| size.contains(cell) && solid[size.index(cell)];
    let differs = |cell, side| is_solid(cell) != size.neighbour(cell, side).is_some_and(is_solid);
    let (above, left_of) = (|cell| differs(cell, Move::Up), |cell| differs(cell, Move::Left));
    let maze = marks.into_maze(size, start, gaps(size, is_solid), above, left_of)?;

    let ghosts = first_ghost.map(|ghost: Piece<'_>| match ghosts {
        1 => ghost.warning("the ghost is left out, since a maze has none"),
        _ => ghost.warning(format!("{ghosts} ghosts are left out, since a maze has none")),
    });
    // A solid block may have been meant as a mark or a path, if most walls are another.
    let is_rare =
        |&c: &char| !is_map && count(c) > 0 && 2 * count(c) < solids && !(c == '@' && starts_at_sign);
    let rare = ['*', '@', 'X'].into_iter().find(is_rare);
    let doubtful = rare.and_then(|rare| all().find(|(c, _)| c.eq_ignore_ascii_case(&rare)));
    let doubtful = doubtful.map(|(c, piece)| {
        piece.warning(format!(
            "`{c}` is read as a wall; write `S` for the start, `E` for a goal or `.` for floor"
        ))
    });
    Ok(MazeFile::new(maze, format, has_notes).with_warning(ghosts).with_warning(doubtful))
}

fn gaps(size: Size, is_solid: impl Fn(Cell) -> bool) -> Option<[Cell; 2]> {
    // A corner that is only rounded off leads nowhere.
    let is_cut_corner = |cell| {
        let beside = Move::ALL.map(|side| size.neighbour(cell, side));
        beside.iter().flatten().count() <= 2 && beside.into_iter().flatten().all(&is_solid)
    };
    let opening =
        |cell: Cell, _| (!is_solid(cell) && !is_cut_corner(cell)).then_some([cell.row, cell.column]);
    way_in_and_out(size, opening, |_, _| false)
}

/// Without a wall that we know, the text may well be in some other form.
fn unknown(piece: Piece<'_>, has_walls: bool) -> Fault {
    let block = "a block is a wall (`#`, `@`, `%`, `*`, `X` or `█`), floor (a space or `.`), or a mark such as `S` or `E`";
    piece.fault(format!("unknown mark {}; {}", Quoted(piece.text), if has_walls { block } else { FORMS }))
}
