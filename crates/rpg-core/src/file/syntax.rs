//! Text to a TOML tree, with advice for the slips that word processors and hands make.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use toml::de::DeTable;
use toml_parser::lexer::TokenKind;
use toml_writer::ToTomlValue;

use super::bare::{self, CURLY_QUOTES};
use super::values::Reader;
use super::{printed, unclosed};
use crate::sorting::sort_by_key;
use crate::text::{Quoted, blanked};

/// Recovery keeps every error in memory, and a large file of rubbish has millions.
const LARGEST_RECOVERED: usize = 256 << 10;

/// More than any valid dungeon has room for in 4 MiB, and few enough to parse in 1 GiB.
const MOST_TABLES: usize = 450_000;

impl<'a> Reader<'a> {
    /// The tree, or `None` after reporting why the text is not TOML. `mended` is for the tree to borrow from.
    pub(crate) fn parse(&mut self, mended: &'a mut String) -> Option<DeTable<'a>> {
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
        for each in &unclosed {
            let place = self.place(each.opener());
            let advice = advice(self.line(place.line), each.is_quote()).unwrap_or_default();
            self.findings.error(Some(place), format!("this is not valid TOML: {each}{advice}"));
        }
        let bare = bare::find(&rest);
        *mended = bare::hide(rest, &bare);
        match DeTable::parse(mended).map(|root| root.into_inner()) {
            Ok(mut root) if unclosed.is_empty() => {
                root.iter_mut().for_each(|(_, value)| bare::restore(value, self.text, &bare));
                self.bare = bare;
                return Some(root);
            }
            Ok(_) => {}
            Err(first) => self.report(mended, first),
        }
        None
    }

    /// Call it once the tree is read. A chance needs no quotes, and a value that was refused would not be mended by them.
    pub(crate) fn ask_for_quotes(&mut self) {
        let refused: BTreeSet<_> =
            self.findings.errors().filter_map(|error| error.span()).map(|at| at.start).collect();
        for span in core::mem::take(&mut self.bare) {
            let value = &self.text[span.clone()];
            let is_chance =
                (value.starts_with('.') || value.ends_with('%')) && printed::chance(value).is_some();
            if !is_chance && !refused.contains(&span.start) {
                let (value, quoted) = (Quoted(value), value.to_toml_value());
                let advice = format!("a roll or text needs quotes, as in {}", Quoted(&quoted));
                self.findings.error(
                    Some(self.place(span)),
                    format!("this is not valid TOML: {value} is not a number, and {advice}"),
                );
            }
        }
    }

    /// The text with quotes around each value that lacks them.
    pub(crate) fn with_quotes(&self) -> String {
        let (mut quoted, mut copied) = (String::new(), 0);
        for span in &self.bare {
            quoted.extend([&self.text[copied..span.start], &self.text[span.clone()].to_toml_value()]);
            copied = span.end;
        }
        quoted + &self.text[copied..]
    }

    fn report(&mut self, text: &str, first: toml::de::Error) {
        let mut errors = Vec::from([first]);
        if text.len() <= LARGEST_RECOVERED {
            errors.extend(DeTable::parse_recoverable(text).1);
        }
        // After one error on a line, the rest are the parser finding its feet.
        let line = |error: &toml::de::Error| error.span().map(|span| self.place(span).line);
        sort_by_key(&mut errors, line);
        errors.dedup_by_key(|error| line(error));

        let is_blank = |kind| matches!(kind, TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment);
        let mut tokens =
            toml_parser::Source::new(text).lex().filter(|token| !is_blank(token.kind())).peekable();
        for error in errors {
            let (mut span, mut cause) = (error.span(), blanked(error.message()));
            if let Some(at) = span.clone() {
                let line = self.place(at.clone()).line;
                let before =
                    core::iter::from_fn(|| tokens.next_if(|token| token.span().end() <= at.start)).last();
                let before = before.map(|token| token.span().start()..token.span().end());
                // The parser misses a comma only at the next row.
                let row_end = before.filter(|before| self.place(before.clone()).line < line);
                if row_end.is_some() && cause.contains("missing comma") {
                    (span, cause) = (row_end, "a comma is missing after this; add `,`".into());
                } else if let Some(advice) = advice(self.line(line), false) {
                    cause += advice;
                } else if let Some(key) = self.text.get(at).filter(|_| cause.contains("duplicate key")) {
                    cause += &format!(" {}", Quoted(key));
                }
            }
            self.findings
                .error(span.map(|span| self.place(span)), format!("this is not valid TOML: {cause}"));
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

/// Curly quotes are at home inside straight ones, unless one has been taken to close them.
fn advice(line: &str, has_open_quote: bool) -> Option<&'static str> {
    let is_curly = |token: toml_parser::lexer::Token| {
        let written = &line[token.span().start()..token.span().end()];
        token.kind() == TokenKind::Atom && written.trim_matches(CURLY_QUOTES) != written
    };
    // It then runs on to the straight one that opens the next value.
    let runs_on =
        line.split(CURLY_QUOTES).skip(1).filter_map(|after| after.split_once('"')).any(|(between, _)| {
            between.starts_with([',', ' ']) && between.trim_end().ends_with(['=', ',', '['])
        });
    if runs_on
        || has_open_quote && line.contains(CURLY_QUOTES)
        || toml_parser::Source::new(line).lex().any(is_curly)
    {
        Some("; replace the curly quotes with straight ones (\")")
    } else if line.contains('\u{a0}') {
        Some("; the line has a no-break space, so retype its spaces")
    } else if line.starts_with("```") {
        Some("; remove this line, which is Markdown's code fence")
    } else {
        None
    }
}
