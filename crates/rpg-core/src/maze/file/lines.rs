//! The lines of a maze file, however they end, without their comments.

use alloc::format;
use alloc::string::ToString;

use crate::Fault;
use crate::fault::Place;
use crate::geometry::{Point, Segment};
use crate::maze::Size;
use crate::text::Quoted;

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

    /// Without its first characters.
    pub(super) fn skip(self, characters: usize) -> Self {
        let from = self.text.char_indices().nth(characters).map_or(self.text.len(), |(at, _)| at);
        self.slice(from, self.text.len())
    }

    /// Without the spaces, and the empty fields of a spreadsheet, that may follow it.
    pub(super) fn trimmed(self) -> Self {
        self.slice(0, self.text.trim_end_matches(|c: char| c.is_whitespace() || c == ',' || c == ';').len())
    }

    /// What it says, with no indent and nothing after it.
    pub(super) fn content(self) -> &'a str {
        self.trimmed().text.trim_start()
    }

    pub(super) fn is_blank(self) -> bool {
        self.trimmed().text.is_empty()
    }

    /// In characters.
    pub(super) fn width(self) -> usize {
        self.text.chars().count()
    }

    pub(super) fn end(self) -> usize {
        self.start + self.text.len()
    }

    /// Each character, with the piece to report it at. A no-break space is given as a space.
    pub(super) fn characters(self) -> impl Iterator<Item = (char, Self)> {
        let plain = |c| if c == '\u{a0}' { ' ' } else { c };
        self.text.char_indices().map(move |(at, c)| (plain(c), self.slice(at, at + c.len_utf8())))
    }

    fn place(self) -> Option<Place> {
        Some(Place { line: self.line, start: self.start, end: self.start + self.text.trim_end().len() })
    }

    pub(super) fn fault(self, message: impl ToString) -> Fault {
        Fault::error(self.place(), message)
    }

    pub(super) fn warning(self, message: impl ToString) -> Fault {
        Fault::warning(self.place(), message)
    }

    /// The fault for finding this, and not `what`.
    pub(super) fn expected(self, what: &str) -> Fault {
        match self.text {
            "" => self.fault(format!("expected {what}, but the row ends")),
            found => self.fault(format!("expected {what}, not {}", Quoted(found))),
        }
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

    /// Leaves out `line` and all below it.
    pub(super) fn end_before(&mut self, line: Piece<'_>) {
        self.text = &self.text[..line.start];
    }

    /// The lines with their comments, for a form in which `#` is a wall.
    pub(super) fn uncut(&mut self) -> impl Iterator<Item = Piece<'a>> {
        core::iter::from_fn(move || {
            let had_notes = self.has_notes;
            let line = self.next()?;
            self.has_notes = had_notes;
            Some(Piece {
                text: self.text[line.start..self.at.min(self.text.len())].trim_end_matches(['\n', '\r']),
                ..line
            })
        })
    }

    /// The lines that are not empty. A file may be nothing but line ends, so those get a loop of their own.
    #[inline]
    pub(super) fn filled(&mut self) -> impl Iterator<Item = Piece<'a>> {
        core::iter::from_fn(move || {
            let bytes = self.text.as_bytes();
            while let Some(&byte @ (b'\n' | b'\r')) = bytes.get(self.at) {
                self.at += 1;
                self.line += usize::from(byte == b'\n' || bytes.get(self.at) != Some(&b'\n'));
            }
            self.next()
        })
    }

    /// Takes the next line if it is a wall in plain digits, on the largest board. That is nearly all of a large
    /// file, and this reads it in one pass; anything else is left for the reader that can explain it.
    #[inline]
    pub(super) fn plain_wall(&mut self) -> Option<Segment> {
        let mut rest = self.text.as_bytes().get(self.at..)?;
        let mut numbers = [0; 4];
        for (at, number) in numbers.iter_mut().enumerate() {
            let digits = rest.iter().take(6).take_while(|byte| byte.is_ascii_digit()).count();
            *number = rest[..digits].iter().fold(0, |number, digit| number * 10 + i32::from(digit - b'0'));
            (digits > 0 && *number <= Size::MOST_PIXELS).then_some(())?;
            rest = match (at, &rest[digits..]) {
                (0..3, [b' ' | b'\t' | b',' | b';', after @ ..]) => after,
                (3, [b'\n', after @ ..] | [b'\r', b'\n', after @ ..]) => after,
                _ => return None,
            };
        }
        (self.at, self.line) = (self.text.len() - rest.len(), self.line + 1);
        Some(Segment::new(Point::new(numbers[0], numbers[1]), Point::new(numbers[2], numbers[3])))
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
