//! Comparing, quoting and correcting the names that people type.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};

/// A name as commands compare it: lower case, with single spaces.
pub(crate) fn fold(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    for word in name.split_whitespace() {
        if !folded.is_empty() {
            folded.push(' ');
        }
        folded.extend(word.chars().flat_map(char::to_lowercase));
    }
    folded
}

pub(crate) fn same_kind(a: &str, b: &str) -> bool {
    kind_letters(a).eq(kind_letters(b))
}

/// All that matters of how a kind is spelt.
pub(crate) fn kind_letters(kind: &str) -> impl Iterator<Item = char> {
    kind.chars().filter(|&c| !c.is_whitespace() && c != '-' && c != '_').flat_map(char::to_lowercase)
}

/// A kind as files write it: `frost-queen`.
pub(crate) fn written_kind(kind: &str) -> String {
    fold(kind).replace(' ', "-")
}

/// Which of some lower-case ASCII words was typed, in full or as its first letter, in any letter case.
pub(crate) fn word_or_initial(typed: &str, words: &[&str]) -> Option<usize> {
    let typed = typed.trim();
    words.iter().position(|word| word.eq_ignore_ascii_case(typed) || word[..1].eq_ignore_ascii_case(typed))
}

/// Whether a terminal or a line-based reader would act on the character instead of showing it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{202a}'..='\u{202e}')
}

/// A hyphen, a minus sign, or any dash that a word processor may have put in its place.
pub(crate) const fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{2e3a}' | '\u{2e3b}' | '\u{301c}')
        || matches!(c, '\u{58a}' | '\u{5be}' | '\u{1400}' | '\u{1806}' | '\u{2e17}' | '\u{2e1a}' | '\u{2e40}')
        || matches!(c, '\u{2e5d}' | '\u{3030}' | '\u{30a0}' | '\u{fe31}' | '\u{fe32}')
        || matches!(c, '\u{fe58}' | '\u{fe63}' | '\u{ff0d}')
}

/// Text that is safe to print, with a space for each control character.
pub(crate) fn blanked(text: &str) -> String {
    text.replace(is_control, " ")
}

/// Like [`blanked`], keeping line breaks and tabs.
pub(crate) fn blanked_prose(text: &str) -> String {
    text.replace(|c| is_control(c) && c != '\n' && c != '\t', " ")
}

/// The first character that prose may not hold. Prose may have line breaks and tabs; names may not.
pub(crate) fn control_in_prose(text: &str) -> Option<char> {
    text.chars().find(|&c| is_control(c) && c != '\n' && c != '\t')
}

/// What to add to a message about an unknown name: nothing, or "; did you mean …?".
pub(crate) fn suggestion(nearest: Option<&str>) -> String {
    nearest.map(|name| alloc::format!("; did you mean {}?", Quoted(name))).unwrap_or_default()
}

/// "did you mean …?" if a candidate is near to a misspelt word, or else other advice.
pub(crate) fn correction<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> String {
    did_you_mean(word, candidates)
        .map_or(otherwise.into(), |near| alloc::format!("did you mean {}?", Quoted(near)))
}

/// A [`suggestion`], or else a full stop.
pub(crate) fn advice(nearest: Option<&str>) -> String {
    if nearest.is_some() { suggestion(nearest) } else { ".".into() }
}

/// Someone else's text in a message: in backticks, cut short, with control characters spelt out.
pub(crate) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST: usize = 80;
        f.write_char('`')?;
        for (count, c) in self.0.chars().enumerate() {
            match c {
                _ if count == LONGEST => return f.write_str("…`"),
                _ if is_control(c) => write!(f, "{}", c.escape_default())?,
                _ => f.write_char(c)?,
            }
        }
        f.write_char('`')
    }
}

/// A name without a "The" of its own, for a sentence that has one.
pub(crate) fn bare(name: &str) -> &str {
    name.split_at_checked(4)
        .filter(|(first, _)| first.eq_ignore_ascii_case("the "))
        .map_or(name, |(_, rest)| rest)
}

/// So much of a story's counter: "3 gold", "2 silver coins", "1 silver coin". Only a plain plural is made singular.
pub(crate) fn amount(amount: u32, counter: &str) -> String {
    let is_plain =
        !["ss", "us", "is", "ves", "ies", "hes", "xes", "ses"].iter().any(|end| counter.ends_with(end));
    let name = counter.strip_suffix('s').filter(|_| amount == 1 && is_plain).unwrap_or(counter);
    alloc::format!("{amount} {}", name.replace('_', " "))
}

/// What goes before the [`bare`] name on first meeting.
pub(crate) fn article(name: &str) -> &'static str {
    if bare(name) != name {
        "the"
    } else if name.starts_with(['A', 'E', 'I', 'O', 'U', 'a', 'e', 'i', 'o', 'u']) {
        "an"
    } else {
        "a"
    }
}

/// The first of the candidates nearest to a misspelt word, if any is near enough to be what was meant.
pub(crate) fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 48;
    let letters =
        |text: &str| -> Vec<char> { text.chars().flat_map(char::to_lowercase).take(LONGEST).collect() };
    let word = letters(word);
    let mut allowed = (word.len() + 1) / 3;
    let mut best = None;
    for candidate in candidates {
        let other = letters(candidate);
        if word.len().abs_diff(other.len()) > allowed {
            continue;
        }
        match edit_distance(&word, &other) {
            0 => return Some(candidate),
            distance if distance <= allowed => (best, allowed) = (Some(candidate), distance - 1),
            _ => {}
        }
    }
    best
}

/// Whether two short words differ by one letter, or by one swap.
#[cfg(feature = "toml")]
pub(crate) fn is_one_slip(word: &str, other: &str) -> bool {
    let [word, other] = [word, other].map(|text| Vec::from_iter(text.chars().take(48)));
    edit_distance(&word, &other) == 1
}

/// Insertions, deletions, changes and swaps of neighbours. `strsim` has this, but needs `std`.
fn edit_distance(a: &[char], b: &[char]) -> usize {
    let width = b.len() + 1;
    let mut table = alloc::vec![0; (a.len() + 1) * width];
    for i in 0..=a.len() {
        for j in 0..=b.len() {
            let at = i * width + j;
            if i == 0 || j == 0 {
                table[at] = i + j;
                continue;
            }
            let change = table[at - width - 1] + usize::from(a[i - 1] != b[j - 1]);
            table[at] = change.min(table[at - 1] + 1).min(table[at - width] + 1);
            if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
                table[at] = table[at].min(table[at - 2 * width - 2] + 1);
            }
        }
    }
    table[table.len() - 1]
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;

    #[test]
    fn suggests_only_what_is_near() {
        let kinds = ["goblin", "troll", "dragon"];
        for (word, meant) in [("dargon", Some("dragon")), ("TROL", Some("troll")), ("ogre", None), ("", None)]
        {
            assert_eq!(did_you_mean(word, kinds), meant, "{word}");
        }
    }

    #[test]
    fn quoting_spells_out_control_characters() {
        assert_eq!(Quoted("a\u{1b}[2J\u{9b}\n").to_string(), r"`a\u{1b}[2J\u{9b}\n`");
    }
}
