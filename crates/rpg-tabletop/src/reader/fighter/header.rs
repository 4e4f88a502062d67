//! The head of a block: armor, health, abilities, and what it resists.

use std::sync::LazyLock;

use rpg_core::monster::{Ability, DamageType, LeftOut, Profile, SourceError, Trait};
use winnow::combinator::{alt, opt, repeat};
use winnow::prelude::*;

use crate::reader::fault::Cause;
use crate::reader::grammar::Phrasebook;
use crate::reader::text::layout::{Field, Label, Printed};
use crate::reader::text::lines::append;
use crate::reader::text::terms::{IDLE_CONDITIONS, SIZES, ability, bonus, number};
use crate::reader::text::words::{Word, words};
use crate::spells::METAL_ARMOR;

/// Each names a suit of armor that is made of it.
const METAL: &str = "chain mail breastplate plate splint";
const PHYSICAL: [DamageType; 3] = [DamageType::Bludgeoning, DamageType::Piercing, DamageType::Slashing];

pub(super) struct Header {
    pub armor: u32,
    pub health: u32,
    /// By [`Ability`].
    pub modifiers: [i32; 6],
    /// As it is printed: "1/2".
    pub challenge: Option<String>,
    /// Its size, its type and what is in brackets after that, in lower case.
    pub nature: Vec<String>,
    /// What Barkskin adds to its armor, if it says.
    pub barkskin: Option<i32>,
    pub profile: Profile,
    pub left_out: Vec<LeftOut>,
}

/// The phrases of a field. All but `Armor` list what is resisted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Note {
    Armor,
    Resisted,
}

static NOTES: LazyLock<Phrasebook<Note>> = LazyLock::new(|| {
    let table: [(Note, &[&str]); 2] = [
        (
            Note::Armor,
            &[
                "# * [and *] [initiative {bonus} [#]]",
                "# * # [natural armor] (in * [and *] hybrid form|with mage armor|while {conditions}<self %>) *",
                "# * # with barkskin",
            ],
        ),
        (
            Note::Resisted,
            &[
                "[{types}] [damage] [{conditions}]|none",
                "{types} [damage] from nonmagical (attack|weapon)<attack><not magical> \
             [(that isn't|not made with) (silvered<not silvered>|adamantine<not adamantine>) [weapon]]",
                "nonmagical {types}<not magical> [damage] [from _]",
                "damage from spell<spell>",
            ],
        ),
    ];
    Phrasebook::new(table)
});

impl Header {
    pub fn read(printed: &Printed) -> Result<Self, SourceError> {
        let field = |label| printed.fields.iter().find(|field| field.label == label);
        let figure = |label, cause: Cause| {
            let figure = field(label).and_then(|field| number(&mut &words(&field.text)[..]).ok());
            figure
                .map(i32::unsigned_abs)
                .ok_or_else(|| cause.at(field(label).map_or(printed.line, |field| field.line)))
        };
        let nature = field(Label::Nature).map_or("", |field| &field.text).to_lowercase();
        let nature = nature
            .rsplit_once(',')
            .filter(|(_, rest)| !rest.contains(')'))
            .map_or(&*nature, |(start, _)| start);
        let challenge = field(Label::Challenge).and_then(|field| field.text.split([' ', '(']).next());
        let mut header = Self {
            armor: figure(Label::Armor, Cause::NoArmor)?,
            health: figure(Label::Health, Cause::NoHealth)?,
            modifiers: [0; 6],
            challenge: challenge
                .filter(|text| text.starts_with(|c: char| c.is_ascii_digit()))
                .map(Into::into),
            nature: Vec::new(),
            barkskin: None,
            profile: Profile::default().with_tactics().with_death_saves(),
            left_out: Vec::new(),
        };
        for word in nature.split(|c: char| !c.is_alphabetic()).take(12) {
            // "Medium swarm of Tiny beasts" has one size, and is a beast.
            let is_size = SIZES.contains(&word) && !header.nature.is_empty();
            let word = word.strip_suffix('s').filter(|_| nature.contains("swarm")).unwrap_or(word);
            if !is_size && !["", "or", "of", "any", "race"].contains(&word) {
                header.nature.push(word.into());
            }
        }
        header.read_abilities(printed)?;
        let tags =
            header.nature.iter().cloned().chain(header.challenge.iter().map(|rating| format!("cr {rating}")));
        header.profile = std::mem::take(&mut header.profile).with_tags(tags);
        printed.fields.iter().for_each(|field| header.read_field(field));
        Ok(header)
    }

    /// Its challenge rating, rounded down.
    pub fn rank(&self) -> u32 {
        self.challenge.as_ref().and_then(|rating| rating.parse().ok()).unwrap_or(0).min(30)
    }

    pub fn change(&mut self, change: impl FnOnce(Profile) -> Profile) {
        self.profile = change(std::mem::take(&mut self.profile));
    }

    fn read_abilities(&mut self, printed: &Printed) -> Result<(), SourceError> {
        let (mut table, rows) =
            (String::new(), printed.fields.iter().filter(|field| field.label == Label::Abilities));
        rows.clone().for_each(|row| append(&mut table, &format!("{} ", row.text)));
        match rows.clone().next() {
            Some(first) => {
                for (ability, modifier, save) in
                    abilities(&words(&table)).ok_or_else(|| Cause::BadAbilities.at(first.line))?
                {
                    self.modifiers[ability as usize] = modifier;
                    self.change(|profile| profile.with_save(ability, save));
                }
            }
            None => self
                .left_out
                .push(LeftOut::new("Ability scores", "there are none, so each is taken to be 10")),
        }
        let dexterity = self.modifiers[Ability::Dexterity as usize];
        self.change(|profile| profile.with_initiative(dexterity));
        Ok(())
    }

    fn read_field(&mut self, field: &Field) {
        let all = words(&field.text);
        let after_word = all.iter().position(|word| word.is("initiative")).map(|at| &all[at + 1..]);
        let initiative = if field.label == Label::Initiative { Some(&all[..]) } else { after_word };
        if let Some(Ok(bonus)) = initiative.map(|mut words| bonus(&mut words)) {
            self.change(|profile| profile.with_initiative(bonus));
        }
        if field.label == Label::Armor && all.iter().any(|word| word.is_among(METAL)) {
            self.change(|profile| profile.with_tags([METAL_ARMOR]));
        }
        let (name, parts) = match field.label {
            Label::Armor => ("Armor Class", vec![&*field.text]),
            Label::Saves => ("Saving Throws", vec![&*field.text]),
            Label::Vulnerable => ("Vulnerabilities", field.text.split(';').collect()),
            Label::Resist => ("Resistances", field.text.split(';').collect()),
            Label::Immune => ("Immunities", field.text.split(';').collect()),
            Label::Unknown => return self.left_out.push(LeftOut::new(&field.text, "")),
            _ => return,
        };
        for part in parts {
            let words = words(part);
            if !words.is_empty() && self.read_part(field.label, name, &words).is_none() {
                self.left_out.push(LeftOut::new(name, part.trim()));
            }
        }
    }

    fn read_part(&mut self, label: Label, name: &str, words: &[Word]) -> Option<()> {
        if label == Label::Saves {
            let saves: Vec<_> = repeat(0.., (ability, bonus)).parse(words).ok()?;
            saves
                .into_iter()
                .for_each(|(ability, bonus)| self.change(|profile| profile.with_save(ability, bonus)));
            return Some(());
        }
        let (note, found) = NOTES.whole(words)?;
        let tests = found.tests();
        if label == Label::Armor {
            let other = found.numbers().nth(1).filter(|_| !words.iter().any(|word| word.is("initiative")));
            let change = other.map_or(0, |other| other - self.armor as i32);
            if words.iter().any(|word| word.is("barkskin")) {
                self.barkskin = Some(change).filter(|&change| change > 0);
            } else if change != 0 {
                self.change(|profile| {
                    profile.with_trait(Trait::new("Armor").with_armor(change).with_when(tests))
                });
            }
            return (note == Note::Armor).then_some(());
        }
        (note == Note::Resisted).then_some(())?;
        let mut all =
            Vec::from_iter(found.lists().flatten().copied().filter(|word| !IDLE_CONDITIONS.contains(word)));
        (label == Label::Immune || all.iter().all(|word| DamageType::named(word).is_some())).then_some(())?;
        if !tests.is_empty() {
            // In "fire, piercing, and slashing from nonmagical attacks", the fire is from anything.
            let is_physical = |word: &mut &str| PHYSICAL.iter().any(|kind| kind.word() == *word);
            let mut some = Vec::from_iter(all.extract_if(.., is_physical));
            if some.is_empty() {
                some = if all.is_empty() { vec!["all"] } else { std::mem::take(&mut all) };
            }
            let limited = Trait::new(name).with_when(tests);
            self.change(|profile| {
                profile.with_trait(match label {
                    Label::Immune => limited.with_immune(some),
                    Label::Resist => limited.with_resist(some),
                    _ => limited.with_vulnerable(some),
                })
            });
        }
        self.change(|profile| match label {
            Label::Immune => profile.with_immune(all),
            Label::Resist => profile.with_resist(all),
            _ => profile.with_vulnerable(all),
        });
        Some(())
    }
}

/// Each ability's modifier and save, from a table that runs either way.
fn abilities(mut words: &[Word]) -> Option<Vec<(Ability, i32, i32)>> {
    let (mut names, mut scores, mut bonuses) = (Vec::new(), Vec::new(), Vec::new());
    let mut is_by_rows = true;
    while !words.is_empty() {
        if let Ok(Some(name)) = opt(ability).parse_next(&mut words) {
            names.push(name);
        } else if let Ok(Some(signed)) =
            opt(alt((bonus, number.verify(|&zero| zero == 0)))).parse_next(&mut words)
        {
            is_by_rows &= matches!(scores.len(), 0 | 6);
            bonuses.push(signed);
        } else {
            scores.extend(number(&mut &words[..1]).ok());
            words = &words[1..];
        }
    }
    let names = if names.is_empty() { Ability::ALL } else { &names };
    let columns = bonuses.len() / 6;
    let is_whole = names.len() == 6 && Ability::ALL.iter().all(|each| names.contains(each));
    (is_whole && bonuses.len() == 6 * columns && columns <= 2 && matches!(scores.len(), 0 | 6))
        .then_some(())?;
    let is_by_rows = is_by_rows && !scores.is_empty();
    let cell = |at: usize, column: usize| match columns {
        0 => Some(scores.get(at)?.div_euclid(2) - 5),
        _ => bonuses.get(if is_by_rows { 6 * column + at } else { columns * at + column }).copied(),
    };
    (0..6).map(|at| Some((names[at], cell(at, 0)?, cell(at, columns.max(1) - 1)?))).collect()
}
