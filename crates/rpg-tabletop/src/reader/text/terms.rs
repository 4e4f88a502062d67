//! The terms that fill the gaps in a phrase: numbers, rolls, saving throws, names and lists.

use std::sync::LazyLock;

use rpg_core::dice::Roll;
use rpg_core::monster::{Ability, DamageType, Save};
use winnow::combinator::{alt, not, opt, preceded, repeat};
use winnow::error::EmptyError;
use winnow::prelude::*;

use super::words::{Pause, Word, words};
use crate::spells;

pub(crate) type Input<'a> = &'a [Word];
pub(crate) type Parsed<T> = Result<T, EmptyError>;
pub(crate) type Term = fn(&mut Input<'_>) -> Parsed<Capture>;

pub(crate) const SIZES: [&str; 6] = ["tiny", "small", "medium", "large", "huge", "gargantuan"];
#[rustfmt::skip]
pub(crate) const CONDITIONS: [&str; 15] = [
    "blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible",
    "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
];
/// The conditions that the rules do not have.
pub(crate) const IDLE_CONDITIONS: [&str; 2] = ["deafened", "exhaustion"];
#[rustfmt::skip]
const KINDS: [&str; 17] = [
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant", "humanoid",
    "monstrosity", "ooze", "plant", "undead", "elf", "demon", "devil",
];

/// What a phrase found in one of its gaps.
#[derive(Clone, Debug)]
pub(crate) enum Capture {
    Nothing,
    Number(i32),
    Roll(Roll),
    Type(DamageType),
    Save(Save),
    /// Conditions, types of damage, abilities, sizes or kinds of creature.
    List(Vec<&'static str>),
    /// The stems of what should be the name of an action.
    Name(Vec<String>),
    Spell(&'static str),
    /// A test for a `when`.
    Test(String),
    /// The clause is modelled only in part.
    Shortfall,
}

/// The term that a phrase writes as `{name}`.
pub(crate) fn named(name: &str) -> Option<Term> {
    Some(match name {
        "number" => |input| number.map(Capture::Number).parse_next(input),
        "bonus" => |input| bonus.map(Capture::Number).parse_next(input),
        "roll" => roll,
        "type" => |input| damage_type.map(Capture::Type).parse_next(input),
        "save" => save,
        "types" => |input| list(input, |input| damage_type.map(DamageType::word).parse_next(input)),
        "abilities" => |input| list(input, |input| ability.map(Ability::word).parse_next(input)),
        "conditions" => |input| list(input, condition),
        "kinds" => |input| list(input, |input| one_of(input, &KINDS)),
        "nonkind" => nonkind,
        "larger" => larger,
        "threats" => |input| list(input, threat),
        "me" => me,
        "name" => action_name,
        "spell" => spell,
        _ => return None,
    })
}

fn word<'a>(wanted: &'static str) -> impl Parser<Input<'a>, (), EmptyError> {
    move |input: &mut Input<'a>| next(input, &|word| word.is_among(wanted).then_some(()))
}

/// What can be made of the next word.
fn next<T>(input: &mut Input<'_>, read: &dyn Fn(&Word) -> Option<T>) -> Parsed<T> {
    let (first, rest) = input.split_first().ok_or(EmptyError)?;
    let value = read(first).ok_or(EmptyError)?;
    *input = rest;
    Ok(value)
}

fn one_of(input: &mut Input<'_>, all: &[&'static str]) -> Parsed<&'static str> {
    next(input, &|word| all.iter().copied().find(|each| word.is(each)))
}

/// "fire", "acid or fire", "acid, cold, and fire".
fn list(input: &mut Input<'_>, item: fn(&mut Input<'_>) -> Parsed<&'static str>) -> Parsed<Capture> {
    let first = item(input)?;
    let rest: Vec<_> = repeat(..16, preceded(opt(word("and or")), item)).parse_next(input)?;
    Ok(Capture::List([first].into_iter().chain(rest).collect()))
}

pub(crate) fn number(input: &mut Input<'_>) -> Parsed<i32> {
    next(input, &|word| word.number)
}

pub(crate) fn bonus(input: &mut Input<'_>) -> Parsed<i32> {
    let sign = alt((word("+").value(1), word("-").value(-1)));
    (sign, number).map(|(sign, number)| sign * number).parse_next(input)
}

/// "7 (2d4 + 2)", "2d4+2" or "7".
fn roll(input: &mut Input<'_>) -> Parsed<Capture> {
    fn dice(input: &mut Input<'_>) -> Parsed<()> {
        let is_dice = |(count, sides): (&str, &str)| {
            !sides.is_empty() && count.bytes().chain(sides.bytes()).all(|byte| byte.is_ascii_digit())
        };
        next(input, &|word| word.stem.split_once('d').filter(|&parts| is_dice(parts)).map(drop))
    }
    let more = repeat(..8, (word("+ -"), alt((dice, number.void())))).map(|()| ());
    let sum = alt((preceded(opt(number), (dice, more).take()), number.take())).parse_next(input)?;
    let text = String::from_iter(sum.iter().map(|word| word.stem.as_str()));
    Roll::parse(&text).map(Capture::Roll).map_err(|_| EmptyError)
}

fn damage_type(input: &mut Input<'_>) -> Parsed<DamageType> {
    next(input, &|word| DamageType::named(&word.stem))
}

pub(crate) fn ability(input: &mut Input<'_>) -> Parsed<Ability> {
    next(input, &|word| {
        let is_named =
            |each: &Ability| each.word() == word.stem || each.name().eq_ignore_ascii_case(&word.stem);
        Ability::ALL.iter().copied().find(is_named)
    })
}

/// "DC 13 Dexterity saving throw", or "Dexterity Saving Throw: DC 13".
fn save(input: &mut Input<'_>) -> Parsed<Capture> {
    let older = (word("dc"), number, ability, word("save")).map(|(_, dc, ability, _)| (ability, dc));
    let newer = (ability, word("save"), word("dc"), number).map(|(ability, _, _, dc)| (ability, dc));
    let (ability, dc) = alt((older, newer)).parse_next(input)?;
    Ok(Capture::Save(Save::new(ability, dc.unsigned_abs())))
}

fn condition(input: &mut Input<'_>) -> Parsed<&'static str> {
    preceded(opt(word("knocked")), |input: &mut Input<'_>| one_of(input, &CONDITIONS)).parse_next(input)
}

/// What a saving throw is against, as the words that such a move has.
fn threat(input: &mut Input<'_>) -> Parsed<&'static str> {
    let effects = (word("effect"), word("that"), opt(word("would")));
    let upon = alt((
        (word("turn"), word("undead")).value("turned"),
        (word("knock"), word("it"), word("prone")).value("prone"),
    ));
    alt((
        preceded(opt(word("being")), condition),
        preceded((opt(word("any")), effects), upon),
        (opt(word("other")), word("magic magical"), opt(word("effect")), not(word("cant"))).value("magical"),
        word("poison").value("poison or poisoned"),
        |input: &mut Input<'_>| one_of(input, &["spell", "illusion", "disease"]),
    ))
    .parse_next(input)
}

/// "non-undead".
fn nonkind(input: &mut Input<'_>) -> Parsed<Capture> {
    let kind =
        next(input, &|word| KINDS.into_iter().find(|&kind| word.stem.strip_prefix("non") == Some(kind)))?;
    Ok(Capture::List(vec![kind]))
}

/// The sizes that "Large or smaller" rules out.
fn larger(input: &mut Input<'_>) -> Parsed<Capture> {
    let size = one_of(input, &SIZES)?;
    (word("or"), word("smaller")).parse_next(input)?;
    Ok(Capture::List(SIZES.into_iter().skip_while(|&each| each != size).skip(1).collect()))
}

fn me(input: &mut Input<'_>) -> Parsed<Capture> {
    let own = |input: &mut Input<'_>| next(input, &|word| word.is_own.then_some(()));
    repeat(1..=4, own).map(|()| Capture::Nothing).parse_next(input)
}

fn action_name(input: &mut Input<'_>) -> Parsed<Capture> {
    fn part(input: &mut Input<'_>) -> Parsed<()> {
        let joints = "and or with attack it in if to twice once against instead either as on use make can then \
                      when using melee ranged other that only b spellcasting is of action";
        let is_joint = |word: &Word| {
            word.is_among(joints) || word.stem.contains(|c: char| c.is_ascii_digit()) || word.number.is_some()
        };
        next(input, &|word| (!is_joint(word)).then_some(()))
    }
    let mut rest = *input;
    let more = repeat(..5, (opt(word("of")), part)).map(|()| ());
    let run = (part, more).take().parse_next(&mut rest)?;
    // A comma parts the names in a list.
    let length = 1 + run[1..].iter().take_while(|word| word.before == Pause::None).count();
    *input = &input[length..];
    Ok(Capture::Name(run[..length].iter().map(|word| word.stem.clone()).collect()))
}

/// The longest name of a known spell.
fn spell(input: &mut Input<'_>) -> Parsed<Capture> {
    static KNOWN: LazyLock<Vec<(&str, Vec<Word>)>> =
        LazyLock::new(|| spells::names().map(|name| (name, words(name))).collect());
    let is_next =
        |name: &[Word]| name.len() <= input.len() && name.iter().zip(*input).all(|(a, b)| a.stem == b.stem);
    let found = KNOWN.iter().filter(|(_, name)| is_next(name)).max_by_key(|(_, name)| name.len());
    let (spell, name) = found.ok_or(EmptyError)?;
    *input = &input[name.len()..];
    Ok(Capture::Spell(spell))
}

/// Whether a line has nothing but the headings and figures of a table of abilities.
pub(crate) fn is_in_ability_table(text: &str) -> bool {
    let words = words(text);
    let cell = alt((ability.void(), number.void(), word("+ - stat score mod modifier save ability")));
    repeat(1.., cell).map(|()| ()).parse(&words).is_ok()
}
