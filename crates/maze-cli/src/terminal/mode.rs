//! Entering and leaving the full screen, from whichever thread has to.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ratatui::backend::{Backend, ClearType, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, event, execute};

static MODE: Mutex<Mode> = Mutex::new(Mode { shown: None, wanted: true, with_mouse: false });

pub struct Mode {
    /// What is on the full screen, or `None` while the shell has the terminal.
    shown: Option<Buffer>,
    /// Whether the program still wants the full screen.
    wanted: bool,
    with_mouse: bool,
}

impl Mode {
    /// Nothing is drawn while another thread holds it.
    pub fn lock() -> MutexGuard<'static, Self> {
        MODE.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Leaves the full screen before a panic is reported, unless it was this lock's holder that panicked.
    pub fn leave_on_panic() {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if let Ok(mut mode) = MODE.try_lock() {
                mode.leave_for_good();
            }
            report(panic);
        }));
    }

    pub fn enter(&mut self) -> io::Result<()> {
        self.leave();
        if !self.wanted {
            return Ok(());
        }
        terminal::enable_raw_mode()?;
        self.shown = Some(Buffer::default());
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
        #[cfg(unix)]
        execute!(io::stdout(), event::EnableBracketedPaste)?;
        if self.with_mouse { self.capture_mouse() } else { Ok(()) }
    }

    pub fn capture_mouse(&mut self) -> io::Result<()> {
        self.with_mouse = true;
        execute!(io::stdout(), event::EnableMouseCapture)
    }

    /// Errors are ignored: they mean that the terminal has gone.
    pub fn leave(&mut self) {
        if self.shown.take().is_none() {
            return;
        }
        if self.with_mouse {
            let _ = execute!(io::stdout(), event::DisableMouseCapture);
        }
        #[cfg(unix)]
        let _ = execute!(io::stdout(), event::DisableBracketedPaste);
        let _ = terminal::disable_raw_mode();
        let _ = execute!(io::stdout(), cursor::Show, LeaveAlternateScreen);
    }

    pub fn leave_for_good(&mut self) {
        self.wanted = false;
        self.leave();
    }

    /// Sends only what has changed.
    pub fn show(&mut self, frame: Buffer) -> io::Result<()> {
        let Some(shown) = &mut self.shown else { return Ok(()) };
        let mut backend = CrosstermBackend::new(io::BufWriter::new(io::stdout()));
        if shown.area != frame.area {
            backend.clear_region(ClearType::All)?;
            *shown = Buffer::empty(frame.area);
        }
        backend.draw(shown.diff(&frame).into_iter())?;
        *shown = frame;
        backend.flush()
    }
}
