//! Parsing the text of a condition.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use winnow::ascii::{Caseless, multispace0};
use winnow::combinator::{alt, cut_err, eof, fail, not, opt, preceded, terminated};
use winnow::error::{ContextError, ErrMode};
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

use super::condition::{Logic, Relation};
use super::prose::is_in_name;
use crate::text::{Quoted, is_dash};

/// Of brackets and `not`s within each other.
const DEEPEST: usize = 32;
/// No variable may be called one of these.
pub(super) const WORDS: [&str; 8] = ["and", "or", "not", "true", "false", "has", "visited", "cleared"];

const A_TERM: &str = "a number or a variable";

type Parsed<T> = Result<T, ErrMode<ContextError<&'static str>>>;

pub(super) enum Atom<'a> {
    Has(&'a str),
    Visited(&'a str),
    Cleared(&'a str),
    /// A sum that is compared with nothing.
    Alone(Vec<Word<'a>>),
    Compared(Vec<Word<'a>>, Relation, Vec<Word<'a>>),
}

/// A number, dice or a name, within a sum.
pub(super) struct Word<'a> {
    pub is_negative: bool,
    pub text: &'a str,
}

pub(super) fn parse(text: &str) -> Result<Logic<Atom<'_>>, String> {
    let end = (multispace0, eof).context("`and`, `or` or its end");
    terminated(|input: &mut _| either(input, 0), end).parse(text).map_err(|error| {
        let expected = error.inner().context().next().copied().unwrap_or(A_TERM);
        match text[error.offset()..].trim() {
            _ if expected.is_empty() => format!("it is nested deeper than the limit of {DEEPEST}"),
            "" => format!("{expected} is missing at its end"),
            rest => format!("expected {expected} at {}", Quoted(rest)),
        }
    })
}

/// Takes a word, or up to so many signs for it, if that is next.
fn keyword(input: &mut &str, word: &'static str, signs: &[char]) -> Parsed<bool> {
    let word = (Caseless(word), not(one_of(is_in_name))).void();
    Ok(opt((multispace0, alt((word, take_while(1..=signs.len().max(1), signs).void()))))
        .parse_next(input)?
        .is_some())
}

fn joined<T>(mut parts: Vec<Logic<T>>, join: fn(Vec<Logic<T>>) -> Logic<T>) -> Logic<T> {
    if parts.len() == 1 { parts.remove(0) } else { join(parts) }
}

fn either<'a>(input: &mut &'a str, depth: usize) -> Parsed<Logic<Atom<'a>>> {
    let mut any = Vec::new();
    while any.is_empty() || keyword(input, "or", &['|'; 2])? {
        let mut all = Vec::new();
        while all.is_empty() || keyword(input, "and", &['&'; 2])? {
            all.push(single(input, depth)?);
        }
        any.push(joined(all, Logic::All));
    }
    Ok(joined(any, Logic::Any))
}

fn single<'a>(input: &mut &'a str, depth: usize) -> Parsed<Logic<Atom<'a>>> {
    if depth > DEEPEST {
        return cut_err(fail.context("")).parse_next(input);
    }
    if keyword(input, "not", &['!'])? {
        return Ok(Logic::Not(Box::new(single(input, depth + 1)?)));
    }
    if opt((multispace0, '(')).parse_next(input)?.is_some() {
        return terminated(|input: &mut _| either(input, depth + 1), closing).parse_next(input);
    }
    for (name, atom) in
        ["has", "visited", "cleared"].into_iter().zip([Atom::Has, Atom::Visited, Atom::Cleared])
    {
        if keyword(input, name, &[])? {
            return Ok(Logic::Atom(atom(argument(input)?)));
        }
    }
    let left = sum(input)?;
    Ok(Logic::Atom(match opt(preceded(multispace0, relation)).parse_next(input)? {
        Some(relation) => Atom::Compared(left, relation, sum(input)?),
        None => Atom::Alone(left),
    }))
}

fn closing(input: &mut &str) -> Parsed<()> {
    (multispace0, ')').void().context("`)`").parse_next(input)
}

/// A name in brackets. It may hold brackets of its own, or be in quotes.
fn argument<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    (multispace0, '(').context("a name in brackets").parse_next(input)?;
    let open = core::cell::Cell::new(1_usize);
    let is_inside = |c| {
        open.set(open.get() + usize::from(c == '(') - usize::from(c == ')'));
        open.get() > 0
    };
    let name = terminated(take_while(0.., is_inside), closing).parse_next(input)?.trim();
    let unquoted = [['"', '"'], ['\'', '\''], ['“', '”'], ['‘', '’']]
        .into_iter()
        .find_map(|[first, last]| name.strip_prefix(first)?.strip_suffix(last));
    Ok(unquoted.unwrap_or(name))
}

fn relation(input: &mut &str) -> Parsed<Relation> {
    alt((
        alt(("<=", "=<", "≤")).value(Relation::AT_MOST),
        alt((">=", "=>", "≥")).value(Relation::AT_LEAST),
        alt(("!=", "<>", "≠")).value(Relation::UNEQUAL),
        alt(("===", "==", "=")).value(Relation::EQUAL),
        "<".value(Relation::LESS),
        ">".value(Relation::GREATER),
    ))
    .parse_next(input)
}

fn sum<'a>(input: &mut &'a str) -> Parsed<Vec<Word<'a>>> {
    let mut words = Vec::new();
    loop {
        let sign = opt(preceded(multispace0, one_of(|c| c == '+' || is_dash(c)))).parse_next(input)?;
        if sign.is_none() && !words.is_empty() {
            return Ok(words);
        }
        let is_a_word = |text: &str| !WORDS[..3].iter().any(|word| word.eq_ignore_ascii_case(text));
        let word = take_while(1.., |c| is_in_name(c) || c == '%').verify(is_a_word).context(A_TERM);
        let text = preceded(multispace0, word).parse_next(input)?;
        words.push(Word { is_negative: sign.is_some_and(is_dash), text });
    }
}
