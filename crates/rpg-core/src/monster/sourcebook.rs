//! Where a file's `srd`, `block` and `class` come from.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::DataMonster;
use crate::text::{Quoted, blanked, did_you_mean};

/// What turns a file's `srd`, `block` and `class` into fighters. The crate `rpg-tabletop` has one.
///
/// A [`Bestiary`](super::Bestiary) [holds it](super::Bestiary::with_sourcebook). Saves hold the fighters that it gave,
/// and so load without it.
pub trait Sourcebook: Send + Sync {
    /// The fighter, for either side.
    ///
    /// # Errors
    /// If there is no such fighter, or the block cannot be read.
    fn fighter(&self, request: Request<'_>) -> Result<DataMonster, SourceError>;
}

/// What a file asks of a [`Sourcebook`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request<'a> {
    /// A published monster, by its name.
    Srd(&'a str),
    /// The text of one printed stat block.
    Block(&'a str),
    /// An adventurer.
    Class {
        /// Of the class.
        name: &'a str,
        /// As it was written, so it may be out of range.
        level: u32,
    },
}

/// Why a [`Sourcebook`] has no fighter to give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceError {
    message: String,
    line: Option<usize>,
}

impl SourceError {
    /// An error with this cause.
    pub fn new(message: impl ToString) -> Self {
        Self { message: blanked(&message.to_string()), line: None }
    }

    /// An error for an unknown name, which suggests the nearest that is known, or else lists them if they are few.
    ///
    /// ```
    /// use rpg_core::monster::SourceError;
    ///
    /// let error = SourceError::unknown("class", "rouge", ["fighter", "rogue"]);
    /// assert_eq!(error.message(), "unknown class `rouge`; did you mean `rogue`?");
    /// ```
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const FEW: usize = 20;
        let known = Vec::from_iter(known);
        let advice = match did_you_mean(name, known.iter().copied()) {
            Some(nearest) => format!("; did you mean {}?", Quoted(nearest)),
            None if (1..=FEW).contains(&known.len()) => format!("; choose from {}", known.join(", ")),
            None => String::new(),
        };
        Self::new(format_args!("unknown {what} {}{advice}", Quoted(name)))
    }

    /// The same error, on a line of the text that was read, counting from 1.
    #[must_use]
    pub fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The cause, in one line that is safe to print.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line of the text that was read, if one is to blame.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for SourceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.map_or(Ok(()), |line| write!(f, "line {line}: "))?;
        f.write_str(&self.message)
    }
}

impl core::error::Error for SourceError {}
