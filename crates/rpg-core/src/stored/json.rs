//! A save as JSON text: its limits, and errors that give the line.

use alloc::format;
use alloc::string::{String, ToString};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::envelope::{ANOTHER_GAME, GameKind, check_version};
use crate::Fault;
use crate::fault::Place;
use crate::text::blanked;

pub(crate) const MAX_BYTES: usize = 64 << 20;

/// The keys that every format version keeps.
#[derive(Deserialize)]
struct Header {
    format_version: Option<u64>,
    rules_version: Option<IgnoredAny>,
}

pub(crate) fn has_header(text: &str) -> bool {
    parse(text).is_ok_and(|header: Header| header.format_version.and(header.rules_version).is_some())
}

pub(crate) fn kind(text: &str) -> Result<GameKind, Fault> {
    #[derive(Deserialize)]
    struct Kind {
        game: GameKind,
    }
    within_limits(text)?;
    let refuse = |why: &str| Err(Fault::error(None, why));
    match text.trim_start_matches('\u{feff}').trim_start().chars().next() {
        Some('{') => {}
        Some(_) => return refuse("this is not a saved game, which is a JSON object"),
        None => return refuse("the file is empty, so it is not a saved game"),
    }
    check_version(parse::<Header>(text)?.format_version)?;
    parse(text).map(|kind: Kind| kind.game)
}

pub(crate) fn write(save: &impl Serialize) -> Result<String, Fault> {
    checked(serde_json::to_string_pretty(save)).or_else(|_| write_compactly(save))
}

pub(super) fn write_compactly(save: &impl Serialize) -> Result<String, Fault> {
    checked(serde_json::to_string(save))
}

fn checked(text: serde_json::Result<String>) -> Result<String, Fault> {
    let text = text.map_err(|error| Fault::error(None, blanked(&error.to_string())))? + "\n";
    within_limits(&text).map(|()| text)
}

/// Tiny values take many times their length in memory, so they are counted before any is parsed.
fn within_limits(text: &str) -> Result<(), Fault> {
    if text.len() > MAX_BYTES {
        return Err(Fault::error(None, "the save is larger than the limit of 64 MiB"));
    }
    let (mut values, mut lists, mut quoted, mut escaped) = (0, 0, false, false);
    for byte in text.bytes() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => quoted = !quoted,
            b',' if !quoted => values += 1,
            b'[' if !quoted => lists += 1,
            _ => {}
        }
    }
    if values > 8_000_000 || lists > 200_000 {
        return Err(Fault::error(None, "the save is past the limit of 8,000,000 values or 200,000 lists"));
    }
    Ok(())
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    let json = text.trim_start_matches('\u{feff}');
    serde_json::from_str(json).map_err(|error| {
        // The checks of a whole save come after its last line.
        if error.line() == 0 {
            return Fault::error(None, blanked(&error.to_string()));
        }
        let line_start: usize =
            json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let start =
            text.floor_char_boundary(text.len() - json.len() + line_start + error.column().saturating_sub(1));
        let place = Place::at(text, start);

        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let cause = blanked(&cause.chars().take(300).collect::<String>());
        if cause.starts_with(ANOTHER_GAME) {
            return Fault::error(None, cause);
        }
        let plain = |cause: String, name| {
            cause.replace(&format!("expected {name}"), "expected a whole number in range")
        };
        let cause = ["u16", "u32", "u64", "usize", "i32"].into_iter().fold(cause, plain);
        let cause = if error.is_eof() { "it ends too soon, as if it were cut short" } else { &cause };
        Fault::error(Some(place), format!("the save is damaged: {cause}"))
    })
}
