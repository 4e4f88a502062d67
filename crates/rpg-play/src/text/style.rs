//! What a piece of text means. Each front end chooses the colours.

use rpg_core::view::Bearing;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Plain,
    Strong,
    Faint,
    Good,
    Bad,
    Gold,
    Warning,
    Poison,
    /// Something to type.
    Key,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Style {
    #[serde(rename = "style")]
    pub tone: Tone,
    #[serde(rename = "bold")]
    pub is_bold: bool,
}

impl Style {
    const fn new(tone: Tone) -> Self {
        Self { tone, is_bold: false }
    }

    pub const fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }
}

pub const PLAIN: Style = Style::new(Tone::Plain);
pub const STRONG: Style = Style::new(Tone::Strong).bold();
pub const FAINT: Style = Style::new(Tone::Faint);
pub const GOOD: Style = Style::new(Tone::Good);
pub const BAD: Style = Style::new(Tone::Bad);
pub const GOLD: Style = Style::new(Tone::Gold);
pub const WARNING: Style = Style::new(Tone::Warning).bold();
pub const POISON: Style = Style::new(Tone::Poison);
pub const KEY: Style = Style::new(Tone::Key);

impl Style {
    /// For a condition on a fighter.
    pub fn of(bearing: Bearing) -> Self {
        match bearing {
            Bearing::Hurts => POISON,
            Bearing::Hinders => WARNING,
            Bearing::Helps => GOOD,
        }
    }
}
