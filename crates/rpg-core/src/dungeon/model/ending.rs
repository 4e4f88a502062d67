//! A way for a story to end.

use alloc::string::String;

use super::prose::Prose;
use super::source::Reference;

/// A way for a story to end. An [`Outcome`](super::Outcome) leads to it by its id.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Ending {
    pub(crate) id: Reference,
    pub(crate) text: Prose,
    pub(crate) wins: bool,
}

impl Ending {
    /// One that wins, and says what any win does.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: Reference::new(id), text: Prose::default(), wins: true }
    }

    /// The same ending, telling this too.
    pub fn tell(self, text: impl Into<String>) -> Self {
        Self { text: self.text.and(None, text.into()), ..self }
    }

    /// The same ending, telling this too if a condition holds.
    pub fn tell_when(self, condition: impl Into<String>, text: impl Into<String>) -> Self {
        Self { text: self.text.and(Some(condition.into()), text.into()), ..self }
    }

    /// The same ending, as a loss.
    pub fn losing(self) -> Self {
        Self { wins: false, ..self }
    }

    /// What the story calls it.
    pub fn id(&self) -> &str {
        &self.id.name
    }

    /// Whether it is a win.
    pub fn wins(&self) -> bool {
        self.wins
    }
}
