//! The way in and the way out of a maze that has no marks.

use alloc::vec::Vec;

use crate::maze::{Cell, Move, Size};

/// The cells of the border's gaps in reading order, if there are just two.
///
/// `opening` gives an open side of a cell its line and column in the picture. Openings side by side are one gap, unless
/// `is_parted` finds a wall between the two cells. A gap's cell is its first.
pub(super) fn way_in_and_out(
    size: Size,
    opening: impl Fn(Cell, Move) -> Option<[u16; 2]>,
    is_parted: impl Fn(Cell, Cell) -> bool,
) -> Option<[Cell; 2]> {
    let (right, bottom) = (size.columns() - 1, size.rows() - 1);
    let clockwise = (0..=right)
        .map(|column| (Cell::new(column, 0), Move::Up))
        .chain((0..=bottom).map(|row| (Cell::new(right, row), Move::Right)))
        .chain((0..=right).rev().map(|column| (Cell::new(column, bottom), Move::Down)))
        .chain((0..=bottom).rev().map(|row| (Cell::new(0, row), Move::Left)));
    let mut border: Vec<_> = clockwise.map(|(cell, side)| Some((opening(cell, side)?, cell))).collect();
    let is_joined = |one: &Option<(_, Cell)>, next: &Option<(_, Cell)>| {
        one.zip(*next).is_some_and(|((_, one), (_, next))| one == next || !is_parted(one, next))
    };

    // A gap may run round the corner where the walk began.
    let first_end = border.chunk_by(is_joined).next()?.len();
    border.rotate_left(first_end);
    let mut gaps: Vec<_> = border.chunk_by(is_joined).filter_map(|gap| *gap.iter().min()?).collect();
    gaps.sort_unstable();
    let [(_, way_in), (_, way_out)] = gaps[..] else { return None };
    (way_in != way_out).then_some([way_in, way_out])
}
