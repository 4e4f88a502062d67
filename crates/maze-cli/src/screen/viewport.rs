//! Which part of a board is on the screen, and where.

use ratatui::layout::{Position, Rect};
use rpg_core::geometry::{self, Point};
use rpg_core::maze::{Cell, Size};

/// A cell is 4 characters by 2, which is about square.
pub const CELL_WIDTH: u16 = 4;
const CELL_HEIGHT: u16 = 2;

/// The pixels that one character covers.
pub const CHARACTER: Point = Point::new(Cell::PIXELS / CELL_WIDTH as i32, Cell::PIXELS / CELL_HEIGHT as i32);

#[derive(Clone, Copy, Debug, Default)]
pub struct Viewport {
    /// The characters in use: whole cells, with the grid lines on all four sides.
    pub area: Rect,
    first: Cell,
    columns: u16,
    rows: u16,
}

impl Viewport {
    /// Fits the view to `area`, scrolling no more than it takes to keep `margin` cells around `focus` in sight.
    pub fn follow(&mut self, area: Rect, size: Size, focus: Cell, margin: u16) {
        self.columns = (area.width.saturating_sub(1) / CELL_WIDTH).min(size.columns());
        self.rows = (area.height.saturating_sub(1) / CELL_HEIGHT).min(size.rows());
        let scroll = |first: u16, shown: u16, all: u16, focus: u16| {
            let margin = margin.min(shown.saturating_sub(1) / 2);
            first
                .min(focus.saturating_sub(margin))
                .max((focus + margin + 1).saturating_sub(shown))
                .min(all - shown)
        };
        self.first = Cell::new(
            scroll(self.first.column, self.columns, size.columns(), focus.column),
            scroll(self.first.row, self.rows, size.rows(), focus.row),
        );
        let used = Rect { width: self.columns * CELL_WIDTH + 1, height: self.rows * CELL_HEIGHT + 1, ..area };
        self.area = used.intersection(area);
    }

    /// The cell at the top left.
    pub fn first(&self) -> Cell {
        self.first
    }

    pub fn middle(&self) -> Cell {
        Cell::new(self.first.column + self.columns / 2, self.first.row + self.rows / 2)
    }

    /// The next [`follow`](Self::follow) brings the view back onto the board.
    pub fn scroll_to(&mut self, first: Cell) {
        self.first = first;
    }

    pub fn shows_all(&self, size: Size) -> bool {
        (self.columns, self.rows) == (size.columns(), size.rows())
    }

    /// The pixels in view.
    pub fn bounds(&self) -> geometry::Rect {
        let last = Cell::new(self.first.column + self.columns, self.first.row + self.rows);
        geometry::Rect::new(self.first.corner(), last.corner())
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (first, columns) = (self.first, self.columns);
        (first.row..first.row + self.rows).flat_map(move |row| {
            (first.column..first.column + columns).map(move |column| Cell::new(column, row))
        })
    }

    /// The character that shows a pixel.
    pub fn position(&self, point: Point) -> Option<Position> {
        let corner = self.first.corner();
        let x = u16::try_from((point.x - corner.x).div_euclid(CHARACTER.x) + i32::from(self.area.x)).ok()?;
        let y = u16::try_from((point.y - corner.y).div_euclid(CHARACTER.y) + i32::from(self.area.y)).ok()?;
        Some(Position::new(x, y)).filter(|&position| self.area.contains(position))
    }

    /// The pixel that a character shows, which may be out of view.
    pub fn point(&self, position: Position) -> Point {
        let corner = self.first.corner();
        Point::new(
            corner.x + (i32::from(position.x) - i32::from(self.area.x)) * CHARACTER.x,
            corner.y + (i32::from(position.y) - i32::from(self.area.y)) * CHARACTER.y,
        )
    }
}
