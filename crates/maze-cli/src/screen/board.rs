//! Drawing a board: walls, and marks in its cells.

use std::collections::HashMap;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::{Color, Style};
use ratatui::symbols::Marker;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas, Line};
use rpg_core::geometry::{Point, Segment};
use rpg_core::maze::{Cell, Colour, Maze, Treasure};

use super::Viewport;
use super::viewport::CHARACTER;

pub const PLAYER: Style = Style::new().yellow().bold();
/// Not a grey of the palette, which may be the theme's background.
const GUIDE: Style = Style::new().dim();

/// Reversed, so that a treasure is still a square without colours. Not from the palette of 16, where a theme such as
/// Solarized has greys in place of bright green and blue.
pub fn treasure_style(colour: Colour) -> Style {
    let colour = match colour {
        Colour::Red => Color::Indexed(196),
        Colour::Green => Color::Indexed(34),
        Colour::Blue => Color::Indexed(33),
    };
    Style::new().fg(colour).reversed().bold()
}

pub struct Board<'a> {
    buffer: &'a mut Buffer,
    view: Viewport,
}

impl<'a> Board<'a> {
    /// Draws the guide points, the edge of the board and the walls.
    pub fn new(buffer: &'a mut Buffer, view: Viewport, maze: &Maze) -> Self {
        let mut board = Self { buffer, view };
        let edge = maze.size().bounds().bottom_right();
        for position in view.area.positions() {
            let Point { x, y } = view.point(position);
            let symbol = match (x == 0 || x == edge.x, y == 0 || y == edge.y) {
                _ if on_grid(Point::new(x, y)) => "·",
                (true, _) => "╎",
                (_, true) => "╌",
                _ => continue,
            };
            board.buffer[position].set_symbol(symbol).set_style(GUIDE);
        }
        board.walls(maze.walls(), Style::reset());
        board
    }

    /// Walls along the grid are lines. Any other is drawn in braille dots, which are true to 5 pixels.
    pub fn walls(&mut self, walls: &[Segment], style: Style) {
        let bounds = self.view.bounds();
        let along_grid = |wall: &Segment| {
            (wall.from.x == wall.to.x || wall.from.y == wall.to.y) && on_grid(wall.from) && on_grid(wall.to)
        };
        let (lines, dotted): (Vec<_>, Vec<_>) =
            walls.iter().copied().filter(|wall| wall.bounds().intersects(bounds)).partition(along_grid);
        self.dotted(&dotted, style);
        self.lines(&lines, style);
    }

    fn dotted(&mut self, walls: &[Segment], style: Style) {
        let (from, to) = (self.view.bounds().top_left(), self.view.bounds().bottom_right());
        // A character is 2 dots by 4, and its middle is the pixel that it stands for. The canvas has y upwards.
        let canvas = Canvas::default()
            .marker(Marker::Braille)
            .x_bounds([f64::from(from.x) - 2.5, f64::from(to.x) + 2.5])
            .y_bounds([-f64::from(to.y) - 7.5, -f64::from(from.y) + 7.5]);
        let line = |Segment { from, to }: &Segment| {
            Line::new(from.x.into(), (-from.y).into(), to.x.into(), (-to.y).into(), Color::Reset)
        };
        let mut dots = Buffer::empty(self.view.area);
        canvas
            .paint(|context| walls.iter().for_each(|wall| context.draw(&line(wall))))
            .render(dots.area, &mut dots);
        for position in dots.area.positions().filter(|&position| dots[position].symbol() != " ") {
            self.buffer[position].set_symbol(dots[position].symbol()).set_style(style);
        }
    }

    fn lines(&mut self, walls: &[Segment], style: Style) {
        // Indexed by the arms that a character has: 1 up, 2 down, 4 left, 8 right.
        const JOINTS: [char; 16] =
            ['•', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];
        let (near, far) = (self.view.bounds().top_left(), self.view.bounds().bottom_right());
        let mut arms = HashMap::<Position, usize>::new();
        for wall in walls {
            let (from, to) = (wall.bounds().top_left(), wall.bounds().bottom_right());
            for y in (from.y.max(near.y)..=to.y.min(far.y)).step_by(CHARACTER.y as usize) {
                for x in (from.x.max(near.x)..=to.x.min(far.x)).step_by(CHARACTER.x as usize) {
                    let Some(position) = self.view.position(Point::new(x, y)) else { continue };
                    let has = [y > from.y, y < to.y, x > from.x, x < to.x];
                    *arms.entry(position).or_default() |=
                        (0..4).map(|arm| usize::from(has[arm]) << arm).sum::<usize>();
                }
            }
        }
        for (position, arms) in arms {
            self.buffer[position].set_char(JOINTS[arms]).set_style(style);
        }
    }

    /// One treasure is a square with its letter. Several share the square, and a `+` stands for more than fit.
    pub fn treasures(&mut self, cell: Cell, treasures: impl Iterator<Item = Treasure>) {
        let colours: Vec<_> = treasures.map(Treasure::colour).take(4).collect();
        for (offset, &colour) in (-1..=1).zip(colours.iter().chain(colours.last().into_iter().cycle())) {
            let letter = match (colours.len(), offset) {
                (1, -1 | 1) | (2, 1) => ' ',
                (4, 1) => '+',
                _ => colour.letter(),
            };
            self.mark(cell, offset, letter, treasure_style(colour));
        }
    }

    /// Puts a character in the middle of a cell, or `offset` characters to the right of that.
    pub fn mark(&mut self, cell: Cell, offset: i32, symbol: char, style: Style) {
        self.put(Point::new(cell.centre().x + offset * CHARACTER.x, cell.centre().y), symbol, style);
    }

    pub fn put(&mut self, point: Point, symbol: char, style: Style) {
        if let Some(position) = self.view.position(point) {
            self.buffer[position].set_char(symbol).set_style(Style::reset().patch(style));
        }
    }
}

fn on_grid(point: Point) -> bool {
    point.x % Cell::PIXELS == 0 && point.y % Cell::PIXELS == 0
}
