//! Taking over the terminal, and giving it back however the program ends.

use std::io::{self, IsTerminal};

use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use ratatui::crossterm::{cursor, execute};
use ratatui::style::Color;
use ratatui::{DefaultTerminal, Frame};
use rpg_core::maze::Move;

pub fn is_available() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// The full screen. Dropping it restores the terminal.
pub struct Screen {
    terminal: DefaultTerminal,
    colours: bool,
}

/// Input, reduced to what this program tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Arrow(Move),
    Char(char),
    Control(char),
    Enter,
    Escape,
    Delete,
    Mouse(event::MouseEvent),
    /// A resize, say. It still leads to a redraw.
    Other,
}

impl Screen {
    pub fn open() -> io::Result<Self> {
        restore_on_signals()?;
        // `ratatui` adds its own hook, which leaves the full screen before the message is printed.
        let terminal = ratatui::try_init()?;
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        Ok(Self { terminal, colours: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) })
    }

    pub fn capture_mouse(&mut self) -> io::Result<()> {
        execute!(io::stdout(), event::EnableMouseCapture)
    }

    pub fn draw(&mut self, render: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        self.terminal.draw(|frame| {
            render(frame);
            for cell in frame.buffer_mut().content.iter_mut().filter(|_| !self.colours) {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
        })?;
        Ok(())
    }

    pub fn key(&mut self) -> io::Result<Key> {
        loop {
            return Ok(match event::read()? {
                Event::Key(key) if key.kind == KeyEventKind::Release => continue,
                Event::Mouse(mouse) if mouse.kind == event::MouseEventKind::Moved => continue,
                Event::Mouse(mouse) => Key::Mouse(mouse),
                Event::Key(key) => match key.code {
                    KeyCode::Up => Key::Arrow(Move::Up),
                    KeyCode::Down => Key::Arrow(Move::Down),
                    KeyCode::Left => Key::Arrow(Move::Left),
                    KeyCode::Right => Key::Arrow(Move::Right),
                    KeyCode::Enter => Key::Enter,
                    KeyCode::Esc => Key::Escape,
                    KeyCode::Delete | KeyCode::Backspace => Key::Delete,
                    KeyCode::Char(c) if key.modifiers.contains(KeyModifiers::CONTROL) => Key::Control(c),
                    KeyCode::Char(c) => Key::Char(c),
                    _ => Key::Other,
                },
                _ => Key::Other,
            });
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // After a panic the hook has done it, and leaving the full screen again would move the cursor over the message.
        if !std::thread::panicking() {
            restore();
        }
    }
}

/// Errors are ignored: they mean that the terminal has gone.
fn restore() {
    let _ = execute!(io::stdout(), event::DisableMouseCapture);
    let _ = execute!(io::stdout(), cursor::Show);
    let _ = ratatui::try_restore();
}

#[cfg(unix)]
fn restore_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // Held to the end, so that no frame is drawn after the screen is restored.
            let _out = io::stdout().lock();
            restore();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

#[cfg(not(unix))]
fn restore_on_signals() -> io::Result<()> {
    Ok(())
}
