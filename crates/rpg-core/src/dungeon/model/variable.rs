//! What a story remembers, and changes to that as an author wrote them.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::source::Reference;
use crate::limits::STAT_LIMIT;

/// A flag or a counter of a story.
///
/// ```
/// use rpg_core::dungeon::Variable;
///
/// let warned = Variable::flag("warned", false);
/// let gold = Variable::counter("gold", 5).with_max(99).shown();
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Variable {
    pub(crate) name: Reference,
    pub(crate) start: Value,
    pub(crate) max: u32,
    pub(crate) show: bool,
}

/// What a [`Variable`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(untagged))]
pub enum Value {
    /// True or false.
    Flag(bool),
    /// A whole number.
    Counter(u32),
}

/// The `set` and `add` of an outcome or an item.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Changes {
    pub set: Vec<Named<Value>>,
    pub add: Vec<Named<i32>>,
}

/// A value for the variable of some name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Named<T> {
    pub variable: Reference,
    pub value: T,
}

impl Variable {
    /// The most that a story may have.
    pub const MOST: usize = 10_000;

    pub(crate) fn new(name: impl Into<String>, start: Value) -> Self {
        Self { name: Reference::new(name), start, max: STAT_LIMIT, show: false }
    }

    /// One that is true or false.
    pub fn flag(name: impl Into<String>, start: bool) -> Self {
        Self::new(name, start.into())
    }

    /// A whole number from 0 to 1,000,000.
    pub fn counter(name: impl Into<String>, start: u32) -> Self {
        Self::new(name, start.into())
    }

    /// The same counter, stopping at this.
    pub fn with_max(self, max: u32) -> Self {
        Self { max, ..self }
    }

    /// The same variable, shown beside the hero's health.
    pub fn shown(self) -> Self {
        Self { show: true, ..self }
    }

    /// What conditions call it.
    pub fn name(&self) -> &str {
        &self.name.name
    }

    /// Whether the player is shown it.
    pub fn is_shown(&self) -> bool {
        self.show
    }

    pub(crate) fn is_flag(&self) -> bool {
        matches!(self.start, Value::Flag(_))
    }

    pub(crate) fn value_of(&self, number: u32) -> Value {
        if self.is_flag() { Value::Flag(number > 0) } else { Value::Counter(number) }
    }
}

impl Value {
    pub(crate) fn number(self) -> u32 {
        match self {
            Self::Flag(flag) => flag.into(),
            Self::Counter(count) => count,
        }
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<u32> for Value {
    fn from(count: u32) -> Self {
        Self::Counter(count)
    }
}

/// As a player reads it: a number, "yes" or "no".
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => f.pad(if *flag { "yes" } else { "no" }),
            Self::Counter(count) => count.fmt(f),
        }
    }
}

impl Changes {
    pub(crate) fn is_empty(&self) -> bool {
        self.set.is_empty() && self.add.is_empty()
    }
}

impl<T> Named<T> {
    pub(crate) fn new(variable: impl Into<String>, value: T) -> Self {
        Self { variable: Reference::new(variable), value }
    }
}
