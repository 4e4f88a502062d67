//! Values without quotes, such as `55%` or `2d6+3`, which TOML does not take.
//!
//! The parser is shown a number in the place of each, and the tree is then given the text. So whatever reads a key
//! can say what is wrong with its value, and quotes are advised only where they would help.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use toml::Spanned;
use toml::de::DeValue;
use toml_parser::lexer::TokenKind;

pub(super) const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '‘', '’'];

/// Where they are, in order.
pub(super) fn find(text: &str) -> Vec<Range<usize>> {
    use TokenKind::*;
    let (mut found, mut open) = (Vec::new(), Vec::new());
    // Where the value that is being read starts, and how many of its round brackets are open.
    let (mut value, mut depth) = (None, 0_usize);
    for token in toml_parser::Source::new(text).lex() {
        let (kind, at, end) = (token.kind(), token.span().start(), token.span().end());
        if let Some(start) = value {
            if matches!(kind, Atom | Dot | Whitespace) || kind == Comma && (open.is_empty() || depth > 0) {
                let count = |bracket| text[at..end].matches(bracket).count();
                depth = (depth + count('(')).saturating_sub(count(')'));
                continue;
            }
            let written = text[start..at].trim_start_matches([' ', '\t']);
            let (start, written) = (at - written.len(), written.trim_end_matches([' ', '\t']));
            let is_whole =
                matches!(kind, Newline | Comment | Eof | Comma | RightSquareBracket | RightCurlyBracket);
            found.extend((is_whole && is_bare(written)).then_some(start..start + written.len()));
        }
        match kind {
            // Any other square bracket is a header's.
            LeftSquareBracket if value.is_some() => open.push(kind),
            LeftCurlyBracket => open.push(kind),
            RightSquareBracket | RightCurlyBracket => _ = open.pop(),
            _ => {}
        }
        let is_in_list = open.last() == Some(&LeftSquareBracket);
        let value_follows =
            kind == Equals || is_in_list && matches!(kind, LeftSquareBracket | Comma | Newline);
        (value, depth) = (value_follows.then_some(end), 0);
    }
    found
}

/// Curly quotes, no-break spaces and a comma at the end are slips of another kind.
fn is_bare(written: &str) -> bool {
    let is_slip = |c: char| CURLY_QUOTES.contains(&c) || c.is_whitespace() || c == ',';
    !written.is_empty() && written.trim_matches(is_slip) == written && DeValue::parse(written).is_err()
}

/// The text with a 0 for each, and every place as it was.
pub(super) fn hide(mut text: String, values: &[Range<usize>]) -> String {
    for value in values {
        text.replace_range(value.clone(), &(String::from("0") + &" ".repeat(value.len() - 1)));
    }
    text
}

/// Undoes [`hide`] in a tree. The parser has limited its depth.
pub(super) fn restore<'a>(value: &mut Spanned<DeValue<'a>>, text: &'a str, values: &[Range<usize>]) {
    let hidden = values.binary_search_by_key(&value.span().start, |span| span.start);
    match (value.get_mut(), hidden) {
        (DeValue::Table(table), _) => table.iter_mut().for_each(|(_, each)| restore(each, text, values)),
        (DeValue::Array(list), _) => list.iter_mut().for_each(|each| restore(each, text, values)),
        (_, Ok(at)) => {
            *value = Spanned::new(values[at].clone(), DeValue::String(text[values[at].clone()].into()));
        }
        _ => {}
    }
}
