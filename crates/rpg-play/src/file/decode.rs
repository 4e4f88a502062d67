//! Reading text as people save it.

use std::borrow::Cow;

use infer::MatcherType;

use super::Kind;

/// Why bytes are not the text of a file.
#[derive(Debug)]
pub enum Unreadable {
    /// Something else, such as "a PNG picture".
    Foreign(String),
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
    let (text, encoding, has_errors) = lossy(&bytes);
    let is_binary = text.contains('\0');
    if let Some(found) = foreign(&bytes, has_errors || is_binary) {
        return Err(Unreadable::Foreign(found));
    }
    if bytes.len() > kind.limit() {
        return Err(Unreadable::TooLarge);
    }
    if is_binary {
        return Err(Unreadable::Foreign("binary data, or UTF-16 without its byte order mark".into()));
    }
    let text = text.trim_start_matches('\u{feff}');
    match text.find(char::REPLACEMENT_CHARACTER).filter(|_| has_errors) {
        None => Ok(text.into()),
        Some(at) => {
            let text = text[..text.floor_char_boundary(at + 200)].into();
            Err(Unreadable::Encoding { text, at, encoding })
        }
    }
}

/// The text, its encoding, and whether any of it had to be replaced. A library for this would put the tables of every
/// other encoding in the page.
fn lossy(bytes: &[u8]) -> (Cow<'_, str>, &'static str, bool) {
    let (encoding, unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xff, 0xfe, ..] => ("UTF-16LE", u16::from_le_bytes),
        [0xfe, 0xff, ..] => ("UTF-16BE", u16::from_be_bytes),
        _ => return (String::from_utf8_lossy(bytes), "UTF-8", str::from_utf8(bytes).is_err()),
    };
    let (pairs, odd) = bytes.as_chunks();
    // Half a unit at the end is as bad as half a surrogate pair.
    let units = Vec::from_iter(pairs.iter().copied().map(unit).chain(odd.first().map(|_| 0xd800)));
    (String::from_utf16_lossy(&units).into(), encoding, String::from_utf16(&units).is_err())
}

/// What a file is, if it is of a kind that we never read. Text can begin like most kinds by chance, as with `BM`.
fn foreign(bytes: &[u8], is_not_text: bool) -> Option<String> {
    if bytes.starts_with(b"<svg") {
        return Some("an SVG picture".into());
    }
    // `infer` takes anything for a PDF that has the word near its start.
    let is_text_format =
        |kind| matches!(kind, "rtf" | "xml") || bytes.trim_ascii_start().starts_with(b"%PDF-");
    let found = infer::get(bytes).filter(|found| match found.extension() {
        kind if is_text_format(kind) => true,
        "pdf" => false,
        _ => is_not_text,
    })?;
    let name = found.extension().to_uppercase();
    Some(match (found.matcher_type(), found.extension()) {
        (_, "xml") => "an SVG picture or other XML".into(),
        (MatcherType::Image, _) => format!("a {name} picture"),
        (MatcherType::Doc, _) | (_, "rtf" | "zip") => {
            format!("a document of the type {name} (save it as plain text or CSV)")
        }
        _ => format!("a file of the type {name}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf_16_is_read_in_either_order_unless_it_is_cut_short() {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let mut bytes = Vec::from_iter("\u{feff}é🐀".encode_utf16().flat_map(to_bytes));
            assert_eq!(decode(bytes.clone(), Kind::Dungeon).unwrap(), "é🐀");
            bytes.push(b'x');
            assert!(matches!(decode(bytes, Kind::Dungeon), Err(Unreadable::Encoding { at: 6, .. })));
        }
    }

    #[test]
    fn only_a_file_that_starts_as_a_pdf_is_one() {
        assert!(decode(b"title = 'The %PDF-1.4 of Doom'".into(), Kind::Dungeon).is_ok());
        let pdf = decode(b"%PDF-1.4\n".into(), Kind::Dungeon);
        assert!(matches!(pdf, Err(Unreadable::Foreign(found)) if found.ends_with("PDF")));
    }
}
