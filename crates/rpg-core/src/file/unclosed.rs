//! Finding the bracket or quote that was left open, in text that is not valid TOML.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use toml_parser::lexer::TokenKind;

/// The parser refuses nesting this deep by itself.
const DEEPEST: usize = 128;

/// A bracket or quote that nothing closes.
#[derive(Clone, Copy)]
pub(super) struct Unclosed {
    at: usize,
    mark: &'static str,
    closer: &'static str,
    /// Whether a bracket of the other kind may have been meant to close it.
    met_other_kind: bool,
}

impl Unclosed {
    fn new(at: usize, mark: &'static str, closer: &'static str) -> Self {
        Self { at, mark, closer, met_other_kind: false }
    }

    pub(super) fn is_quote(&self) -> bool {
        self.mark == self.closer
    }

    pub(super) fn opener(&self) -> Range<usize> {
        self.at..self.at + self.mark.len()
    }
}

impl fmt::Display for Unclosed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mark, closer, .. } = *self;
        match mark {
            "\"" | "'" => write!(
                f,
                "a quote is not closed on this line; add the missing `{mark}`, or put text of several lines between `\"\"\"`"
            ),
            _ if self.met_other_kind => {
                let other = if closer == "]" { "}" } else { "]" };
                write!(
                    f,
                    "this `{mark}` is not closed; it needs a `{closer}` before the `{other}`, or in its place"
                )
            }
            _ => write!(f, "this `{mark}` is not closed; add the missing `{closer}`"),
        }
    }
}

/// The first thing left open under each header, and the text with blanks from each such statement to the next header.
pub(super) fn set_aside(text: &str) -> (Vec<Unclosed>, String) {
    let (mut found, mut rest) = (Vec::new(), String::with_capacity(text.len()));
    loop {
        let (from, mut brackets) = (rest.len(), Brackets::default());
        let Err(unclosed) = brackets.read(&text[from..]) else { return (found, rest + &text[from..]) };
        let (start, at) = (from + brackets.statement, from + unclosed.at);
        let mut line_starts = text[at..].match_indices('\n').map(|(end, _)| at + end + 1);
        let end = line_starts.find(|&line| is_header(&text[line..])).unwrap_or(text.len());
        rest += &text[from..start];
        rest.extend(text[start..end].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        found.push(Unclosed { at, ..unclosed });
    }
}

/// The brackets that are open in a statement.
#[derive(Default)]
struct Brackets {
    open: Vec<Open>,
    /// Where the statement's first line starts.
    statement: usize,
}

struct Open {
    bracket: Unclosed,
    /// That of its line.
    indent: usize,
    /// An inner bracket that, going by the indents, took this one's closer.
    inner: Option<Unclosed>,
}

impl Brackets {
    /// Reads as far as the first thing that is left open.
    fn read(&mut self, text: &str) -> Result<(), Unclosed> {
        let (mut indent, mut in_header) = (0, starts_with_bracket(text));
        for token in toml_parser::Source::new(text).lex() {
            let (at, end) = (token.span().start(), token.span().end());
            let written = &text[at..end];
            match token.kind() {
                TokenKind::Newline => {
                    let line = &text[end..];
                    if in_header || is_header(line) {
                        self.expect_none_open()?;
                    }
                    if self.open.is_empty() {
                        (self.statement, in_header) = (end, starts_with_bracket(line));
                    }
                    indent = line.len() - unindented(line).len();
                }
                _ if self.open.len() > DEEPEST => return Ok(()),
                TokenKind::LeftSquareBracket => self.push(Unclosed::new(at, "[", "]"), indent),
                TokenKind::LeftCurlyBracket => self.push(Unclosed::new(at, "{", "}"), indent),
                TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                    self.close(written, indent)?
                }
                TokenKind::BasicString => expect_closed(at, written, "\"")?,
                TokenKind::LiteralString => expect_closed(at, written, "'")?,
                TokenKind::MlBasicString => expect_closed(at, written, "\"\"\"")?,
                TokenKind::MlLiteralString => expect_closed(at, written, "'''")?,
                _ => {}
            }
        }
        self.expect_none_open()
    }

    fn push(&mut self, bracket: Unclosed, indent: usize) {
        self.open.push(Open { bracket, indent, inner: None });
    }

    fn close(&mut self, closer: &str, indent: usize) -> Result<(), Unclosed> {
        if let Some(closed) = self.open.pop_if(|last| last.bracket.closer == closer) {
            if let Some(outer) = self.open.last_mut().filter(|outer| outer.bracket.closer == closer) {
                outer.inner =
                    outer.inner.or(closed.inner).or((indent < closed.indent).then_some(closed.bracket));
            }
        } else if let Some(last) = self.open.last_mut() {
            last.bracket.met_other_kind = true;
            // If it closes nothing, it may be one too many, which the parser reports well.
            if self.open.iter().any(|outer| outer.bracket.closer == closer) {
                return self.expect_none_open();
            }
        }
        Ok(())
    }

    fn expect_none_open(&self) -> Result<(), Unclosed> {
        self.open.last().map_or(Ok(()), |last| Err(last.inner.unwrap_or(last.bracket)))
    }
}

fn expect_closed(at: usize, string: &str, quote: &'static str) -> Result<(), Unclosed> {
    let is_escaped =
        |inside: &str| quote == "\"" && (inside.len() - inside.trim_end_matches('\\').len()) % 2 == 1;
    // Triple quotes that are left open run on to those that open the next such text.
    let ends_at_a_key = |inside: &str| {
        let key = inside.trim_end_matches(' ').strip_suffix('=').unwrap_or_default();
        inside.contains('\n') && key.trim_end_matches(' ').ends_with(char::is_alphanumeric)
    };
    match string[quote.len()..].strip_suffix(quote) {
        Some(inside) if !is_escaped(inside) && !ends_at_a_key(inside) => Ok(()),
        _ => Err(Unclosed::new(at, quote, quote)),
    }
}

fn unindented(line: &str) -> &str {
    line.trim_start_matches([' ', '\t'])
}

fn starts_with_bracket(line: &str) -> bool {
    unindented(line.trim_start_matches('\u{feff}')).starts_with('[')
}

/// Whether the text starts with a table's header, and not with a list or with prose in brackets.
fn is_header(line: &str) -> bool {
    let key = line.trim_start_matches([' ', '\t', '[']);
    let after = key.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    starts_with_bracket(line)
        && !matches!(&key[..key.len() - after.len()], "" | "true" | "false" | "inf" | "nan")
        && unindented(after).starts_with(['.', ']', '\r', '\n'])
}
