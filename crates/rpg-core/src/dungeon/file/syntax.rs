//! Text to a TOML tree, with advice for the slips that word processors and hands make.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use toml::de::DeTable;

use super::values::Reader;
use crate::text::{Quoted, is_control};

/// Recovery keeps every error in memory, and a large file of rubbish has millions.
const LARGEST_RECOVERED: usize = 256 << 10;

impl<'a> Reader<'a> {
    /// The tree, or `None` after reporting why the text is not TOML.
    pub(super) fn parse(&mut self) -> Option<DeTable<'a>> {
        let mut errors = match DeTable::parse(self.text) {
            Ok(root) => return Some(root.into_inner()),
            Err(first) if self.text.len() > LARGEST_RECOVERED => Vec::from([first]),
            Err(first) => [first].into_iter().chain(DeTable::parse_recoverable(self.text).1).collect(),
        };
        // After one error on a line, the rest are the parser finding its feet.
        let line = |error: &toml::de::Error| error.span().map(|span| self.place(span).line);
        errors.sort_by_key(line);
        errors.dedup_by_key(|error| line(error));

        for error in errors {
            let place = error.span().map(|span| self.place(span));
            let cause: String =
                error.message().chars().map(|c| if is_control(c) { ' ' } else { c }).collect();
            let advice = place
                .map(|place| advice(self.line(place.line), self.text.get(place.start..place.end), &cause));
            self.findings
                .error(place, format!("this is not valid TOML: {cause}{}", advice.unwrap_or_default()));
        }
        None
    }
}

fn advice(line: &str, culprit: Option<&str>, cause: &str) -> String {
    if line.contains(['“', '”', '‘', '’', '„']) && !line.contains('"') {
        "; replace the curly quotes with straight ones (\")".into()
    } else if line.contains('\u{a0}') {
        "; the line has a no-break space, so retype its spaces".into()
    } else if let Some(culprit) = culprit.filter(|_| cause.contains("duplicate key")) {
        format!(" {}", Quoted(culprit))
    } else if (cause.contains("quoted") || cause.contains("number")) && line.contains("attack") {
        "; a roll needs quotes, as in attack = \"2d6+3\"".into()
    } else {
        String::new()
    }
}
