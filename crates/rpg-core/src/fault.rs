//! What is wrong with a dungeon or a maze, and where.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use crate::sorting::sort_by_key;

/// Something wrong with a dungeon, a maze or a save: an error, or a warning about one that can still be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    message: String,
    place: Option<Place>,
    warning: bool,
}

/// A stretch of the text that was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub line: usize,
    pub start: usize,
    pub end: usize,
}

impl Place {
    /// The character at a byte offset.
    #[cfg(feature = "serde")]
    pub(crate) fn at(text: &str, start: usize) -> Self {
        let before = &text[..start];
        let line = 1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        Self { line, start, end: text.ceil_char_boundary(start + 1) }
    }
}

impl Fault {
    pub(crate) fn error(place: Option<Place>, message: impl ToString) -> Self {
        Self { message: message.to_string(), place, warning: false }
    }

    pub(crate) fn warning(place: Option<Place>, message: impl ToString) -> Self {
        Self { warning: true, ..Self::error(place, message) }
    }

    /// The cause, in one line that is safe to print.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line of the text, counting from 1. `None` for what was built in code, or concerns the whole text.
    pub fn line(&self) -> Option<usize> {
        self.place.map(|place| place.line)
    }

    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Option<Range<usize>> {
        self.place.map(|place| place.start..place.end)
    }

    /// Whether the content can be played all the same.
    pub fn is_warning(&self) -> bool {
        self.warning
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line() {
            write!(f, "line {line}: ")?;
        }
        write!(f, "{}{}", if self.warning { "warning: " } else { "" }, self.message)
    }
}

impl core::error::Error for Fault {}

/// All that is wrong with a dungeon or a save, in the order of its lines.
#[derive(Clone, PartialEq, Eq)]
pub struct Faults(Vec<Fault>);

impl Faults {
    /// The errors and the warnings: up to 1,000 of each, and then one that counts the rest.
    pub fn as_slice(&self) -> &[Fault] {
        &self.0
    }
}

impl<'a> IntoIterator for &'a Faults {
    type Item = &'a Fault;
    type IntoIter = core::slice::Iter<'a, Fault>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Self {
        Self(alloc::vec![fault])
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, fault) in self.0.iter().enumerate() {
            write!(f, "{}{fault}", if index == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }
}

/// The messages alone, since this is what `?` in `main` prints.
impl fmt::Debug for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(Fault::to_string)).finish()
    }
}

impl core::error::Error for Faults {}

/// Collects faults while content is checked.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    kept: Vec<Fault>,
    errors: usize,
    warnings: usize,
}

impl Findings {
    const MOST: usize = 1000;

    pub(crate) fn add(&mut self, fault: Fault) {
        let count = if fault.warning { &mut self.warnings } else { &mut self.errors };
        *count += 1;
        if *count <= Self::MOST {
            self.kept.push(fault);
        }
    }

    pub(crate) fn error(&mut self, place: Option<Place>, message: impl ToString) {
        self.add(Fault::error(place, message));
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    #[cfg(feature = "toml")]
    pub(crate) fn error_count(&self) -> usize {
        self.errors
    }

    /// Whether further errors are only counted.
    #[cfg(feature = "toml")]
    pub(crate) fn is_full(&self) -> bool {
        self.errors >= Self::MOST
    }

    #[cfg(feature = "toml")]
    pub(crate) fn errors(&self) -> impl Iterator<Item = &Fault> {
        self.kept.iter().filter(|fault| !fault.warning)
    }

    /// Records an `Err`, and passes an `Ok` on.
    pub(crate) fn check<T>(&mut self, place: Option<Place>, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|error| self.error(place, error)).ok()
    }

    /// The warnings, or every fault if any is an error.
    pub(crate) fn finish(mut self) -> Result<Vec<Fault>, Faults> {
        sort_by_key(&mut self.kept, |fault| fault.place.map(|place| place.start));
        if self.errors > Self::MOST {
            self.kept.push(Fault::error(None, format_args!("{} more errors", self.errors - Self::MOST)));
        }
        if self.warnings > Self::MOST {
            self.kept
                .push(Fault::warning(None, format_args!("{} more warnings", self.warnings - Self::MOST)));
        }
        if self.errors == 0 { Ok(self.kept) } else { Err(Faults(self.kept)) }
    }
}
