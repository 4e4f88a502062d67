//! Walls on the grid lines, joined into as few segments as possible.

use alloc::vec;
use alloc::vec::Vec;

use super::{Cell, Size};
use crate::geometry::Segment;

/// `above` and `left_of` say whether a cell has a wall on that side. They are also asked about the row below the
/// board and the column right of it, in turn, which gives the far edges.
///
/// The order is part of what a seed generates: row by row, each wall where it ends.
pub(crate) fn walls(
    size: Size,
    above: impl Fn(Cell) -> bool,
    left_of: impl Fn(Cell) -> bool,
) -> Vec<Segment> {
    let (columns, rows) = (size.columns(), size.rows());
    let mut walls = Vec::new();
    // Where the run in hand began; for a column without one, the row in hand.
    let mut tops = vec![0; usize::from(columns) + 1];
    // Every candidate is written and only real ones are counted, since a branch here could not be predicted.
    let mut found = vec![Segment::default(); 2 * tops.len()];
    for row in 0..=rows {
        let (mut count, mut left) = (0, 0);
        for (column, top) in (0..).zip(&mut tops) {
            let here = Cell::new(column, row);
            let across = column < columns && above(here);
            found[count] = Segment::new(Cell::new(left, row).corner(), here.corner());
            count += usize::from(!across & (left < column));
            left = if across { left } else { column + 1 };

            let down = row < rows && left_of(here);
            found[count] = Segment::new(Cell::new(column, *top).corner(), here.corner());
            count += usize::from(!down & (*top < row));
            *top = if down { *top } else { row + 1 };
        }
        walls.extend_from_slice(&found[..count]);
    }
    walls
}
