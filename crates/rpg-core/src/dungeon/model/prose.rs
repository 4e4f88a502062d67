//! Text whose parts may depend on a story's variables.

use alloc::string::String;
use alloc::vec::Vec;

use super::source::{Reference, Source};

/// Those of its parts whose conditions hold are told, one after another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Prose(pub Vec<Part>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Part {
    pub when: Option<Reference>,
    pub text: String,
    pub source: Source,
}

impl Prose {
    pub(crate) fn plain(text: impl Into<String>) -> Self {
        Self::default().and(None, text.into())
    }

    /// An empty text adds nothing, so that prose reads back equal.
    pub(crate) fn and(mut self, when: Option<String>, text: String) -> Self {
        let part = Part { when: when.map(Reference::new), text, source: Source::default() };
        self.0.extend(Some(part).filter(|part| !part.text.is_empty()));
        self
    }

    /// Its first part that is always told.
    pub(crate) fn constant(&self) -> &str {
        self.0.iter().find(|part| part.when.is_none()).map_or("", |part| &part.text)
    }
}

/// A text with each `{name}` replaced by what a function makes of it, and each doubled brace by one. Other braces stay.
pub(crate) fn fill(mut text: &str, mut value_of: impl FnMut(&str) -> String) -> String {
    let mut filled = String::with_capacity(text.len());
    while let Some(at) = text.find(['{', '}']) {
        let (brace, rest) = text[at..].split_at(1);
        filled += &text[..at];
        let inside = rest.trim_start_matches(' ');
        let (name, after) = inside.split_at(inside.find(|c| !is_in_name(c)).unwrap_or(inside.len()));
        match after.trim_start_matches(' ').strip_prefix('}').filter(|_| brace == "{" && !name.is_empty()) {
            Some(after) => (text, filled) = (after, filled + &value_of(name)),
            None => (text, filled) = (rest.strip_prefix(brace).unwrap_or(rest), filled + brace),
        }
    }
    filled + text
}

/// Whether a variable's name may hold a character.
pub(crate) fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
