//! The terminal's colours and size. Colours are stripped on the way out unless a terminal wants them.

use std::fmt::Display;
use std::io::{self, IsTerminal};

use anstyle::AnsiColor;
use rpg_play::text::{self, Medium, Span, Style, Text, Tone};

/// What standard output is, now.
pub fn medium() -> Medium {
    if !io::stdout().is_terminal() {
        return Medium::Plain;
    }
    let size = terminal_size::terminal_size_of(io::stdout());
    let (columns, rows) = size.map_or((80, 24), |(columns, rows)| (columns.0, rows.0));
    Medium::terminal(columns.into(), rows.into())
}

/// With escape codes for its styles.
pub fn coloured(text: &Text) -> String {
    let span = |Span { text, style }| {
        let colour = colour(style);
        format!("{colour}{text}{colour:#}")
    };
    text.spans().map(span).collect()
}

pub fn styled(style: Style, words: impl Display) -> String {
    coloured(&text::paint(style, words))
}

fn colour(style: Style) -> anstyle::Style {
    let colour = match style.tone {
        Tone::Plain | Tone::Strong => anstyle::Style::new(),
        Tone::Faint => anstyle::Style::new().dimmed(),
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Bad => AnsiColor::Red.on_default(),
        Tone::Gold | Tone::Warning => AnsiColor::Yellow.on_default(),
        Tone::Poison => AnsiColor::Magenta.on_default(),
        Tone::Key => AnsiColor::Cyan.on_default(),
    };
    if style.is_bold { colour.bold() } else { colour }
}
