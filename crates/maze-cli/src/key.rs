//! Input, reduced to what this program tells apart.

use rpg_core::maze::Move;

pub enum Input {
    Key(Key),
    /// Text that came all at once, and must not run as keys. Only Unix terminals tell it apart.
    Paste(String),
}

pub const PASTE_IGNORED: &str = "Pasted text does nothing here.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Arrow(Move),
    Char(char),
    /// With the letter in lower case.
    Control(char),
    Enter,
    Escape,
    Delete,
    Mouse(Mouse),
    /// A resize, say. It still leads to a redraw.
    Other,
}

impl Key {
    /// The key as a command, which Shift and Caps Lock do not change.
    pub fn as_command(self) -> Self {
        if let Self::Char(c) = self { Self::Char(c.to_ascii_lowercase()) } else { self }
    }

    /// What a line that is being typed becomes.
    pub fn typed_after(self, mut text: String) -> String {
        match self {
            Self::Char(c) => text.push(c),
            Self::Delete => _ = text.pop(),
            Self::Control('u') => text.clear(),
            _ => {}
        }
        text
    }
}

/// What the mouse did, and over which character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mouse {
    pub action: MouseAction,
    pub column: u16,
    pub row: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseAction {
    Press(Button),
    Drag,
    Release(Button),
    Scroll(Move),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
}
