//! Reading and writing TOML, for dungeons and encounters alike.
//!
//! The tree is walked by hand, not through `serde`, so that every fault is found at once and each has its place.

mod bare;
mod keys;
pub(crate) mod notation;
mod printed;
mod record;
mod syntax;
mod table;
mod unclosed;
mod values;

use alloc::borrow::Cow;
use alloc::string::String;

use crate::Fault;
pub(crate) use keys::{Values, canonical, get};
pub(crate) use printed::total;
pub(crate) use record::{Keys, Record};
pub(crate) use table::{Table, in_line, list, map, pair, path};
pub(crate) use values::{Foreign, Mark, Mention, Reader, Value, count, in_order, one_or_more};

pub(crate) const MAX_BYTES: usize = 4 << 20;

/// The text as a [`Reader`] takes it. TOML does not take a lone CR as a line end. One byte replaces another, so places
/// still fit the caller's text.
pub(crate) fn prepared(text: &str) -> Result<Cow<'_, str>, Fault> {
    if text.len() > MAX_BYTES {
        return Err(Fault::error(None, "the file is larger than the limit of 4 MiB"));
    }
    if !text.contains('\r') {
        return Ok(text.into());
    }
    let lone = |at: usize| !text[at + 1..].starts_with('\n');
    Ok(text.char_indices().map(|(at, c)| if c == '\r' && lone(at) { '\n' } else { c }).collect())
}

/// Text that has been written, unless it could not be read back.
pub(crate) fn within_limit(text: String) -> Result<String, Fault> {
    if text.len() > MAX_BYTES {
        return Err(Fault::error(None, "its file would be larger than the limit of 4 MiB"));
    }
    Ok(text)
}
