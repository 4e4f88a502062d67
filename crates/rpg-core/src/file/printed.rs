//! Figures as a stat block prints them: `59 (7d10 + 21)`, `+7 to hit`, `7 (2d6) fire plus 3 (1d6) cold damage`, `55%`.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::dice::{Chance, Roll, RollError};
use crate::monster::{Damage, DamageType, Harm};
use crate::text::{Quoted, did_you_mean, is_dash};

/// Chances are read to nine decimal places, as exact fractions, so that no game depends on floating point.
pub(super) const CHANCE_SCALE: u32 = 1_000_000_000;

/// The words around a roll that do not change it. Any other may, as "twice" does.
const AROUND_A_ROLL: &str = "acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant \
    slashing thunder electricity sonic magical nonmagical damage dmg healing hit hp point points of";

/// Far more than any blow has. Each part is added to all before it.
const MOST_PARTS: usize = 100;

const AROUND_A_NUMBER: &str = "ac armor armour class hit hp point points to per day";

/// A figure, and what else it may have meant.
pub(super) struct Read<T> {
    pub figure: T,
    pub warnings: Vec<String>,
}

/// The parts of a blow, each with any type. Where `attack` is true, that word may stand for a roll.
///
/// The error is the cause, with any advice.
pub(super) fn harms(text: &str, attack: bool) -> Result<Read<Vec<Harm>>, String> {
    let is_attack = |text: &str| attack && first_word(text).0.eq_ignore_ascii_case("attack");
    let (mut rest, mut parts, mut warnings) = (skip(text, AROUND_A_ROLL), Vec::new(), Vec::new());
    let mut leading = damage_type(text, rest);
    loop {
        let (damage, words) = if is_attack(rest) {
            (Damage::Attack, first_word(rest).1)
        } else {
            let (part, after) =
                rest.split_at(if Roll::parse(rest).is_ok() { rest.len() } else { dice_end(rest) });
            let roll = Roll::parse(part).map_err(|error| match (error, bracketed(part)) {
                (RollError::Multiplied, Some((number, roll))) => format!("{error}; {}", either(number, roll)),
                _ => format!("{error}"),
            })?;
            warnings.extend(doubt(part.trim()));
            (Damage::Roll(roll), after)
        };
        let after = skip(words, AROUND_A_ROLL);
        parts.push(Harm { damage, kind: damage_type(words, after).or(leading.take()) });
        // A move's parts are rolled apart if they cannot make one roll.
        let figure =
            sum(&parts).or_else(|error| if attack { Ok(Roll::fixed(0)) } else { Err(format!("{error}")) })?;

        let (word, more) = first_word(after);
        let joined = ["plus", "and"].iter().any(|join| word.eq_ignore_ascii_case(join)).then_some(more);
        match joined.or(after.strip_prefix('+')).map(str::trim_start) {
            Some(_) if parts.len() == MOST_PARTS => {
                return Err(format!("it has more than {MOST_PARTS} parts"));
            }
            Some(more) if is_attack(more) || more.trim_start_matches(['d', '(']).starts_with(is_digit) => {
                rest = more;
            }
            _ if after.is_empty() => return Ok(Read { figure: parts, warnings }),
            _ if word.is_empty() => return Err(format!("{}", RollError::Syntax)),
            _ => {
                let advice = match did_you_mean(word, DamageType::ALL.iter().map(|kind| kind.word())) {
                    Some(kind) => format!("did you mean `{kind}`?"),
                    None => {
                        let before =
                            if damage == Damage::Attack { "attack".into() } else { format!("{figure}") };
                        let save = save_in(after).map(|advice| format!("; {advice}")).unwrap_or_default();
                        format!("for the dice before that, write \"{before}\"{save}")
                    }
                };
                return Err(format!("a roll cannot say {}; {advice}", Quoted(after)));
            }
        }
    }
}

/// The first that is named in a text, before the `rest` of it.
fn damage_type(text: &str, rest: &str) -> Option<DamageType> {
    text[..text.len() - rest.len()].split(|c: char| !c.is_alphabetic()).find_map(|word| {
        let older = [("electricity", DamageType::Lightning), ("sonic", DamageType::Thunder)];
        let older = older.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        DamageType::named(word).or(older.map(|(_, kind)| kind))
    })
}

/// Of the parts that are rolls.
fn sum(parts: &[Harm]) -> Result<Roll, RollError> {
    let mut rolls =
        parts.iter().filter_map(|part| if let Damage::Roll(roll) = part.damage { Some(roll) } else { None });
    let first = rolls.next().unwrap_or(Roll::fixed(0));
    rolls.try_fold(first, |sum, roll| sum.and(roll, 1))
}

/// Some parts as one roll.
pub(crate) fn total(parts: &[Harm]) -> Option<Roll> {
    sum(parts).ok()
}

/// Where the first roll's dice and numbers end. The letters of dice, as in `4d6kh3`, make no word.
fn dice_end(text: &str) -> usize {
    let is_end = |&(at, c): &(usize, char)| {
        let is_word = || first_word(&text[at..]).0.contains(|c| !"dwkhlDWKHL".contains(c));
        matches!(c, ',' | ';' | '.')
            || c.is_alphabetic() && is_word()
            || c == '+' && text[..at].trim_end().ends_with(')')
    };
    // No roll is longer, and the search would be slow in endless letters.
    text.char_indices().take(200).find(is_end).map_or(text.len(), |(at, _)| at)
}

/// The two parts of `7 (2d6)`.
fn bracketed(text: &str) -> Option<(u32, Roll)> {
    let (number, rest) = text.split_once('(')?;
    number.trim().parse().ok().zip(rest.split_once(')')?.0.parse().ok())
}

/// A warning about a roll that was read, if the number before its bracket may be more than an average.
pub(super) fn doubt(text: &str) -> Option<String> {
    let ((number, roll), quoted) = (bracketed(text)?, Quoted(text));
    if !roll.may_average(number) {
        let advice = format!("write \"{roll}\" for the dice, or {number} for that number every time");
        return Some(format!("{quoted} is read as {roll}, whose average is not {number}; {advice}"));
    }
    let touches = text.split('(').next()?.ends_with(is_digit) && number > 1;
    touches.then(|| {
        format!("{quoted} is read as {roll}, with {number} as its average; {}", either(number, roll))
    })
}

fn either(number: u32, roll: Roll) -> String {
    let repeated = roll.repeated(number).map_or("out all the dice".into(), |all| format!("\"{all}\""));
    format!("write \"{roll}\" to roll it once, or write {repeated} to roll it {number} times")
}

/// A whole number, which may have a remark in brackets. The error is any advice.
pub(super) fn number(text: &str) -> Result<Read<i64>, Option<String>> {
    let text = skip(text, AROUND_A_NUMBER);
    let unsigned = text.strip_prefix(|c| c == '+' || is_dash(c)).unwrap_or(text).trim_start();
    let after = unsigned.trim_start_matches(is_digit);
    let size = unsigned[..unsigned.len() - after.len()].parse::<i64>().ok();
    let figure = size.map(|size| if text.starts_with(is_dash) { -size } else { size });
    let remark = skip(after, AROUND_A_NUMBER).strip_prefix('(').and_then(|inside| inside.split_once(')'));
    let is_all = skip(remark.map_or(after, |(_, rest)| rest), AROUND_A_NUMBER).is_empty();
    match (figure, Roll::parse(text).ok().and_then(|roll| roll.average())) {
        (Some(figure), _) if is_all => {
            let wrong =
                bracketed(text).filter(|(number, roll)| !roll.is_fixed() && !roll.may_average(*number));
            let warning = wrong.and_then(|(_, roll)| {
                let (text, average) = (Quoted(text), roll.average()?);
                Some(format!("{text} is read as {figure}, but {roll} averages {average}; write {figure} or {average} alone"))
            });
            Ok(Read { figure, warnings: warning.into_iter().collect() })
        }
        (_, Some(average)) => Err(Some(format!("it is not rolled, so write its average, {average}"))),
        (Some(figure), _) if after.starts_with(' ') || after.starts_with(", ") => {
            Err(Some(format!("write one number alone, such as {figure}")))
        }
        _ => Err(save_in(text)),
    }
}

/// `0.55`, `.55`, `55%`, `1 in 3` or `1/3`.
pub(super) fn chance(text: &str) -> Option<Chance> {
    if let Some((hits, out_of)) = text.split_once("in").or(text.split_once('/')) {
        return Chance::new(hits.trim().parse().ok()?, out_of.trim().parse().ok()?).ok();
    }
    match text.trim().strip_suffix('%') {
        Some(percent) => decimal_chance(percent.trim().parse::<f64>().ok()? / 100.0),
        None => decimal_chance(text.trim().parse().ok()?),
    }
}

pub(super) fn decimal_chance(share: f64) -> Option<Chance> {
    let hits = (share == 0.0 || (1e-9..=1.0).contains(&share))
        .then(|| libm::round(share * f64::from(CHANCE_SCALE)))?;
    Chance::new(hits as u32, CHANCE_SCALE).ok()
}

/// How to write a saving throw, if the text has the DC of one.
pub(super) fn save_in(text: &str) -> Option<String> {
    let text = text.to_lowercase();
    let (before, after) = text.split_once("dc")?;
    (after.trim_start().starts_with(is_digit) && !before.ends_with("escape ")).then(|| save(after))
}

/// How to write a saving throw, whose DC is the first number in the text.
pub(super) fn save(text: &str) -> String {
    let dc = text.split(|c| !is_digit(c)).find_map(|digits| digits.parse::<u8>().ok()).unwrap_or(13);
    format!(
        "a saving throw is a move's `save`, as in save = \"dex {dc}\", with half_on_miss = true if a success halves the \
         damage; a fighter's own bonuses are saves = {{ dex = 2 }}"
    )
}

/// How to write several attacks, in a fighter's `moves` or `skills`.
pub(super) fn multiattack(list: &str) -> String {
    format!(
        "one blow is `attack`, and more are `{list}`, as in {list} = [{{ name = \"Multiattack\", combo = [\"attack\", \
         \"Claws\"] }}, {{ name = \"Claws\", damage = \"2d6+4\" }}]"
    )
}

/// What is left after any of these words, and the marks between them.
fn skip<'t>(mut text: &'t str, words: &str) -> &'t str {
    let is_known = |word: &str| words.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || ",;:*/".contains(c));
        match first_word(text) {
            ("", rest) => return if rest.trim_end() == "." { "" } else { rest },
            (word, rest) if is_known(word) => text = rest,
            // "Fire or cold" is one roll, but "or 9 (2d8)" is another.
            ("or", rest) if is_known(first_word(rest.trim_start()).0) => text = rest,
            _ => return text,
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()))
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}
