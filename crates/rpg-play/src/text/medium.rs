//! What text is shown on, and the wrapping and bars that follow from that.

use rpg_core::monster::Fighter;

use super::columns::{display_width, wrap_after};
use super::style::{BAD, FAINT, GOLD, GOOD};
use super::styled::{Text, paint};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// Text is wrapped, with bars and spacing for a person who is watching.
    Terminal(Size),
    /// A pipe or a file, which gets each paragraph on one line.
    Plain,
    /// A front end that wraps text itself, and draws the room, the bars and the buttons from the core's view.
    Graphical,
}

/// The part of a terminal to fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
}

impl Medium {
    /// A terminal of this size. Its lines are filled up to a length that is still easy to read.
    pub fn terminal(columns: usize, rows: usize) -> Self {
        Self::Terminal(Size { columns: columns.clamp(30, 100) - 1, rows })
    }

    pub(crate) fn size(self) -> Option<Size> {
        if let Self::Terminal(size) = self { Some(size) } else { None }
    }

    pub(crate) fn is_terminal(self) -> bool {
        self.size().is_some()
    }

    /// The columns that rules and rows are made for.
    pub(crate) fn width(self) -> usize {
        self.size().map_or(79, |size| size.columns)
    }

    /// Text after a label, wrapped under itself.
    pub(crate) fn hanging(self, label: &str, text: impl Into<Text>) -> Text {
        let text = text.into().trim_end().replace('\t', "    ");
        match self.size() {
            Some(size) => wrap_after(label, &text, size.columns),
            None => {
                Text::from(label) + text.replace('\n', &format!("\n{}", " ".repeat(display_width(label))))
            }
        }
    }

    pub fn wrapped(self, text: impl Into<Text>) -> Text {
        self.hanging("", text)
    }

    /// A health bar and a space; nothing unless on a terminal. Only the dead have it empty, and only the unhurt full.
    pub(crate) fn health_bar(self, fighter: Fighter) -> Text {
        const CELLS: u64 = 20;
        if !self.is_terminal() {
            return Text::default();
        }
        let (health, most) = (u64::from(fighter.health()), u64::from(fighter.max_health()));
        let full = (health * CELLS / most).max(health.min(1));
        let style = match health * 4 / most {
            0 => BAD,
            1 => GOLD,
            _ => GOOD,
        };
        paint(style, "█".repeat(full as usize)) + paint(FAINT, "░".repeat((CELLS - full) as usize)) + " "
    }
}
