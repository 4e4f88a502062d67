//! Text whose parts have styles.

use std::fmt::{self, Display};
use std::ops::{Add, AddAssign, Range};

use serde::{Serialize, Serializer};

use super::style::{PLAIN, Style};

/// It displays as plain text, and serialises as a list of its [spans](Span).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    plain: String,
    /// They cover `plain` in order. None is empty, and neighbours differ in style.
    runs: Vec<Run>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Run {
    bytes: Range<usize>,
    style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Span<'a> {
    pub text: &'a str,
    #[serde(flatten)]
    pub style: Style,
}

/// Text that is all in one style.
pub fn paint(style: Style, words: impl Display) -> Text {
    let mut text = Text::default();
    text.push(style, &words.to_string());
    text
}

impl Text {
    pub fn as_str(&self) -> &str {
        &self.plain
    }

    pub fn is_empty(&self) -> bool {
        self.plain.is_empty()
    }

    pub fn spans(&self) -> impl Iterator<Item = Span<'_>> {
        self.runs.iter().map(|run| Span { text: &self.plain[run.bytes.clone()], style: run.style })
    }

    pub fn trim_end(&self) -> Self {
        self.slice(0..self.plain.trim_end().len())
    }

    pub(crate) fn join(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let mut all = Self::default();
        for (at, part) in parts.into_iter().enumerate() {
            all.push(PLAIN, if at > 0 { separator } else { "" });
            all += part;
        }
        all
    }

    pub(crate) fn replace(&self, from: char, to: &str) -> Self {
        let mut text = Self::default();
        self.spans().for_each(|span| text.push(span.style, &span.text.replace(from, to)));
        text
    }

    pub(super) fn slice(&self, bytes: Range<usize>) -> Self {
        let first = self.runs.partition_point(|run| run.bytes.end <= bytes.start);
        let mut text = Self::default();
        for run in self.runs[first..].iter().take_while(|run| run.bytes.start < bytes.end) {
            text.push(run.style, &self.plain[run.bytes.start.max(bytes.start)..run.bytes.end.min(bytes.end)]);
        }
        text
    }

    fn push(&mut self, style: Style, words: &str) {
        let bytes = self.plain.len()..self.plain.len() + words.len();
        self.plain += words;
        match self.runs.last_mut() {
            _ if words.is_empty() => {}
            Some(last) if last.style == style => last.bytes.end = bytes.end,
            _ => self.runs.push(Run { bytes, style }),
        }
    }
}

impl Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.plain)
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.spans())
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        paint(PLAIN, words)
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        paint(PLAIN, words)
    }
}

impl<T: Into<Text>> AddAssign<T> for Text {
    fn add_assign(&mut self, more: T) {
        more.into().spans().for_each(|span| self.push(span.style, span.text));
    }
}

impl<T: Into<Text>> Add<T> for Text {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self += more;
        self
    }
}

impl<T: Into<Text>> Extend<T> for Text {
    fn extend<I: IntoIterator<Item = T>>(&mut self, parts: I) {
        parts.into_iter().for_each(|part| *self += part);
    }
}

impl<T: Into<Text>> FromIterator<T> for Text {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::style::GOOD;

    #[test]
    fn it_displays_plain_and_serialises_as_spans() {
        let text = paint(GOOD.bold(), "Won") + "" + "," + " at last \n";
        assert_eq!(text.to_string(), "Won, at last \n");
        assert_eq!(
            serde_json::to_string(&text.trim_end()).unwrap(),
            r#"[{"text":"Won","style":"good","bold":true},{"text":", at last","style":"plain","bold":false}]"#
        );
    }
}
