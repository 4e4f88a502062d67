//! The lines of a maze file, however they end, without their comments.

use alloc::string::ToString;

use crate::Fault;
use crate::fault::Place;

/// A stretch of one line, which knows where it is in the file.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Piece<'a> {
    pub text: &'a str,
    pub line: usize,
    pub start: usize,
}

impl<'a> Piece<'a> {
    #[inline]
    pub(super) fn slice(self, from: usize, to: usize) -> Self {
        Self { text: &self.text[from..to], line: self.line, start: self.start + from }
    }

    pub(super) fn fault(self, message: impl ToString) -> Fault {
        let end = self.start + self.text.trim_end().len();
        Fault::error(Some(Place { line: self.line, start: self.start, end }), message)
    }
}

#[derive(Clone)]
pub(super) struct Lines<'a> {
    text: &'a str,
    at: usize,
    line: usize,
    pub has_notes: bool,
    /// Whether a `#` ended the last line.
    pub cut_by_comment: bool,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let at = text.len() - text.trim_start_matches('\u{feff}').len();
        Self { text, at, line: 0, has_notes: false, cut_by_comment: false }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Piece<'a>;

    #[inline]
    fn next(&mut self) -> Option<Piece<'a>> {
        let bytes = self.text.as_bytes();
        let start = self.at;
        let rest = bytes.get(start..).filter(|rest| !rest.is_empty())?;
        let length = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r' | b'#')).unwrap_or(rest.len());
        let mut end = start + length;
        self.cut_by_comment = bytes.get(end) == Some(&b'#');
        if self.cut_by_comment {
            self.has_notes = true;
            end += bytes[end..].iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
        }
        self.at = end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
        self.line += 1;
        Some(Piece { text: &self.text[start..start + length], line: self.line, start })
    }
}
