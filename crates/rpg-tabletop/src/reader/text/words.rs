//! Text as the grammar sees it: words with no case, number, articles or punctuation.

use std::ops::Range;

#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub stem: String,
    /// Where it is in the text.
    pub span: Range<usize>,
    pub before: Pause,
    /// What it counts, if it is a number: "12", "3rd" or "two".
    pub number: Option<i32>,
    /// Whether it is a word by which the block calls its own creature.
    pub is_own: bool,
}

/// The strongest mark between a word and the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pause {
    None,
    Comma,
    Colon,
    Stop,
}

impl Word {
    pub fn is(&self, word: &str) -> bool {
        word.as_bytes().first() == self.stem.as_bytes().first() && self.stem == singular(word)
    }

    /// Whether it is one of some words that have spaces between them.
    pub fn is_among(&self, words: &str) -> bool {
        words.contains(&*self.stem) && words.split(' ').any(|word| self.is(word))
    }
}

/// Also makes "takes" into "take". What it does to "plus" does no harm, since it is done on both sides.
fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with('s')).unwrap_or(word)
}

/// The form in which a word is compared. `None` for an article.
pub(crate) fn stem(word: &str) -> Option<String> {
    let mut word = word.to_lowercase();
    word.truncate(word.strip_suffix("'s").unwrap_or(&word).len());
    word.retain(|c| !matches!(c, '\'' | ' ' | ','));
    if word.len() > 1 {
        word.retain(|c| c != '-');
    }
    let stem = match word.as_str() {
        "a" | "an" | "the" => return None,
        "its" | "itself" | "he" | "him" | "his" | "himself" | "she" | "her" | "herself" => "it",
        "be" | "are" | "become" | "becomes" => "is",
        "have" => "has",
        "arent" => "isnt",
        "cannot" => "cant",
        "ft" | "foot" => "feet",
        "saving" => "save",
        "armour" => "armor",
        "paralysed" => "paralyzed",
        word => singular(word),
    };
    Some(stem.into())
}

pub(crate) fn words(text: &str) -> Vec<Word> {
    let (mut words, mut before, mut start) = (Vec::<Word>::new(), Pause::None, 0);
    // An article is no word, but a quotation begins with it.
    let mut article = None;
    while let Some(c) = text[start..].chars().next() {
        let rest = &text[start..];
        let is_sign =
            c == '+' || c == '-' && rest[1..].trim_start().starts_with(|c: char| c.is_ascii_digit());
        let end = start + if c.is_alphanumeric() { word_length(rest) } else { c.len_utf8() };
        let follows = |stem| words.last().is_some_and(|last| last.stem == stem);
        if c.is_alphanumeric() || is_sign {
            match stem(&text[start..end]) {
                None => article = article.or(Some(start)),
                Some(stem) if stem == "throw" && follows("save") => {
                    words.last_mut().into_iter().for_each(|save| save.span.end = end);
                }
                Some(stem) => {
                    let span = article.take().unwrap_or(start)..end;
                    words.push(Word { number: number(&stem), stem, span, before, is_own: false });
                    before = Pause::None;
                }
            }
        } else {
            before = before.max(match c {
                '.' if text[..start].ends_with("ft") && follows("feet") => Pause::Comma,
                '.' | '!' | '?' => Pause::Stop,
                ':' => Pause::Colon,
                ',' | ';' | '—' | '(' => Pause::Comma,
                _ => Pause::None,
            });
        }
        start = end;
    }
    words
}

fn number(stem: &str) -> Option<i32> {
    const SPELT: [&str; 13] = [
        "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve",
    ];
    if !stem.starts_with(|c: char| c.is_ascii_digit()) {
        return (0..).zip(SPELT).find(|&(_, each)| each == stem).map(|(number, _)| number);
    }
    let digits = ["st", "nd", "rd", "th", "e"].iter().find_map(|end| stem.strip_suffix(end));
    digits.unwrap_or(stem).parse().ok().filter(|&number| number <= 1_000_000)
}

/// A word runs on over a hyphen, so that it is the same wherever a line was broken.
fn word_length(text: &str) -> usize {
    // An accent may be a character of its own.
    let is_in_word = |c: char| c.is_alphanumeric() || matches!(c, '\'' | '\u{300}'..='\u{36f}');
    let mut end = 0;
    loop {
        end += text[end..].find(|c| !is_in_word(c)).unwrap_or(text.len() - end);
        let (word, rest) = text.split_at(end);
        let is_figure = word.starts_with(|c: char| c.is_ascii_digit()) || matches!(word, "foot" | "inch");
        if is_figure && let Some(figure) = word.strip_suffix("ft") {
            return figure.len();
        }
        let joint = match rest.as_bytes() {
            [b',', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', ..] if is_figure => 1,
            // There the hyphen stands for a dash.
            _ if is_figure || ["-one ", "-or ", "-plus "].iter().any(|dash| rest.starts_with(dash)) => 0,
            [b'-', next, ..] if next.is_ascii_alphabetic() => 1,
            [b'-', b' ', next, ..] if next.is_ascii_lowercase() => 2,
            _ => 0,
        };
        if joint == 0 {
            return end;
        }
        end += joint;
    }
}

/// The text of some of its words.
pub(crate) fn quote<'a>(text: &'a str, words: &[Word]) -> &'a str {
    let (Some(first), Some(last)) = (words.first(), words.last()) else { return "" };
    let is_closed = text[last.span.end..].starts_with(')');
    &text[first.span.start..last.span.end + usize::from(is_closed)]
}
