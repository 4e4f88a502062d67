//! Which moves are open, worked out once from the walls so that a move is one look-up.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::{Cell, Move, Size};
use crate::geometry::{Point, Segment};

const CELL: i64 = Cell::PIXELS as i64;
const HALF: i64 = CELL / 2;

/// For each cell, row by row, the set of moves that leave it. No move leaves the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub size: Size,
    pub open: Vec<u8>,
}

impl Grid {
    pub(crate) fn without_walls(size: Size) -> Self {
        let columns = usize::from(size.columns());
        let mut open = vec![0b1111; size.area()];
        for row in open.chunks_exact_mut(columns) {
            row[0] &= !Move::Left.bit();
            row[columns - 1] &= !Move::Right.bit();
        }
        open[..columns].iter_mut().for_each(|cell| *cell &= !Move::Up.bit());
        open[size.area() - columns..].iter_mut().for_each(|cell| *cell &= !Move::Down.bit());
        Self { size, open }
    }

    pub(crate) fn new(size: Size, walls: &[Segment]) -> Self {
        let mut grid = Self::without_walls(size);
        let (columns, rows) = (size.columns().into(), size.rows().into());
        let flip = |point: Point| Point::new(point.y, point.x);
        for &wall in walls {
            crossings(wall, columns, rows, |column, row| grid.close(Cell::new(column, row), Move::Right));
            // Moves down a column are moves along a row of the mirrored board.
            let mirrored = Segment::new(flip(wall.from), flip(wall.to));
            crossings(mirrored, rows, columns, |row, column| grid.close(Cell::new(column, row), Move::Down));
        }
        grid
    }

    /// Opens a move and its opposite, and returns the cell that it leads to.
    #[inline]
    pub(crate) fn carve(&mut self, from: usize, step: Move) -> usize {
        let to = from.wrapping_add(self.size.strides()[step as usize]);
        self.open[from] |= step.bit();
        self.open[to] |= step.opposite().bit();
        to
    }

    #[inline]
    fn close(&mut self, cell: Cell, step: Move) {
        let from = self.size.index(cell);
        self.open[from] &= !step.bit();
        self.open[from.wrapping_add(self.size.strides()[step as usize])] &= !step.opposite().bit();
    }
}

/// Calls `block` with the column and row of every cell whose move to the right touches the wall.
///
/// Those moves all lie on the rows' centre lines, so it is enough to find where the wall meets each line.
#[inline]
fn crossings(wall: Segment, columns: i64, rows: i64, mut block: impl FnMut(u16, u16)) {
    let (top, bottom) = if wall.from.y <= wall.to.y { (wall.from, wall.to) } else { (wall.to, wall.from) };
    let (x, y) = (i64::from(top.x), i64::from(top.y));
    let (run, rise) = (i64::from(bottom.x) - x, i64::from(bottom.y) - y);

    let (mut y_from, mut y_to) = (y, y + rise);
    if x.max(x + run) < 0 || x.min(x + run) > columns * CELL {
        return;
    } else if run != 0 && rise != 0 {
        // Skip the stretches left and right of the board. A pixel's slack covers the rounding.
        let [left, right] = [0, columns * CELL].map(|edge| y + (edge - x) * rise / run);
        (y_from, y_to) = (y_from.max(left.min(right) - 1), y_to.min(left.max(right) + 1));
    }

    for row in ceil(y_from - HALF, CELL).max(0)..=(y_to - HALF).div_euclid(CELL).min(rows - 1) {
        let touched = if rise == 0 || run == 0 {
            moves_over(x.min(x + run), x.max(x + run), 1)
        } else {
            let meeting = x * rise + run * (row * CELL + HALF - y);
            moves_over(meeting, meeting, rise)
        };
        for column in (*touched.start()).max(0)..=(*touched.end()).min(columns - 2) {
            block(column as u16, row as u16);
        }
    }
}

/// The columns whose move to the right shares a point with the stretch from `from / scale` to `to / scale`.
#[inline]
fn moves_over(from: i64, to: i64, scale: i64) -> RangeInclusive<i64> {
    ceil(from - (HALF + CELL) * scale, CELL * scale)..=(to - HALF * scale).div_euclid(CELL * scale)
}

#[inline]
fn ceil(top: i64, bottom: i64) -> i64 {
    -(-top).div_euclid(bottom)
}
