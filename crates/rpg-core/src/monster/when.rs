//! The tests of a `when`.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::text::fold;

/// One test of a [move](super::Move::with_when) or a [trait](super::Trait::with_when). It displays as it is written.
///
/// It is a word, or several joined by `or`. It may begin with `not`, which is of them all, and then with `self` or
/// `target`: `"not target undead or construct"`. Without either of those, it is of the move in hand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "String", into = "String")
)]
pub struct Test {
    pub(crate) is_negated: bool,
    pub(crate) subject: Subject,
    /// Folded. Any one will do.
    pub(crate) words: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Move,
    Bearer,
    Other,
}

impl Subject {
    fn prefix(self) -> &'static str {
        ["", "self ", "target "][self as usize]
    }
}

impl<T: AsRef<str>> From<T> for Test {
    fn from(text: T) -> Self {
        let text = fold(text.as_ref());
        let rest = text.strip_prefix("not ").unwrap_or(&text);
        let named =
            [Subject::Bearer, Subject::Other].into_iter().find(|each| rest.starts_with(each.prefix()));
        let subject = named.unwrap_or(Subject::Move);
        let words = rest[subject.prefix().len()..].split(" or ").map(Into::into).collect();
        Self { is_negated: rest.len() < text.len(), subject, words }
    }
}

impl From<Test> for String {
    fn from(test: Test) -> Self {
        alloc::format!("{test}")
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let not = if self.is_negated { "not " } else { "" };
        write!(f, "{not}{}{}", self.subject.prefix(), self.words.join(" or "))
    }
}
