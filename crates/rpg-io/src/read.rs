//! Reading a text file as people save it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::kind::foreign;
use crate::{Failure, Kind, printable};

/// The text of a file, with the name that errors in it are shown under.
#[derive(Debug)]
pub struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) kind: Kind,
}

impl Source {
    /// Reads a file, or standard input for `-`, in UTF-8 or UTF-16. Any byte order mark is dropped.
    ///
    /// # Errors
    /// If it cannot be read, is past the limit for its kind, or is not text.
    pub fn read(path: &Path, kind: Kind) -> Result<Self, Failure> {
        let piped = path == Path::new("-");
        let name =
            if piped { "standard input".into() } else { printable(&path.to_string_lossy()).into_owned() };
        let mut bytes = Vec::new();
        // One byte past the limit is enough to know, so endless input ends too.
        let most = kind.limit() as u64 + 1;
        let read = if piped {
            io::stdin().take(most).read_to_end(&mut bytes)
        } else {
            File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes))
        };
        read.map_err(|error| Failure::new(format_args!("cannot read {name}: {error}")))?;

        let noun = kind.noun();
        if let Some(found) = foreign(&bytes) {
            return Err(Failure::new(format_args!("{name} is {found}, not {noun}")));
        }
        if bytes.len() > kind.limit() {
            let limit = kind.limit() >> 20;
            return Err(Failure::new(format_args!(
                "{name} is larger than the limit of {limit} MiB for {noun}"
            )));
        }
        match decode(bytes) {
            Ok(text) if !text.contains('\0') => Ok(Self { name, text, kind }),
            Err(Undecodable { text, at, encoding }) if !text.contains('\0') => {
                let message =
                    format!("this line is not valid {encoding}; save the file with the encoding UTF-8");
                Err(Self { name, text, kind }.failure_at(&message, at..at))
            }
            _ => Err(Failure::new(format_args!("{name} is binary data, not {noun}"))),
        }
    }

    /// The name to show for it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its text.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// As much of the text as it takes to show the first place where it could not be decoded.
struct Undecodable {
    text: String,
    at: usize,
    encoding: &'static str,
}

fn decode(bytes: Vec<u8>) -> Result<String, Undecodable> {
    let mut text = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, _, 0, ..] => utf16(&bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, _, ..] => utf16(&bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let (at, bytes) = (error.utf8_error().valid_up_to(), error.as_bytes());
            let text = String::from_utf8_lossy(&bytes[..bytes.len().min(at + 200)]).into_owned();
            Undecodable { text, at, encoding: "UTF-8" }
        })?,
    };
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Undecodable> {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    let whole = char::decode_utf16(pairs.iter().copied().map(unit)).try_for_each(|c| c.map(|c| text.push(c)));
    if whole.is_ok() && odd.is_empty() {
        Ok(text)
    } else {
        Err(Undecodable { at: text.len(), text, encoding: "UTF-16" })
    }
}
