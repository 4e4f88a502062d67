//! How near two spellings of a name are. Typed lines and locks both go by this.

use alloc::string::String;
use alloc::vec::Vec;

use unicase::UniCase;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

use crate::text::{fold, is_dash};

/// What had to be overlooked for two names to match, from the least to the most. The nearest match wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Nearness {
    /// Letter case and spacing, as in [`fold`].
    Exact,
    /// Also how the text is encoded, as in [`canonical`].
    Canonical,
    /// Also accents and punctuation, as in [`Words`].
    Plain,
    /// Also an article that was typed.
    Bare,
    /// Only some words of the name were typed. `key` is no nearer to "A Key" than to "B Key".
    Part,
    /// Some of its words were typed, in another order or with gaps: `cracked orb` for "Orb (cracked)".
    Shuffled,
}

/// Folded text in one Unicode form (NFKD) with full case folding, straight quotes and plain hyphens, and without
/// characters that cannot be seen.
pub(crate) fn canonical(folded: &str) -> String {
    if folded.is_ascii() {
        return folded.replace('`', "'");
    }
    // Before decomposing too, which would make a space and a mark of `´`.
    let decomposed: String = folded.chars().map(straight).nfkd().collect();
    let caseless = UniCase::new(decomposed).to_folded_case();
    fold(&caseless.nfkd().filter(|&c| !is_invisible(c)).map(straight).collect::<String>())
}

fn straight(c: char) -> char {
    match c {
        '`' | '´' | '‘' | '’' | '‚' | '‛' | '′' | '‹' | '›' | 'ʹ' | 'ʻ' | 'ʼ' => '\'',
        '“' | '”' | '„' | '‟' | '″' | '«' | '»' => '"',
        _ if is_dash(c) => '-',
        _ => c,
    }
}

fn is_invisible(c: char) -> bool {
    let selects_a_glyph = matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}');
    selects_a_glyph || c.general_category() == GeneralCategory::Format
}

/// Canonical text without a leading "the", "a" or "an", unless that is all of it.
pub(crate) fn without_article(text: &str) -> &str {
    let unquoted = text.trim_start_matches(['"', '\'']);
    ["the ", "a ", "an "].iter().find_map(|article| unquoted.strip_prefix(article)).unwrap_or(text)
}

/// A name's words without accents or punctuation. They are run together, so that "Half-Orc's" is `halforcs` and
/// `half orcs` alike.
pub(crate) struct Words {
    pub letters: String,
    /// Where in the letters words begin and end, in order.
    breaks: Vec<usize>,
}

impl Words {
    pub(crate) fn new(canonical: &str) -> Self {
        let mut words = Self { letters: String::with_capacity(canonical.len()), breaks: Vec::from([0]) };
        let mut base = ' ';
        for (at, c) in canonical.char_indices() {
            // The sign of "-1 Sword" counts, as that of "+1 Sword" does.
            let is_minus = c == '-' && base == ' ' && canonical[at + 1..].starts_with(char::is_numeric);
            match if is_minus { GeneralCategoryGroup::Symbol } else { category(c) } {
                GeneralCategoryGroup::Punctuation | GeneralCategoryGroup::Separator => words.end_word(),
                GeneralCategoryGroup::Symbol => {
                    words.end_word();
                    words.letters.push(c);
                    words.end_word();
                }
                GeneralCategoryGroup::Mark => {
                    words.letters.extend((!is_accent(c, base)).then_some(c));
                    continue;
                }
                _ => words.push_letter(c),
            }
            base = c;
        }
        // A name that is all punctuation has nothing else to go by.
        if words.letters.is_empty() {
            words.letters = canonical.into();
        }
        words.end_word();
        words
    }

    fn is_at_break(&self) -> bool {
        self.breaks.last() == Some(&self.letters.len())
    }

    fn end_word(&mut self) {
        if !self.is_at_break() {
            self.breaks.push(self.letters.len());
        }
    }

    fn push_letter(&mut self, c: char) {
        // "1.5" is not "15".
        if c.is_numeric() && self.is_at_break() && self.letters.ends_with(char::is_numeric) {
            self.letters.push(' ');
            self.end_word();
        }
        match unaccented(c) {
            Some(plain) => self.letters.push_str(plain),
            None => self.letters.push(c),
        }
    }

    /// Whether another name is some of these words in a row.
    pub(crate) fn contains(&self, part: &Self) -> bool {
        // It is tried at every word, so a part of any length could take quadratic time.
        const LONGEST_PART: usize = 1000;
        let part = part.letters.as_str();
        let is_at = |&start: &usize| {
            self.letters[start..].starts_with(part)
                && self.breaks.binary_search(&(start + part.len())).is_ok()
        };
        (1..=LONGEST_PART).contains(&part.len()) && self.breaks.iter().any(is_at)
    }

    /// Whether each word of another name is one of these, in any order.
    pub(crate) fn has_each_of(&self, other: &Self) -> bool {
        if !(3..=self.breaks.len()).contains(&other.breaks.len()) {
            return false;
        }
        let mut own = self.sorted().into_iter();
        other.sorted().into_iter().all(|word| own.any(|own| own == word))
    }

    fn sorted(&self) -> Vec<&str> {
        let mut words: Vec<_> = self.breaks.windows(2).map(|ends| &self.letters[ends[0]..ends[1]]).collect();
        words.sort_unstable();
        words
    }
}

fn category(c: char) -> GeneralCategoryGroup {
    if c.is_ascii_alphanumeric() { GeneralCategoryGroup::Letter } else { c.general_category_group() }
}

/// Whether people leave a mark out when they type. In most scripts it makes another letter, as in й, ぎ and का.
fn is_accent(mark: char, base: char) -> bool {
    let is_latin_or_greek = base.is_alphabetic() && base < '\u{400}';
    let is_hebrew_or_arabic_vowel = matches!(mark, '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{652}');
    let is_russian_yo = (base, mark) == ('\u{435}', '\u{308}');
    is_latin_or_greek || is_hebrew_or_arabic_vowel || is_russian_yo
}

/// The Latin letters that Unicode does not take apart, as they are typed on a keyboard that lacks them.
fn unaccented(letter: char) -> Option<&'static str> {
    Some(match letter {
        'æ' => "ae",
        'ð' | 'đ' => "d",
        'ħ' => "h",
        'ı' => "i",
        'ł' => "l",
        'ø' => "o",
        'œ' => "oe",
        'þ' => "th",
        _ => return None,
    })
}
