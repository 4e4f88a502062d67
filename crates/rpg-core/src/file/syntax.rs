//! Text to a TOML tree, with advice for the slips that word processors and hands make.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use toml::de::DeTable;
use toml_parser::lexer::TokenKind;

use super::unclosed;
use super::unquoted::needs_quotes;
use super::values::Reader;
use crate::fault::Place;
use crate::text::{Quoted, blanked};

/// Recovery keeps every error in memory, and a large file of rubbish has millions.
const LARGEST_RECOVERED: usize = 256 << 10;

/// More than any valid dungeon has room for in 4 MiB, and few enough to parse in 1 GiB.
const MOST_TABLES: usize = 450_000;

impl<'a> Reader<'a> {
    /// The tree, or `None` after reporting why the text is not TOML.
    pub(crate) fn parse(&mut self) -> Option<DeTable<'a>> {
        if let Some(at) = table_past_limit(self.text) {
            self.findings
                .error(Some(self.place(at..at + 1)), "the file has more tables than the limit of 450,000");
            return None;
        }
        if let Ok(root) = DeTable::parse(self.text) {
            return Some(root.into_inner());
        }
        // The parser reports the lines after what was left open, so it is shown only the rest of the text.
        let (unclosed, rest) = unclosed::set_aside(self.text);
        for each in unclosed {
            let place = self.place(each.opener());
            let advice = advice(self.line(place.line), None, "").unwrap_or_default();
            self.findings.error(Some(place), format!("this is not valid TOML: {each}{advice}"));
        }
        let mut errors = Vec::from_iter(DeTable::parse(&rest).err());
        if rest.len() <= LARGEST_RECOVERED {
            errors.extend(DeTable::parse_recoverable(&rest).1);
        }
        // After one error on a line, the rest are the parser finding its feet.
        let line = |error: &toml::de::Error| error.span().map(|span| self.place(span).line);
        errors.sort_by_key(line);
        errors.dedup_by_key(|error| line(error));

        for error in errors {
            let place = error.span().map(|span| self.place(span));
            let cause = blanked(error.message());
            let message = place.and_then(|place| self.explain(place, &cause));
            self.findings.error(place, format!("this is not valid TOML: {}", message.unwrap_or(cause)));
        }
        None
    }

    /// A better account of an error than the parser's own, if there is one.
    fn explain(&self, place: Place, cause: &str) -> Option<String> {
        let line = self.line(place.line);
        match advice(line, self.text.get(place.start..place.end), cause) {
            Some(advice) => Some(format!("{cause}{advice}")),
            None => needs_quotes(line, self.column(place), cause),
        }
    }
}

/// Where the text opens one table too many. Each costs the parser over a kilobyte, and `a.` is enough to open one.
fn table_past_limit(text: &str) -> Option<usize> {
    let (mut tables, mut nesting, mut dots, mut key_start) = (0, 0_usize, 0, None);
    // `rooms.ID` may begin line after line, and is the same two tables each time.
    let mut rooms = BTreeSet::new();
    for token in toml_parser::Source::new(text).lex() {
        let at = token.span().start();
        let opens = match token.kind() {
            TokenKind::Whitespace => false,
            TokenKind::Newline => {
                (dots, key_start) = (0, None);
                false
            }
            TokenKind::LeftSquareBracket => key_start.is_none() && !text[at + 1..].starts_with('['),
            TokenKind::LeftCurlyBracket => {
                nesting += 1;
                true
            }
            TokenKind::RightCurlyBracket => {
                nesting = nesting.saturating_sub(1);
                false
            }
            TokenKind::Dot => {
                dots += 1;
                let path = &text[key_start.unwrap_or(at)..at];
                nesting > 0 || dots > 2 || !path.starts_with("rooms") || rooms.insert(path)
            }
            _ => {
                key_start.get_or_insert(at);
                false
            }
        };
        tables += usize::from(opens);
        if tables > MOST_TABLES {
            return Some(at);
        }
    }
    None
}

fn advice(line: &str, at_fault: Option<&str>, cause: &str) -> Option<String> {
    if line.contains(['“', '”', '‘', '’', '„']) && !line.contains('"') {
        Some("; replace the curly quotes with straight ones (\")".into())
    } else if line.contains('\u{a0}') {
        Some("; the line has a no-break space, so retype its spaces".into())
    } else if line.starts_with("```") {
        Some("; remove this line, which is Markdown's code fence".into())
    } else {
        at_fault.filter(|_| cause.contains("duplicate key")).map(|key| format!(" {}", Quoted(key)))
    }
}
