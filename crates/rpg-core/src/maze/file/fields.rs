//! The fields of a `maze.txt` line, as hands and spreadsheets write them.

use alloc::format;

use super::lines::Piece;
use crate::Fault;
use crate::geometry::Point;
use crate::maze::{Colour, Maze};
use crate::text::{Quoted, did_you_mean};

/// A line split into fields. No valid line has more than four, so the rest are only counted.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub line: Piece<'a>,
    bounds: [[usize; 2]; 4],
    pub count: usize,
}

/// The length of the separator at the front, or 0. Quotes are what a spreadsheet puts around a field.
#[inline]
fn separator(bytes: &[u8]) -> usize {
    match bytes {
        [b' ' | b'\t' | b',' | b';' | b'"', ..] => 1,
        [0xc2, 0xa0, ..] => 2,
        _ => 0,
    }
}

impl<'a> Row<'a> {
    #[inline]
    pub(super) fn new(line: Piece<'a>) -> Self {
        let mut row = Self { line, bounds: [[0; 2]; 4], count: 0 };
        let bytes = line.text.as_bytes();
        let mut at = 0;
        while at < bytes.len() {
            let start = at;
            while at < bytes.len() && separator(&bytes[at..]) == 0 {
                at += 1;
            }
            if at > start {
                if let Some(bounds) = row.bounds.get_mut(row.count) {
                    *bounds = [start, at];
                }
                row.count += 1;
            }
            at += separator(&bytes[at..]);
        }
        row
    }

    #[inline]
    pub(super) fn field(&self, index: usize) -> Piece<'a> {
        let [from, to] = self.bounds[index];
        self.line.slice(from, to)
    }

    /// Whether the line starts as data does, so that it is no title.
    pub(super) fn is_numbers(&self) -> bool {
        let numeric = |at| !matches!(number(self.field(at).text.as_bytes()), Number::Not);
        (0..self.count.min(2)).all(numeric)
    }

    /// The point in a field and the one after it.
    #[inline]
    pub(super) fn point(&self, index: usize) -> Result<Point, Fault> {
        Ok(Point::new(self.coordinate(index)?, self.coordinate(index + 1)?))
    }

    #[inline]
    fn coordinate(&self, index: usize) -> Result<i32, Fault> {
        let [from, to] = self.bounds[index];
        match number(&self.line.text.as_bytes()[from..to]) {
            Number::Whole(value) if value.abs() <= Maze::MAX_COORDINATE.into() => Ok(value as i32),
            wrong => Err(bad_coordinate(self.field(index), wrong)),
        }
    }

    pub(super) fn count_of(&self, things: &str) -> Result<u64, Fault> {
        match number(self.field(0).text.as_bytes()) {
            Number::Whole(count @ 0..) if self.count == 1 => Ok(count as u64),
            _ => {
                let found = Quoted(self.line.text.trim());
                Err(self
                    .line
                    .fault(format!("expected the number of {things} alone on this line, not {found}")))
            }
        }
    }

    pub(super) fn colour(&self, index: usize) -> Result<Colour, Fault> {
        const JAVAFX: [&str; 3] = ["0xff0000ff", "0x008000ff", "0x0000ffff"];
        let field = self.field(index);
        let is = |&at: &usize| {
            [Colour::NAMES[at], &Colour::NAMES[at][..1], JAVAFX[at]]
                .iter()
                .any(|s| s.eq_ignore_ascii_case(field.text))
        };
        (0..3).find(is).map(|at| Colour::ALL[at]).ok_or_else(|| {
            let advice = did_you_mean(field.text, Colour::NAMES).map_or_else(
                || "the colours are red, green and blue".into(),
                |near| format!("did you mean `{near}`?"),
            );
            field.fault(format!("unknown colour {}; {advice}", Quoted(field.text)))
        })
    }
}

#[cold]
fn bad_coordinate(field: Piece<'_>, number: Number) -> Fault {
    let why = match number {
        Number::Whole(_) => "is past the limit of ±1,000,000",
        Number::Fraction => "is not a whole number of pixels",

        Number::Not => "is not a number",
    };
    field.fault(format!("the coordinate {} {why}", Quoted(field.text)))
}

#[derive(Clone, Copy)]
enum Number {
    /// One that is too large for the type stays past every limit.
    Whole(i64),
    Fraction,

    Not,
}

/// `1.2E+02`, as spreadsheets and NumPy write numbers.
#[cold]
fn scientific(sign: i64, digits: &[u8]) -> Number {
    match str::from_utf8(digits).ok().and_then(|digits| digits.parse::<f64>().ok()) {
        Some(value) if libm::trunc(value) == value => Number::Whole(sign * value as i64),
        Some(_) => Number::Fraction,
        None => Number::Not,
    }
}

#[inline]
fn number(text: &[u8]) -> Number {
    let (sign, digits) = match text {
        [b'-', rest @ ..] | [0xe2, 0x88, 0x92, rest @ ..] => (-1, rest),
        [b'+', rest @ ..] => (1, rest),
        _ => (1, text),
    };
    let (mut value, mut rest) = (0_i64, digits);
    while let [digit @ b'0'..=b'9', tail @ ..] = rest {
        value = (value * 10 + i64::from(digit - b'0')).min(i64::MAX / 16);
        rest = tail;
    }
    match rest {
        _ if rest.len() == digits.len() => Number::Not,
        [b'.' | b'e' | b'E', ..] if rest.iter().any(|byte| byte.eq_ignore_ascii_case(&b'e')) => {
            scientific(sign, digits)
        }
        [] => Number::Whole(sign * value),

        [b'.', decimals @ ..] if decimals.iter().all(|&digit| digit == b'0') => Number::Whole(sign * value),
        [b'.', decimals @ ..] if decimals.iter().all(u8::is_ascii_digit) => Number::Fraction,
        _ => Number::Not,
    }
}
