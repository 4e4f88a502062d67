//! How the tabletop's values are written: words, saving throws, typed damage and prices.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use toml_writer::ToTomlKey;

use crate::dice::Roll;
use crate::file::notation::{Notation, POSITIVE, ROLL, STAT, plain, quoted};
use crate::file::{Reader, Value, in_line, one_or_more};
use crate::monster::{Ability, Cost, Damage, Harm, Rolls, Save, Test, Timing, Trigger, Until};
use crate::text::{correction, fold, is_dash};

/// The words of a list, in which a lone text may have commas.
pub(super) const WORDS: Notation<Vec<String>> = Notation {
    read: |reader, value, what| Some(reader.words(value, what).into_iter().map(|(word, _)| word).collect()),
    write: |words| in_line(words.iter().map(quoted)),
};

/// Words that mean something only if a fighter or a move can have them.
pub(super) const SOUGHT: Notation<Vec<String>> = Notation {
    read: |reader, value, what| {
        let words = reader.words(value, what);
        words.iter().for_each(|(word, at)| reader.mention(what, word, at));
        Some(words.into_iter().map(|(word, _)| word).collect())
    },
    ..WORDS
};

pub(super) const WHEN: Notation<Vec<Test>> = Notation {
    read: |reader, value, what| {
        let tests = reader.words(value, what).into_iter().map(|(text, at)| {
            let test = Test::from(text);
            test.words.iter().for_each(|word| reader.mention(what, word, at));
            test
        });
        Some(tests.collect())
    },
    write: |tests| in_line(tests.iter().map(quoted)),
};

macro_rules! term {
    ($type:ty) => {
        Notation {
            read: |reader, value, what| {
                let words = Vec::from_iter(<$type>::ALL.iter().map(|each| each.word()));
                let word = fold(reader.string(value, what)?);
                reader.term(&word, value, what, &words).map(|at| <$type>::ALL[at])
            },
            write: quoted,
        }
    };
    (list $type:ty) => {
        Notation {
            read: |reader, value, what| {
                let words = Vec::from_iter(<$type>::ALL.iter().map(|each| each.word()));
                let found = reader.words(value, what).into_iter();
                let found = found.filter_map(|(word, at)| reader.term(&word, at, what, &words));
                Some(found.map(|at| <$type>::ALL[at]).collect())
            },
            write: |terms| in_line(terms.iter().map(quoted)),
        }
    };
}

pub(super) const TIMING: Notation<Timing> = term!(Timing);
pub(super) const TRIGGER: Notation<Trigger> = term!(Trigger);
pub(super) const ROLLS: Notation<Vec<Rolls>> = term!(list Rolls);
pub(super) const UNTIL: Notation<Vec<Until>> = term!(list Until);

/// `"dex 13"`, or as it is printed: `"DC 13 Dexterity saving throw"`.
pub(super) const SAVE: Notation<Save> = Notation {
    read: |reader, value, what| {
        let save = value.get_ref().as_str().and_then(|text| {
            let text = text.to_lowercase();
            let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
            let mut words = text
                .split(|c: char| c.is_ascii_digit() || c.is_whitespace() || ",:.()".contains(c))
                .filter(|word| !["", "dc", "save", "saving", "throw"].contains(word));
            let save = Save::new(ability(words.next()?)?, numbers.next()?.parse().ok()?);
            words.chain(numbers).next().is_none().then_some(save)
        });
        save.or_else(|| reader.wrong(value, what, "an ability and a DC, such as \"dex 13\""))
    },
    write: quoted,
};

/// By its three letters, or in full.
pub(super) fn ability(word: &str) -> Option<Ability> {
    Ability::named(word).or(Ability::ALL.iter().copied().find(|each| each.name().eq_ignore_ascii_case(word)))
}

/// The least face of a d6, which may be printed as `"5–6"`.
pub(super) const RECHARGE: Notation<u32> = Notation {
    read: |reader, value, what| {
        let printed = value.get_ref().as_str().and_then(|text| text.split_once(is_dash));
        let least =
            printed.filter(|(_, most)| most.trim() == "6").and_then(|(least, _)| least.trim().parse().ok());
        least.or_else(|| reader.number(value, what, 1..=6))
    },
    write: plain,
};

pub(super) const COST: Notation<Cost> = Notation {
    read: |reader, value, what| {
        let cost = match (value.get_ref().as_str(), value.get_ref().as_table()) {
            (Some(pool), _) => Cost { pool: pool.into(), amount: 1 },
            (_, Some(table)) if table.len() == 1 => {
                let (pool, amount) = table.iter().next()?;
                Cost { pool: pool.get_ref().to_string(), amount: (POSITIVE.read)(reader, amount, what)? }
            }
            _ => return reader.wrong(value, what, "the name of one pool, such as \"ki\" or { ki = 2 }"),
        };
        reader.mention(what, &fold(&cost.pool), value);
        Some(cost)
    },
    write: |Cost { pool, amount }| match amount {
        1 => quoted(pool),
        _ => format!("{{ {} = {amount} }}", pool.to_toml_key()),
    },
};

pub(super) const NUMBERS: Notation<Vec<u32>> = Notation {
    read: |reader, value, what| {
        one_or_more(value).iter().map(|each| (STAT.read)(reader, each, what)).collect()
    },
    write: |numbers| in_line(numbers.iter().map(plain)),
};

/// Rolls with their types, which add up to one roll.
pub(super) const TYPED_ROLL: Notation<(Roll, Vec<Harm>)> = Notation {
    read: |reader, value, what| reader.typed_roll(value, what),
    write: |(total, parts)| if parts.is_empty() { (ROLL.write)(total) } else { write_harms(parts) },
};

pub(super) fn write_harms(harms: Vec<Harm>) -> String {
    match harms[..] {
        [Harm { damage: Damage::Roll(roll), kind: None }] => (ROLL.write)(roll),
        _ => quoted(Vec::from_iter(harms.iter().map(Harm::to_string)).join(" plus ")),
    }
}

impl<'a> Reader<'a> {
    /// Each is folded, and comes with the value that holds it.
    fn words<'t>(&mut self, value: &'t Value<'a>, what: &str) -> Vec<(String, &'t Value<'a>)> {
        match value.get_ref().as_str() {
            Some(text) => text.split(',').map(|word| (fold(word), value)).collect(),
            None => {
                let word = |each| Some((fold(self.string(each, what)?), each));
                one_or_more(value).iter().filter_map(word).collect()
            }
        }
    }

    /// The place of a folded word among those that it may be. A timing may have "action" after it.
    pub(super) fn term(
        &mut self,
        word: &str,
        value: &Value<'a>,
        what: &str,
        words: &[&str],
    ) -> Option<usize> {
        let word = word.replace('’', "'").replace('_', " ");
        let word = word.strip_suffix(" action").unwrap_or(&word);
        let found = words.iter().position(|&known| known == word).ok_or_else(|| {
            let all = format!("choose from \"{}\"", words.join("\", \""));
            format!(
                "bad {what} {}; {}",
                crate::text::Quoted(word),
                correction(word, words.iter().copied(), &all)
            )
        });
        self.check(value, found)
    }
}
