//! The rows and cells of a grid of digits, as spreadsheets and programs write them.

use super::lines::{Lines, Piece};
use super::marks::Mark;

/// The lines without their comments. In nested lists, such as `grid = [[1, 0], [0, 1]]`, each inner list is a row.
#[derive(Clone)]
pub(super) struct Rows<'a> {
    pub lines: Lines<'a>,
    /// What is left of a line of lists.
    rest: Piece<'a>,
}

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

impl<'a> Rows<'a> {
    pub(super) fn new(lines: &Lines<'a>) -> Self {
        Self { lines: lines.clone(), rest: Piece::default() }
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Piece<'a>;

    fn next(&mut self) -> Option<Piece<'a>> {
        loop {
            if self.rest.text.is_empty() {
                let line = self.lines.next()?;
                if line.is_blank() && !self.lines.cut_by_comment {
                    return Some(line);
                }
                let name = line.text.find('=').filter(|&at| line.text[at..].contains(OPENING));
                self.rest = line.slice(name.unwrap_or(0), line.text.len());
            }
            let Piece { text, .. } = self.rest;
            let end = text.find(CLOSING).unwrap_or(text.len());
            let row = self.rest.slice(text[..end].rfind(OPENING).map_or(0, |at| at + 1), end).trimmed();
            self.rest = self.rest.slice((end + 1).min(text.len()), text.len());
            if !row.text.is_empty() {
                return Some(row);
            }
        }
    }
}

/// What parts the cells of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Separator {
    /// Each character is a cell.
    Nothing,
    Spaces,
    /// Two together have an empty cell between them.
    Character(char),
}

impl Separator {
    pub(super) fn of(row: Piece<'_>) -> Self {
        let text = row.text.trim();
        match [';', ',', '\t'].into_iter().find(|&c| text.contains(c)) {
            Some(c) => Self::Character(c),
            None if text.contains(char::is_whitespace) => Self::Spaces,
            None => Self::Nothing,
        }
    }

    pub(super) fn split(self, row: Piece<'_>) -> impl Iterator<Item = Piece<'_>> {
        let is_quoted = row.text.ends_with(['"', '\'']);
        let mut rest = Some(if self == Self::Nothing && is_quoted { unquoted(row) } else { row });
        core::iter::from_fn(move || {
            let row = rest.filter(|row| !row.text.is_empty())?;
            let text = row.text;
            let (from, to, next) = match self {
                Self::Nothing => (0, text.ceil_char_boundary(1), text.ceil_char_boundary(1)),
                Self::Spaces => {
                    let from = text.find(|c: char| !c.is_whitespace())?;
                    let to = text[from..].find(char::is_whitespace).map_or(text.len(), |at| from + at);
                    (from, to, to)
                }
                Self::Character(c) => text.find(c).map_or((0, text.len(), text.len()), |at| (0, at, at + 1)),
            };
            rest = Some(row.slice(next, text.len()));
            Some(if self == Self::Nothing { row.slice(from, to) } else { unquoted(row.slice(from, to)) })
        })
    }
}

fn unquoted(field: Piece<'_>) -> Piece<'_> {
    let is_padding = |c: char| c.is_whitespace() || c == '"' || c == '\'';
    let to = field.text.trim_end_matches(is_padding).len();
    field.slice(to - field.text[..to].trim_start_matches(is_padding).len(), to)
}

/// The digit or the mark in a cell, or a space for an empty one. `1.0` and `1e+00` are `1`.
pub(super) fn content(cell: Piece<'_>) -> Option<char> {
    let mut characters = cell.text.chars();
    match (characters.next(), characters.next()) {
        (None | Some(' ' | '\u{a0}'), None) => Some(' '),
        (Some(c), None) => (c == '@' || Mark::of(c).is_some()).then_some(c),
        _ if cell.text.contains(['.', '+']) => {
            let number: f64 = cell.text.parse().ok()?;
            (0..10).find(|&digit| f64::from(digit) == number).and_then(|digit| char::from_digit(digit, 10))
        }
        _ => None,
    }
}
