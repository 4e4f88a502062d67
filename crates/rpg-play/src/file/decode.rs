//! Reading text as people save it.

use super::Kind;

/// Why bytes are not the text of a file.
#[derive(Debug)]
pub enum Unreadable {
    /// Something else, such as "a PNG picture".
    Foreign(&'static str),
    TooLarge,
    /// With as much of the text as it takes to show the first place where it could not be decoded.
    Encoding {
        text: String,
        at: usize,
        encoding: &'static str,
    },
}

impl Unreadable {
    /// For a file of this name. A fault of encoding is worded to stand beside its line.
    pub fn explain(&self, name: &str, wanted: Kind) -> String {
        let (noun, limit) = (wanted.noun(), wanted.limit() >> 20);
        match self {
            Self::Foreign(found) => format!("{name} is {found}, not {noun}"),
            Self::TooLarge => format!("{name} is larger than the limit of {limit} MiB for {noun}"),
            Self::Encoding { encoding, .. } => {
                format!("this line is not valid {encoding}; save the file with the encoding UTF-8")
            }
        }
    }
}

/// The text of a file in UTF-8 or UTF-16, without any byte order mark.
pub fn decode(bytes: Vec<u8>, kind: Kind) -> Result<String, Unreadable> {
    if let Some(found) = foreign(&bytes) {
        return Err(Unreadable::Foreign(found));
    }
    if bytes.len() > kind.limit() {
        return Err(Unreadable::TooLarge);
    }
    match text(bytes) {
        Ok(text) | Err(Unreadable::Encoding { text, .. }) if text.contains('\0') => {
            Err(Unreadable::Foreign("binary data"))
        }
        decoded => decoded,
    }
}

fn text(bytes: Vec<u8>) -> Result<String, Unreadable> {
    let mut text = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, _, 0, ..] => utf16(&bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, _, ..] => utf16(&bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let (at, bytes) = (error.utf8_error().valid_up_to(), error.as_bytes());
            let text = String::from_utf8_lossy(&bytes[..bytes.len().min(at + 200)]).into_owned();
            Unreadable::Encoding { text, at, encoding: "UTF-8" }
        })?,
    };
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Unreadable> {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    let whole = char::decode_utf16(pairs.iter().copied().map(unit)).try_for_each(|c| c.map(|c| text.push(c)));
    if whole.is_ok() && odd.is_empty() {
        Ok(text)
    } else {
        Err(Unreadable::Encoding { at: text.len(), text, encoding: "UTF-16" })
    }
}

/// What a file is, if its first bytes show it to be something that no command reads.
fn foreign(bytes: &[u8]) -> Option<&'static str> {
    let binary = || bytes.iter().take(64).any(|&byte| byte == 0);
    Some(match bytes {
        [0x89, b'P', b'N', b'G', ..] => "a PNG picture",
        [0xff, 0xd8, 0xff, ..] => "a JPEG picture",
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => "a GIF picture",
        [b'B', b'M', ..] if binary() => "a BMP picture",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "a WebP picture",
        [b'<', b's', b'v', b'g', ..] => "an SVG picture",
        [b'<', b'?', b'x', b'm', b'l', ..] => "an SVG picture or other XML",
        [b'%', b'P', b'D', b'F', b'-', ..] => "a PDF document",
        [b'{', b'\\', b'r', b't', b'f', ..] => "a rich text document (save it as plain text)",
        [b'P', b'K', 3, 4, ..] => "a zip archive or an Office document (save it as plain text or CSV)",
        [0xd0, 0xcf, 0x11, 0xe0, ..] => "an Office document (save it as plain text or CSV)",
        [0x1f, 0x8b, ..] => "a gzip archive",
        _ => return None,
    })
}
