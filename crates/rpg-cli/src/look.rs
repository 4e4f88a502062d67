//! Colours, bars and wrapping. Colours are stripped on the way out unless a terminal wants them.

use std::fmt::Display;
use std::io::{self, IsTerminal};

use anstyle::{AnsiColor, Style};
use rpg_core::monster::Fighter;

use crate::columns::{display_width, wrap_after};

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const GOLD: Style = AnsiColor::Yellow.on_default();
pub const WARNING: Style = GOLD.bold();
pub const POISON: Style = AnsiColor::Magenta.on_default();
pub const KEY: Style = AnsiColor::Cyan.on_default();

pub fn paint(style: Style, text: impl Display) -> String {
    let text = text.to_string();
    if text.is_empty() { text } else { format!("{style}{text}{style:#}") }
}

pub fn unpainted(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// Whether a person is watching, so that bars and spacing help and do not spoil a transcript.
pub fn on_terminal() -> bool {
    io::stdout().is_terminal()
}

/// The columns to fill: the terminal's, up to a length that is still easy to read.
pub fn width() -> usize {
    let columns =
        terminal_size::terminal_size_of(io::stdout()).map_or(80, |(columns, _)| usize::from(columns.0));
    columns.clamp(30, 100) - 1
}

/// Text after a label, wrapped under itself. Only for a terminal: a pipe gets each paragraph on one line.
pub fn hanging(label: &str, text: &str) -> String {
    let text = text.trim_end().replace('\t', "    ");
    if on_terminal() {
        return wrap_after(label, &text, width());
    }
    format!("{label}{}", text.replace('\n', &format!("\n{}", " ".repeat(display_width(label)))))
}

pub fn wrapped(text: &str) -> String {
    hanging("", text)
}

/// A health bar and a space; nothing unless on a terminal. Only the dead have it empty, and only the unhurt full.
pub fn health_bar(fighter: Fighter) -> String {
    const CELLS: u64 = 20;
    if !on_terminal() {
        return String::new();
    }
    let (health, most) = (u64::from(fighter.health()), u64::from(fighter.max_health()));
    let full = (health * CELLS / most).max(health.min(1));
    let style = match health * 4 / most {
        0 => BAD,
        1 => GOLD,
        _ => GOOD,
    };
    format!(
        "{}{} ",
        paint(style, "█".repeat(full as usize)),
        paint(FAINT, "░".repeat((CELLS - full) as usize))
    )
}
