//! Taking over the terminal, and giving it back however the program ends.

mod events;
mod mode;
#[cfg(unix)]
mod watch;

use std::fs::File;
use std::io::{self, IsTerminal};
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::crossterm::{event, terminal};
use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::key::Input;
use mode::Mode;

/// Whether there can be a full screen. `keyboard` stands in for a standard input that is not the terminal.
pub fn is_available(keyboard: Option<&File>) -> bool {
    (keyboard.is_some() || io::stdin().is_terminal())
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// The full screen. Dropping it restores the terminal.
pub struct Screen {
    colours: bool,
}

impl Screen {
    /// If a signal or a closed terminal ends the program, `last_words` is called first, and its text is shown.
    #[cfg_attr(not(unix), expect(unused_variables, reason = "there, crossterm opens the console by name"))]
    pub fn open(
        keyboard: Option<File>,
        last_words: impl Fn() -> Option<String> + Clone + Send + 'static,
    ) -> io::Result<Self> {
        #[cfg(unix)]
        {
            keyboard.map(nix::unistd::dup2_stdin).transpose()?;
            watch::start(last_words)?;
        }
        Mode::leave_on_panic();
        let screen = Self { colours: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) };
        Mode::lock().enter()?;
        // `crossterm` notices a resize only once it has been asked for an event.
        event::poll(Duration::ZERO)?;
        Ok(screen)
    }

    pub fn capture_mouse(&mut self) -> io::Result<()> {
        Mode::lock().capture_mouse()
    }

    pub fn draw(&mut self, render: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let mut frame = Buffer::empty(area());
        render(&mut frame);
        for cell in frame.content.iter_mut().filter(|_| !self.colours) {
            cell.set_fg(Color::Reset).set_bg(Color::Reset);
        }
        Mode::lock().show(frame)
    }

    pub fn input(&mut self) -> io::Result<Input> {
        events::read()
    }

    /// Gives the terminal to the shell until `fg`, on systems that have that.
    pub fn suspend(&mut self) {
        #[cfg(unix)]
        watch::suspend();
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        Mode::lock().leave_for_good();
    }
}

/// Serial lines and some containers report no size. Then `COLUMNS` and `LINES` count, and failing those 80 × 24.
fn area() -> Rect {
    let side = |reported: u16, variable, usual| {
        let set = || std::env::var(variable).ok()?.parse().ok().filter(|side| (1..=1000).contains(side));
        Some(reported).filter(|&side| side > 0).or_else(set).unwrap_or(usual)
    };
    let (columns, rows) = terminal::size().unwrap_or_default();
    Rect::new(0, 0, side(columns, "COLUMNS", 80), side(rows, "LINES", 24))
}
