//! What the game and the editor share on a full screen.

mod board;
mod viewport;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Widget, Wrap};

pub use board::{Board, PLAYER, treasure_style};
pub use viewport::Viewport;

const PANEL: u16 = 15;
const NARROWEST_DIALOG: u16 = 40;

/// The three parts of the screen. At 80 × 24 the classic board just fits.
pub struct Areas {
    pub board: Rect,
    pub panel: Rect,
    pub status: Rect,
}

impl Areas {
    pub fn new(screen: Rect, size: rpg_core::maze::Size) -> Self {
        let [top, status] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(screen);
        let panel = if screen.width >= 2 * PANEL { PANEL } else { 0 };
        let board = (size.columns() * viewport::CELL_WIDTH + 1).min(screen.width - panel);
        let [board, panel] =
            Layout::horizontal([Constraint::Length(board), Constraint::Length(panel)]).areas(top);
        Self { board, panel, status }
    }
}

/// A line of the side panel that names a key.
pub fn key_line(key: &'static str, does: &'static str) -> Line<'static> {
    Line::from(vec![" ".into(), key.cyan(), " ".into(), does.into()])
}

/// A box in the middle of the board. It reaches past the board only if that is too small to hold it.
pub fn dialog(frame: &mut Buffer, board: Rect, title: &str, lines: Vec<Line<'_>>) {
    let screen = frame.area;
    let widest = if board.width >= NARROWEST_DIALOG { board.width } else { screen.width.clamp(7, 80) };
    let inside = lines.iter().map(Line::width).max().unwrap_or(0).clamp(1, usize::from(widest) - 6);
    // A line that wraps at words can need one row more than its length suggests.
    let rows = |line: &Line<'_>| if line.width() <= inside { 1 } else { line.width().div_ceil(inside) + 1 };
    let height = lines.iter().map(rows).sum::<usize>().min(screen.height.into());
    let (width, height) = (inside as u16 + 6, (height as u16).saturating_add(4));
    let (x, y) =
        (board.x + board.width.saturating_sub(width) / 2, board.y + board.height.saturating_sub(height) / 2);
    let area = Rect::new(x, y, width, height).clamp(screen);
    let block = Block::bordered().title(format!(" {title} ").bold()).padding(Padding::symmetric(2, 1));
    Clear.render(area, frame);
    Paragraph::new(lines).block(block).wrap(Wrap { trim: false }).render(area, frame);
}
