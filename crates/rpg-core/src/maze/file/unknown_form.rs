//! Text that is in none of the forms.

use alloc::format;
use alloc::vec::Vec;

use super::fields::Row;
use super::lines::Lines;
use crate::Fault;

pub(super) const FORMS: &str = "the forms that can be read are maze.txt, which begins with its number of walls; \
    drawings of `+`, `-` and `|`, of box-drawing characters, or of `_` and `|`; blocks of `#`, `@`, `%`, `*`, `X` or `█`, \
    such as Pacman layouts and Moving AI maps; and grids of `1` and `0`";

/// The fault for text that is no picture, unless it is empty or looks like a faulty `maze.txt`.
pub(super) fn fault(lines: &Lines<'_>) -> Option<Fault> {
    let mut lines = lines.clone();
    let mut rows = core::iter::from_fn(|| lines.next_row());
    let top: Vec<_> = rows.by_ref().take(5).collect();
    let first = top.first()?;
    let is_treasure = |row: Row<'_>| {
        row.count == 3 && row.is_numbers() && row.field(2).text.len() > 1 && row.colour(2).is_ok()
    };
    let is_txt = begins_as_txt(&top) || top.iter().copied().chain(rows).any(is_treasure);
    (!is_txt).then(|| first.line.fault(format!("this is in no known form of maze; {FORMS}")))
}

/// Whether a count is near the top, and is neither a row of digits nor the size of some.
fn begins_as_txt(rows: &[Row<'_>]) -> bool {
    let is_digits = |row: &Row<'_>| {
        row.count > 4 || (row.count == 1 && row.field(0).text.len() > 2 && is_hexadecimal(row.field(0).text))
    };
    let is_count = |row: &Row<'_>| row.count == 1 && row.is_numbers();
    let is_grid = |pair: &[Row<'_>]| pair.iter().all(is_digits);
    rows.iter().take(3).any(is_count) && !rows.windows(2).any(is_grid)
}

fn is_hexadecimal(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
