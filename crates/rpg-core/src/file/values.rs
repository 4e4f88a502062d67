//! Reading one value from the tree. Each reader reports what is wrong and returns `None`.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::ops::{Range, RangeInclusive};
use core::str::FromStr;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::dice::{Chance, Roll, RollError};
use crate::fault::{Findings, Place};
use crate::limits::{self, STAT_LIMIT};
use crate::text::{Quoted, did_you_mean};

pub(crate) type Value<'a> = Spanned<DeValue<'a>>;

pub(crate) struct Reader<'a> {
    pub text: &'a str,
    pub findings: Findings,
    /// False once a fault may have hidden an exit.
    pub whole: bool,
    foreign: Foreign,
    line_starts: Vec<usize>,
}

/// The keys of the other kind of file, and what is said after one.
#[derive(Clone, Copy)]
pub(crate) struct Foreign {
    pub keys: &'static [&'static str],
    pub why: &'static str,
}

/// Other spellings of `armor`.
const ARMOR: [&str; 2] = ["armour", "ac"];

/// Chances are read to nine decimal places, as exact fractions, so that no game depends on floating point.
pub(crate) const CHANCE_SCALE: u32 = 1_000_000_000;

/// Applies a setting that was present and valid.
pub(crate) fn set<T, V>(thing: T, value: Option<V>, with: impl FnOnce(T, V) -> T) -> T {
    match value {
        Some(value) => with(thing, value),
        None => thing,
    }
}

/// A table's entries in the order written, whatever order the parser keeps them in.
pub(crate) fn in_order<'t, 'a>(table: &'t DeTable<'a>) -> Vec<(&'t Spanned<DeString<'a>>, &'t Value<'a>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

impl<'a> Reader<'a> {
    pub(crate) fn new(text: &'a str, foreign: Foreign) -> Self {
        let mut line_starts = vec![0];
        line_starts.extend(text.match_indices('\n').map(|(at, _)| at + 1));
        Self { text, findings: Findings::default(), whole: true, foreign, line_starts }
    }

    pub(crate) fn place(&self, span: Range<usize>) -> Place {
        Place {
            line: self.line_starts.partition_point(|&start| start <= span.start),
            start: span.start,
            end: span.end,
        }
    }

    pub(crate) fn line(&self, number: usize) -> &'a str {
        &self.text
            [self.line_starts[number - 1]..self.line_starts.get(number).map_or(self.text.len(), |&end| end)]
    }

    /// The bytes before a place on its line.
    pub(crate) fn column(&self, place: Place) -> usize {
        place.start - self.line_starts[place.line - 1]
    }

    pub(crate) fn check<T, V>(
        &mut self,
        at: &Spanned<V>,
        result: Result<T, impl alloc::string::ToString>,
    ) -> Option<T> {
        let place = result.is_err().then(|| self.place(at.span()));
        self.findings.check(place, result)
    }

    pub(crate) fn refuse<V>(&mut self, at: &Spanned<V>, why: impl alloc::string::ToString) {
        self.check(at, Err::<(), _>(why));
    }

    pub(crate) fn wrong<T>(&mut self, value: &Value<'_>, what: &str, wanted: &str) -> Option<T> {
        let found = match value.get_ref() {
            DeValue::Table(_) => "a table".into(),
            DeValue::Array(_) => "a list".into(),
            _ => format!("{}", Quoted(self.text.get(value.span()).unwrap_or_default())),
        };
        self.check(value, Err(format!("{what} must be {wanted}, not {found}")))
    }

    /// The value of each known key. A misspelt key is reported and then taken as meant, to find faults behind it.
    pub(crate) fn fields<'t, const N: usize>(
        &mut self,
        table: &'t DeTable<'a>,
        whose: &str,
        known: [&str; N],
    ) -> [Option<&'t Value<'a>>; N] {
        let mut values = known.map(|key| table.get(key));
        for (key, value) in table.iter().filter(|(key, _)| !known.contains(&key.get_ref().as_ref())) {
            let name = key.get_ref().as_ref();
            if let Some(at) = known.iter().position(|&known| known == "armor" && ARMOR.contains(&name)) {
                if values[at].replace(value).is_some() {
                    self.refuse(key, "`armor`, `armour` and `ac` are one key; give it once");
                }
                continue;
            }
            if self.foreign.keys.contains(&name) {
                self.refuse(key, format!("`{name}` {}", self.foreign.why));
                continue;
            }
            let spellings = known.into_iter().chain(ARMOR.into_iter().filter(|_| known.contains(&"armor")));
            let nearest = did_you_mean(name, spellings);
            let advice = match nearest {
                Some(nearest) => format!("did you mean `{nearest}`?"),
                None => format!("the keys are {}", known.join(", ")),
            };
            self.refuse(key, format!("unknown key {} in {whose}; {advice}", Quoted(key.get_ref())));
            match known.iter().position(|&known| Some(known) == nearest) {
                Some(at) => values[at] = values[at].or(Some(value)),
                None => self.whole &= !known.contains(&"exits") && !known.contains(&"north"),
            }
        }
        values
    }

    /// A table that needs its first key, or that key's value alone: `"goblin"` for `{ kind = "goblin" }`.
    pub(crate) fn short_or_long<'t, const N: usize>(
        &mut self,
        value: &'t Value<'a>,
        whose: &str,
        known: [&str; N],
    ) -> [Option<&'t Value<'a>>; N] {
        let Some(table) = value.get_ref().as_table() else {
            return core::array::from_fn(|at| (at == 0).then_some(value));
        };
        let values = self.fields(table, whose, known);
        self.check(value, values[0].ok_or_else(|| format!("{whose} needs `{}`", known[0])));
        values
    }

    pub(crate) fn table<'t>(
        &mut self,
        value: &'t Value<'a>,
        what: &str,
        example: &str,
    ) -> Option<&'t DeTable<'a>> {
        value.get_ref().as_table().or_else(|| self.wrong(value, what, &format!("a table, such as {example}")))
    }

    pub(crate) fn list<'t>(&mut self, value: &'t Value<'a>, what: &str, example: &str) -> &'t [Value<'a>] {
        let list = value.get_ref().as_array().map(|array| &array[..]);
        list.or_else(|| self.wrong(value, what, &format!("a list, such as {example}"))).unwrap_or_default()
    }

    pub(crate) fn string<'t>(&mut self, value: &'t Value<'a>, what: &str) -> Option<&'t str> {
        value.get_ref().as_str().or_else(|| self.wrong(value, what, "text in quotes"))
    }

    pub(crate) fn name(&mut self, value: &Value<'a>, what: &str) -> Option<String> {
        let name = self.string(value, what)?;
        self.check(value, limits::name(name).map(|()| name.into()))
    }

    pub(crate) fn prose(&mut self, value: &Value<'a>, what: &str) -> Option<String> {
        let prose = self.string(value, what)?.replace("\r\n", "\n");
        self.check(value, limits::prose(&prose)).map(|()| prose)
    }

    pub(crate) fn flag(&mut self, value: &Value<'a>, what: &str) -> Option<bool> {
        value.get_ref().as_bool().or_else(|| self.wrong(value, what, "true or false"))
    }

    pub(crate) fn whole_number(&mut self, value: &Value<'a>, what: &str, least: i64) -> Option<i64> {
        self.number_in(value, what, least..=STAT_LIMIT.into())
    }

    pub(crate) fn number_in(
        &mut self,
        value: &Value<'a>,
        what: &str,
        range: RangeInclusive<i64>,
    ) -> Option<i64> {
        let (least, most) = range.into_inner();
        let fits =
            |number: &f64| (least as f64..=most as f64).contains(number) && libm::trunc(*number) == *number;
        let number = number(value.get_ref()).filter(fits).map(|number| number as i64);
        number.or_else(|| self.wrong(value, what, &format!("a whole number from {least} to {most}")))
    }

    pub(crate) fn stat(&mut self, value: &Value<'a>, what: &str, least: u32) -> Option<u32> {
        self.whole_number(value, what, least.into()).map(|number| number as u32)
    }

    /// A number with a sign, which stat blocks also write in quotes: `"+4"`.
    pub(crate) fn bonus(&mut self, value: &Value<'a>, what: &str) -> Option<i32> {
        let quoted = value.get_ref().as_str().and_then(|text| text.trim().parse().ok());
        let quoted = quoted.filter(|&bonus| limits::bonus("", bonus).is_ok());
        quoted.or_else(|| self.whole_number(value, what, -i64::from(STAT_LIMIT)).map(|bonus| bonus as i32))
    }

    pub(crate) fn roll(&mut self, value: &Value<'a>, what: &str) -> Option<Roll> {
        match value.get_ref() {
            DeValue::String(text) => self.written_roll(value, text),
            DeValue::Integer(_) | DeValue::Float(_) => self.stat(value, what, 0).map(Roll::fixed),
            _ => self.wrong(value, what, "a number, or a roll such as \"2d6+3\" or \"8-12\""),
        }
    }

    pub(crate) fn written_roll<T: FromStr<Err = RollError>>(
        &mut self,
        value: &Value<'a>,
        text: &str,
    ) -> Option<T> {
        self.check(value, text.parse().map_err(|error| format!("bad roll {}: {error}", Quoted(text))))
    }

    pub(crate) fn chance(&mut self, value: &Value<'a>, what: &str) -> Option<Chance> {
        let decimal = number(value.get_ref())
            .filter(|&share| share == 0.0 || (1e-9..=1.0).contains(&share))
            .map(|share| (libm::round(share * f64::from(CHANCE_SCALE)) as u32, CHANCE_SCALE));
        let fraction = || {
            let (hits, out_of) = value.get_ref().as_str()?.split_once("in")?;
            hits.trim().parse().ok().zip(out_of.trim().parse().ok())
        };
        let chance = decimal.or_else(fraction).and_then(|(hits, out_of)| Chance::new(hits, out_of).ok());
        chance.or_else(|| {
            self.wrong(value, what, "a chance from 0 to 1, such as 0.5 (to nine places) or \"1 in 3\"")
        })
    }
}

fn number(value: &DeValue<'_>) -> Option<f64> {
    match value {
        DeValue::Integer(integer) => {
            i64::from_str_radix(integer.as_str(), integer.radix()).ok().map(|n| n as f64)
        }
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => None,
    }
}
