//! The fields of a `maze.txt` line, as hands and spreadsheets write them.

use alloc::format;

use super::lines::{Lines, Piece};
use crate::Fault;
use crate::geometry::Point;
use crate::maze::{Colour, Maze};
use crate::text::{Quoted, correction, word_or_initial};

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

impl<'a> Lines<'a> {
    /// The next line that has a field.
    #[inline]
    pub(super) fn next_row(&mut self) -> Option<Row<'a>> {
        self.filled().map(Row::new).find(|row| row.count > 0)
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
        (0..self.count.min(2)).all(|at| number(self.field(at).text).is_some())
    }

    /// The point in a field and the one after it.
    #[inline]
    pub(super) fn point(&self, index: usize) -> Result<Point, Fault> {
        Ok(Point::new(self.coordinate(index)?, self.coordinate(index + 1)?))
    }

    #[inline]
    fn coordinate(&self, index: usize) -> Result<i32, Fault> {
        let field = self.field(index);
        let why = match number(field.text) {
            None => "is not a number",
            Some(value) if value.abs() > Maze::MAX_COORDINATE.into() => "is past the limit of ±1,000,000",
            Some(value) if f64::from(value as i32) != value => "is not a whole number of pixels",
            Some(value) => return Ok(value as i32),
        };
        Err(field.fault(format!("the coordinate {} {why}", Quoted(field.text))))
    }

    pub(super) fn count_of(&self, things: &str) -> Result<u64, Fault> {
        let is_count = |&count: &f64| self.count == 1 && count >= 0.0 && libm::trunc(count) == count;
        let (count, found) = (number(self.field(0).text).filter(is_count), Quoted(self.line.text.trim()));
        let cause = || format!("expected the number of {things} alone on this line, not {found}");
        count.map(|count| count as u64).ok_or_else(|| self.line.fault(cause()))
    }

    pub(super) fn colour(&self, index: usize) -> Result<Colour, Fault> {
        const JAVAFX: [&str; 3] = ["0xff0000ff", "0x008000ff", "0x0000ffff"];
        let field = self.field(index);
        let is = |spelling: &str| spelling.eq_ignore_ascii_case(field.text);
        let found = word_or_initial(field.text, &Colour::NAMES).or_else(|| JAVAFX.into_iter().position(is));
        found.map(|at| Colour::ALL[at]).ok_or_else(|| {
            let advice = correction(field.text, Colour::NAMES, "the colours are red, green and blue");
            field.fault(format!("unknown colour {}; {advice}", Quoted(field.text)))
        })
    }
}

/// Reads `80`, `+80`, `80.0` and `8E+01`, as spreadsheets and NumPy write numbers.
#[inline]
fn number(text: &str) -> Option<f64> {
    let (sign, digits) = match text.strip_prefix(['-', '−']) {
        Some(digits) => (-1.0, digits),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    };
    // That rules out `inf` and `NaN`.
    digits.starts_with(|c: char| c.is_ascii_digit()).then_some(())?;
    // Nearly every number is plain digits, which are quicker to read as such.
    digits.parse::<u32>().map(f64::from).or_else(|_| digits.parse()).ok().map(|size: f64| sign * size)
}
