//! Reading one value from the tree. Each reader reports what is wrong and returns `None`.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::Display;
use core::ops::{Range, RangeInclusive};

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::printed::{self, Read};
use crate::Fault;
use crate::dice::{Chance, Change, Roll};
use crate::fault::{Findings, Place};
use crate::limits::{self, STAT_LIMIT};
use crate::monster::Harm;
use crate::sorting::sort_by_key;
use crate::text::{Quoted, is_dash};
use crate::uncompared::Uncompared;

pub(crate) type Value<'a> = Spanned<DeValue<'a>>;

pub(crate) struct Reader<'a> {
    pub text: &'a str,
    pub findings: Findings,
    /// False once a fault may have hidden an exit.
    pub whole: bool,
    pub(super) foreign: Foreign,
    /// The values that have no quotes, and are not TOML without them.
    pub(super) bare: Vec<Range<usize>>,
    /// The words that have been read so far, and that name something elsewhere in the file.
    pub mentions: Vec<Mention>,
    line_starts: Vec<usize>,
}

pub(crate) struct Mention {
    /// In backticks.
    pub key: String,
    /// Folded.
    pub word: String,
    pub span: Range<usize>,
    /// Whether its fighter is written as a stat block is.
    pub is_of_a_block: bool,
}

/// How far a [`Reader`] had got.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub errors: usize,
    pub mentions: usize,
}

/// Keys that belong elsewhere, such as in the other kind of file, and what is said after one.
#[derive(Clone, Copy)]
pub(crate) struct Foreign {
    pub keys: &'static [&'static str],
    pub why: &'static str,
}

/// A table's entries in the order written, whatever order the parser keeps them in.
pub(crate) fn in_order<'t, 'a>(table: &'t DeTable<'a>) -> Vec<(&'t Spanned<DeString<'a>>, &'t Value<'a>)> {
    let mut entries: Vec<_> = table.iter().collect();
    sort_by_key(&mut entries, |(key, _)| key.span().start);
    entries
}

/// A list's entries, or else a value as a list of one.
pub(crate) fn one_or_more<'t, 'a>(value: &'t Value<'a>) -> &'t [Value<'a>] {
    value.get_ref().as_array().map_or(core::slice::from_ref(value), |list| list)
}

impl<'a> Reader<'a> {
    pub(crate) fn new(text: &'a str, foreign: Foreign) -> Self {
        let mut line_starts = vec![0];
        line_starts.extend(text.match_indices('\n').map(|(at, _)| at + 1));
        let (findings, bare, mentions) = Default::default();
        Self { text, findings, whole: true, foreign, bare, mentions, line_starts }
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark { errors: self.findings.error_count(), mentions: self.mentions.len() }
    }

    pub(crate) fn mention(&mut self, key: &str, word: &str, at: &Value<'_>) {
        self.mentions.push(Mention {
            key: key.into(),
            word: word.into(),
            span: at.span(),
            is_of_a_block: false,
        });
    }

    /// A line of a text in quotes, counting from 1, if the file gives it a line of its own.
    pub(crate) fn place_within(&self, value: &Value<'_>, line: usize) -> Place {
        let (whole, written) = (self.place(value.span()), self.written(value));
        // TOML leaves out a line break that follows the opening quotes.
        let skipped = usize::from(written.get(3..).is_some_and(|rest| rest.starts_with(['\r', '\n'])));
        let down = line.saturating_sub(1).saturating_add(skipped).min(written.matches('\n').count());
        if down == 0 {
            return whole;
        }
        let start = self.line_starts[whole.line + down - 1];
        self.place(start..start + self.line(whole.line + down).trim_end().len())
    }

    pub(crate) fn place(&self, span: Range<usize>) -> Place {
        Place {
            line: self.line_starts.partition_point(|&start| start <= span.start),
            // The parser may have been shown several narrow characters in place of a wide one.
            start: self.text.floor_char_boundary(span.start),
            end: self.text.ceil_char_boundary(span.end),
        }
    }

    pub(crate) fn source<V>(&self, of: &Spanned<V>) -> Uncompared<Option<Place>> {
        Uncompared(Some(self.place(of.span())))
    }

    pub(crate) fn line(&self, number: usize) -> &'a str {
        &self.text
            [self.line_starts[number - 1]..self.line_starts.get(number).map_or(self.text.len(), |&end| end)]
    }

    /// A value as the file has it.
    pub(super) fn written(&self, value: &Value<'_>) -> &'a str {
        self.text.get(value.span()).unwrap_or_default()
    }

    pub(crate) fn check<T, V>(&mut self, at: &Spanned<V>, result: Result<T, impl Display>) -> Option<T> {
        let place = result.is_err().then(|| self.place(at.span()));
        self.findings.check(place, result)
    }

    pub(crate) fn refuse<V>(&mut self, at: &Spanned<V>, why: impl Display) {
        self.check(at, Err::<(), _>(why));
    }

    pub(crate) fn wrong<T>(&mut self, value: &Value<'_>, what: &str, wanted: &str) -> Option<T> {
        self.wrong_with(value, what, wanted, None)
    }

    fn wrong_with<T>(
        &mut self,
        value: &Value<'_>,
        what: &str,
        wanted: &str,
        advice: Option<String>,
    ) -> Option<T> {
        let advice = advice.map(|advice| format!("; {advice}")).unwrap_or_default();
        let found = match value.get_ref() {
            DeValue::Table(_) => "a table".into(),
            DeValue::Array(_) => "a list".into(),
            _ => format!("{}", Quoted(self.written(value))),
        };
        self.check(value, Err(format!("{what} must be {wanted}, not {found}{advice}")))
    }

    fn warn_about<T>(&mut self, value: &Value<'_>, Read { figure, warnings }: Read<T>) -> T {
        for warning in warnings {
            self.findings.add(Fault::warning(Some(self.place(value.span())), warning));
        }
        figure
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

    pub(crate) fn number<N>(&mut self, value: &Value<'a>, what: &str, range: RangeInclusive<N>) -> Option<N>
    where
        N: TryFrom<i64> + PartialOrd + Display,
    {
        let read = match value.get_ref().as_str() {
            Some(text) => printed::number(text).map(|read| self.warn_about(value, read)),
            None => number(value.get_ref()).filter(|&n| libm::trunc(n) == n).map(|n| n as i64).ok_or(None),
        };
        let number = read.as_ref().ok().and_then(|&number| N::try_from(number).ok());
        number.filter(|number| range.contains(number)).or_else(|| {
            let wanted = format!("a whole number from {} to {}", range.start(), range.end());
            self.wrong_with(value, what, &wanted, read.err().flatten())
        })
    }

    pub(crate) fn bonus(&mut self, value: &Value<'a>, what: &str) -> Option<i32> {
        self.number(value, what, -(STAT_LIMIT as i32)..=STAT_LIMIT as i32)
    }

    pub(crate) fn roll(&mut self, value: &Value<'a>, what: &str) -> Option<Roll> {
        match value.get_ref() {
            DeValue::String(text) => self.printed_roll(value, text),
            DeValue::Integer(_) | DeValue::Float(_) => {
                self.number(value, what, 0..=STAT_LIMIT).map(Roll::fixed)
            }
            _ => self.wrong(value, what, "a number, or a roll such as \"2d6+3\" or \"8-12\""),
        }
    }

    /// A roll, and its parts if any has a type.
    pub(crate) fn typed_roll(&mut self, value: &Value<'a>, what: &str) -> Option<(Roll, Vec<Harm>)> {
        let Some(text) = value.get_ref().as_str() else { return Some((self.roll(value, what)?, Vec::new())) };
        let parts = self.printed_harms(value, text, false)?;
        let is_typed = parts.iter().any(|part| part.kind.is_some());
        Some((printed::total(&parts)?, if is_typed { parts } else { Vec::new() }))
    }

    /// The parts of a move's blow, which may be its user's `attack`.
    pub(crate) fn harms(&mut self, value: &Value<'a>, what: &str) -> Option<Vec<Harm>> {
        match value.get_ref().as_str() {
            Some(text) => self.printed_harms(value, text, true),
            None => Some([self.roll(value, what)?.into()].into()),
        }
    }

    fn printed_roll(&mut self, value: &Value<'a>, text: &str) -> Option<Roll> {
        printed::total(&self.printed_harms(value, text, false)?)
    }

    fn printed_harms(&mut self, value: &Value<'a>, text: &str, attack: bool) -> Option<Vec<Harm>> {
        let whole = value.get_ref().as_str().unwrap_or(text);
        let read =
            printed::harms(text, attack).map_err(|error| format!("bad roll {}: {error}", Quoted(whole)));
        self.check(value, read).map(|read| self.warn_about(value, read))
    }

    /// A roll with a sign in front.
    pub(crate) fn change(&mut self, value: &Value<'a>, what: &str) -> Option<Change> {
        let Some(text) = value.get_ref().as_str() else { return self.bonus(value, what).map(Change::from) };
        let loss = text.trim_start().strip_prefix(is_dash);
        match (text.parse(), loss) {
            (Ok(figure), _) => {
                let warnings = printed::doubt(loss.unwrap_or(text)).into_iter().map(|warning| match loss {
                    Some(_) => warning + ", after the minus",
                    None => warning,
                });
                Some(self.warn_about(value, Read { figure, warnings: warnings.collect() }))
            }
            // What follows the minus of `-1d6-2 fire damage` is not the roll that is lost.
            (Err(error), Some(loss))
                if loss.split('(').next().is_some_and(|start| start.contains(is_dash)) =>
            {
                self.check(value, Err(format!("bad roll {}: {error}", Quoted(text))))
            }
            (Err(_), Some(loss)) => self.printed_roll(value, loss).map(Change::Loss),
            (Err(_), None) => {
                let gain = self.printed_roll(value, text)?;
                if text.to_lowercase().contains("damage") {
                    let advice = format!("write \"{}\" for one that hurts", Change::Loss(gain));
                    self.refuse(value, format!("{what} heals unless it starts with a minus; {advice}"));
                }
                Some(Change::Gain(gain))
            }
        }
    }

    pub(crate) fn chance(&mut self, value: &Value<'a>, what: &str) -> Option<Chance> {
        let chance = match value.get_ref().as_str() {
            Some(text) => printed::chance(text),
            None => number(value.get_ref()).and_then(printed::decimal_chance),
        };
        chance.or_else(|| {
            let wanted = "a chance from 0 to 1, such as 0.5 (to nine places), \"50%\" or \"1 in 3\"";
            self.wrong_with(value, what, wanted, printed::save_in(self.written(value)))
        })
    }
}

/// A whole number, from its text in a file.
pub(crate) fn count(text: &str) -> Option<usize> {
    let plain =
        DeValue::parse(text).ok().and_then(|value| number(value.get_ref())).map(|number| number as i64);
    plain.or_else(|| Some(printed::number(text).ok()?.figure))?.try_into().ok()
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
