//! What the game and the editor share on a full screen.

mod board;
mod terminal;
mod viewport;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Wrap};

pub use board::{Board, PLAYER, treasure_style};
pub use terminal::{Key, Screen, is_available};
pub use viewport::Viewport;

const PANEL: u16 = 15;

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

/// A box in the middle of the screen.
pub fn dialog(frame: &mut Frame<'_>, title: &str, lines: Vec<Line<'_>>) {
    let screen = frame.area();
    let inside =
        lines.iter().map(Line::width).max().unwrap_or(0).clamp(1, usize::from(screen.width.max(7)) - 6);
    // A line that wraps at words can need one row more than its length suggests.
    let rows = |line: &Line<'_>| if line.width() <= inside { 1 } else { line.width().div_ceil(inside) + 1 };
    let height = lines.iter().map(rows).sum::<usize>().min(screen.height.into());
    let area = screen.centered(Constraint::Length(inside as u16 + 6), Constraint::Length(height as u16 + 4));
    let block = Block::bordered().title(format!(" {title} ").bold()).padding(Padding::symmetric(2, 1));
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(lines).block(block).wrap(Wrap { trim: false }), area);
}
