//! A roll or text without quotes, which TOML takes for a bad date, number or boolean.

use alloc::format;
use alloc::string::String;
use core::ops::Range;

use toml_parser::lexer::TokenKind;

use crate::text::Quoted;

/// What to say of an error at a byte of a line, if the value there lacks its quotes.
pub(super) fn needs_quotes(line: &str, column: usize, cause: &str) -> Option<String> {
    let (opener, span) = bare_words(line, column)?;
    let value = line[span].trim();
    // After a bracket or a comma there may as well be a key, whose faults have other causes.
    let is_value = opener == TokenKind::Equals || cause.starts_with("invalid");
    let is_misspelt_boolean = ["true", "false"].iter().any(|word| word.eq_ignore_ascii_case(value));
    let is_misspelt_number = value.chars().all(|c| c.is_ascii_digit() || matches!(c, '.' | '_' | ' '));
    (is_value && !is_misspelt_boolean && !is_misspelt_number).then(|| {
        let quoted = format!("\"{value}\"");
        format!(
            "{} is not a number, and a roll or text needs quotes, as in {}",
            Quoted(value),
            Quoted(&quoted)
        )
    })
}

/// The stretch of a line around a byte that has no quote or bracket, and the mark that comes before it.
fn bare_words(line: &str, column: usize) -> Option<(TokenKind, Range<usize>)> {
    let mut opener = None;
    for token in toml_parser::Source::new(line).lex() {
        let (kind, span) = (token.kind(), token.span());
        match kind {
            TokenKind::Atom | TokenKind::Dot | TokenKind::Whitespace => {}
            TokenKind::Equals | TokenKind::LeftSquareBracket | TokenKind::Comma if span.end() <= column => {
                opener = Some((kind, span.end()));
            }
            _ if span.start() < column => opener = None,
            // Then the words are a key, or the start of something else.
            TokenKind::Equals | TokenKind::BasicString | TokenKind::LiteralString => return None,
            _ => return opener.map(|(kind, start)| (kind, start..span.start())),
        }
    }
    None
}
