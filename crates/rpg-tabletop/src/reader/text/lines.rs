//! Lines of text, without their Markdown or the damage of copying.

use rpg_core::is_control;

const SOFT_HYPHEN: char = '\u{ad}';

/// A line that says something.
pub(crate) struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
    /// How much of the text's start was bold.
    pub bold: usize,
    pub is_title: bool,
    pub is_quoted: bool,
    pub follows_gap: bool,
}

pub(crate) fn lines(text: &str) -> Vec<Line> {
    let (mut lines, mut follows_gap) = (Vec::new(), true);
    for (raw, number) in text.split(if text.contains('\n') { '\n' } else { '\r' }).zip(1..) {
        let body = raw.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '>' | '\u{feff}'));
        let (is_quoted, is_title) = (raw[..raw.len() - body.len()].contains('>'), body.starts_with('#'));
        let body = body.trim_start_matches('#').trim_start();
        let body =
            ["- ", "* ", "•"].iter().find_map(|mark| body.strip_prefix(mark)).unwrap_or(body).trim_start();
        let text = plain(body);
        if is_page_furniture(&text) {
            continue;
        }
        let is_blank = !text.contains(char::is_alphanumeric);
        if !is_blank {
            let run = body.trim_start_matches(['*', '_']);
            let bold = match run.find(['*', '_']) {
                Some(end) if body.len() - run.len() >= 2 => plain(&run[..end]).len(),
                _ => 0,
            };
            lines.push(Line { number, text, bold, is_title, is_quoted, follows_gap });
        }
        follows_gap = is_blank;
    }
    lines
}

/// What a PDF of the SRD prints at the foot of each page, and what the Homebrewery breaks one with.
fn is_page_furniture(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    ["System Reference Document 5", "Not for resale", "{{"].iter().any(|start| text.starts_with(start))
}

/// With single spaces, one kind of hyphen and of quote, and no ligatures, emphasis or tags.
fn plain(raw: &str) -> String {
    let mut text = String::with_capacity(raw.len());
    let mut rest = raw.trim_end();
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        match c {
            '*' | '_' | '`' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => {}
            '\\' if matches!(rest, "page" | "column") => break,
            '\\' => {}
            SOFT_HYPHEN if !rest.is_empty() => {}
            '-' | SOFT_HYPHEN | '\u{2010}'..='\u{2013}' | '\u{2212}' => {
                text.extend((!text.ends_with('-')).then_some('-'));
            }
            '‘' | '’' | 'ʼ' | '´' => text.push('\''),
            '“' | '”' => text.push('"'),
            'ﬀ'..='ﬄ' => text.push_str(["ff", "fi", "fl", "ffi", "ffl"][c as usize - 'ﬀ' as usize]),
            '<' if let Some(after) = after_tag(rest) => {
                rest = after;
                space(&mut text);
            }
            '&' if let Some(after) = rest.strip_prefix("nbsp;") => {
                rest = after;
                space(&mut text);
            }
            _ if c == '|' || c.is_whitespace() || is_control(c) => space(&mut text),
            _ => text.push(c),
        }
    }
    text.truncate(text.trim_end().len());
    text
}

fn space(text: &mut String) {
    text.extend((!text.is_empty() && !text.ends_with(' ')).then_some(' '));
}

/// What follows a bare HTML tag, such as those of a table.
fn after_tag(text: &str) -> Option<&str> {
    let name = text.strip_prefix('/').unwrap_or(text);
    let rest = name.trim_start_matches(|c: char| c.is_ascii_lowercase());
    rest.strip_prefix('>').or(rest.strip_prefix("/>")).filter(|_| rest.len() < name.len())
}

/// Adds a line to a paragraph, and mends a word that was broken between them.
pub(crate) fn append(paragraph: &mut String, line: &str) {
    let stub = paragraph.strip_suffix('-');
    let is_word = |stub: &str| {
        stub.rsplit(' ')
            .next()
            .is_some_and(|last| last.trim_start_matches('(').starts_with(char::is_alphabetic))
    };
    if stub.is_some_and(is_word) && line.starts_with(char::is_lowercase) {
        paragraph.pop();
    } else if stub.is_none_or(|stub| stub.ends_with(' ')) {
        space(paragraph);
    }
    paragraph.push_str(line);
}
