//! The clauses of spellcasting, and its lists of spells.

use std::sync::LazyLock;

use rpg_core::monster::Ability;

use super::draft::Draft;
use super::magic::{Allowance, Known};
use super::routine::Piece;
use crate::reader::grammar::{Found, Phrasebook, Sorcery};
use crate::reader::text::layout::Section;
use crate::reader::text::words::{Pause, Word, quote};

type Heading = fn(&[u32]) -> Option<Allowance>;

static HEADINGS: LazyLock<Phrasebook<Heading>> = LazyLock::new(|| {
    let table: [(Heading, &[&str]); 3] = [
        (|_| Some(Allowance::AtWill), &["[cantrip] at will|cantrip"]),
        (|numbers| Some(Allowance::Daily(*numbers.first()?)), &["# day [each]"]),
        (
            |numbers| Some(Allowance::Slots { level: *numbers.first()?, count: *numbers.get(1)? }),
            &["(# level|level #) # slot"],
        ),
    ];
    Phrasebook::new(table)
});

/// The allowance that some words begin with, and how many it takes.
fn heading(text: &str, words: &[Word]) -> Option<(Allowance, usize)> {
    let mut rest = words;
    let (read, found) = HEADINGS.longest(&mut rest).ok()?;
    let length = words.len() - rest.len();
    text[words[length - 1].span.end..].trim_start_matches([')', ' ']).strip_prefix(':')?;
    Some((read(&Vec::from_iter(found.numbers().map(i32::unsigned_abs)))?, length))
}

impl Draft<'_> {
    /// Reads an entry's text, which may end in lists of spells.
    pub fn read_with_lists(&mut self, text: &str, words: &[Word]) {
        let (mut headings, mut at) = (Vec::new(), 0);
        let casts = words.iter().any(|word| word.is("cast") || word.is("spellcasting") || word.is("spell"));
        while casts && at < words.len() {
            let found = heading(text, &words[at..]);
            headings.extend(found.map(|(allowance, length)| (at, at + length, allowance)));
            at += found.map_or(1, |(_, length)| length);
        }
        self.read(text, &words[..headings.first().map_or(words.len(), |first| first.0)]);
        let ends = headings.iter().skip(1).map(|next| next.0).chain([words.len()]);
        for (&(_, start, allowance), end) in headings.iter().zip(ends) {
            // A note may follow the list.
            let is_note =
                |word: &Word| word.before == Pause::Stop || text[word.span.start..].starts_with("The ");
            let note = (start..end).find(|&at| is_note(&words[at])).unwrap_or(end);
            for name in names(quote(text, &words[start..note])) {
                self.magic.spells.push(Known { name: name.into(), level: 0, allowance });
            }
            self.read(text, &words[note..end]);
        }
    }

    pub fn cast(&mut self, part: Sorcery, found: &Found) -> Option<()> {
        match part {
            Sorcery::Level => self.magic.level = found.count(),
            Sorcery::Ability => self.magic.ability = Ability::named(found.list().first()?),
            Sorcery::Dc => self.magic.dc = found.count(),
            Sorcery::ToHit => self.magic.to_hit = found.numbers().next(),
            Sorcery::Casts if self.thread.has_target || self.deed.trigger.is_some() => return None,
            Sorcery::Casts if self.section == Section::Legendary || !self.deed.routine.is_empty() => {
                let spells = found.spells().into_iter().map(|(name, level)| Piece::Spell(name, level));
                self.deed.routine.push(1, spells.collect(), Vec::new());
            }
            Sorcery::Casts => {
                let known = |(name, level): (&str, u32)| Known {
                    name: name.into(),
                    level,
                    allowance: Allowance::Entry,
                };
                self.magic.spells.extend(found.spells().into_iter().map(known));
            }
        }
        Some(())
    }
}

/// The names in a list, each with its remark.
fn names(list: &str) -> impl Iterator<Item = &str> {
    let mut is_in_remark = false;
    let parts = list.split(move |c| {
        is_in_remark = c == '(' || is_in_remark && c != ')';
        c == ',' && !is_in_remark
    });
    parts.map(str::trim).filter(|name| !name.is_empty())
}
