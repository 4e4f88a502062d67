//! A monster's name in an event, which knows whether it takes "the".

use alloc::string::String;
use core::fmt;
use core::ops::Deref;

use smol_str::SmolStr;

use crate::text::{article, bare};

/// A monster's name, as an event or a refusal holds it. It reads, prints and serialises as a string.
///
/// ```
/// use rpg_core::combat::Event;
/// use rpg_core::monster::Name;
///
/// assert_eq!(Event::Defeated { monster: "Troll".into() }.to_string(), "You have defeated the Troll!");
/// assert_eq!(Event::Defeated { monster: Name::proper("Grendel") }.to_string(), "You have defeated Grendel!");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    /// Every event copies one or two, and a short one is copied without counting references.
    text: SmolStr,
    is_proper: bool,
}

impl Name {
    /// A name that goes without "the".
    pub fn proper(text: impl Into<String>) -> Self {
        Self { text: text.into().into(), is_proper: true }
    }

    /// The name within a sentence: "the Troll", or "Grendel".
    pub fn the(&self) -> impl fmt::Display {
        self.after("the")
    }

    /// The name at the start of a sentence.
    pub(crate) fn first(&self) -> String {
        let name = self.after("The");
        let mut letters = name.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    /// The name on first meeting.
    pub(crate) fn met(&self) -> impl fmt::Display {
        self.after(article(&self.text))
    }

    fn after(&self, article: &str) -> String {
        if self.is_proper { (*self.text).into() } else { alloc::format!("{article} {}", bare(&self.text)) }
    }
}

/// A name that takes "the".
impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self { text: text.into(), is_proper: false }
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl PartialEq<str> for Name {
    fn eq(&self, other: &str) -> bool {
        *self.text == *other
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        *self.text == **other
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Name {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}
