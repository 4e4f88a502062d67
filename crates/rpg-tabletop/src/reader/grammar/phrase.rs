//! Stock phrases, written in a small notation and matched against words.
//!
//! | Notation | Matches |
//! |---|---|
//! | `word` | That word, in any case and number. Articles and punctuation are never matched. |
//! | `(a b\|c)`, `[a b\|c]` | One of these; one of these or nothing. |
//! | `#`, `{roll}` | A number; another of the [terms](crate::reader::text::terms::named). Each is captured. |
//! | `$rule` | The phrase of that name among the [rules](super::rules::RULES). |
//! | `_`, `*` | One word, or up to a dozen, that name no rule of a fight. |
//! | `<test>` | Nothing, and captures a test for a `when`. A `%` in it stands for the last list. |
//! | `?` | Nothing, and notes that the clause is modelled only in part. |

use std::collections::BTreeMap;

use rpg_core::dice::Roll;
use rpg_core::monster::{DamageType, Harm, Save};
use winnow::combinator::{alt, delimited, preceded, repeat, separated, terminated};
use winnow::prelude::*;
use winnow::token::{take_till, take_while};

use super::rules::RULES;
use crate::reader::text::terms::{self, CONDITIONS, Capture, Input, Parsed, Term};
use crate::reader::text::words::{Word, stem};

const MOST_FILLERS: usize = 12;

/// A test is of a condition's name, so it must name each of those that incapacitate.
const INCAPACITATED: &str = "incapacitated or paralyzed or petrified or stunned or unconscious";

/// A step in matching. Jumps are forward, and count from the next step.
#[derive(Clone)]
enum Op {
    Word(String),
    Term(Term),
    Fillers {
        least: usize,
        most: usize,
    },
    Test(&'static str),
    Shortfall,
    /// Goes on, and also jumps.
    Fork(usize),
    Jump(usize),
}

/// Phrases, each with a meaning.
pub(crate) struct Phrasebook<M> {
    meanings: Vec<M>,
    phrases: Phrases,
}

#[derive(Default)]
struct Phrases {
    all: Vec<Vec<Op>>,
    /// The places of those that can begin with each word, with each term, and with anything.
    by_word: BTreeMap<String, Vec<usize>>,
    by_term: Vec<(Term, Vec<usize>)>,
    others: Vec<usize>,
}

/// All that a phrase captured, in order.
#[derive(Clone, Default)]
pub(crate) struct Found(pub Vec<Capture>);

impl<M: Copy> Phrasebook<M> {
    pub fn new(table: impl IntoIterator<Item = (M, &'static [&'static str])>) -> Self {
        let (mut meanings, mut phrases) = (Vec::new(), Phrases::default());
        for (meaning, texts) in table {
            meanings.extend(texts.iter().map(|_| meaning));
            texts.iter().for_each(|text| phrases.add(text));
        }
        Self { meanings, phrases }
    }

    /// The phrase that matches the most words, and the first of equals.
    pub fn longest(&self, input: &mut Input<'_>) -> Parsed<(M, Found)> {
        self.phrases.longest(input).map(|(place, found)| (self.meanings[place], found))
    }

    /// The phrase that matches all of some words.
    pub fn whole(&self, words: &[Word]) -> Option<(M, Found)> {
        (|input: &mut Input<'_>| self.longest(input)).parse(words).ok()
    }
}

impl Phrases {
    fn add(&mut self, text: &'static str) {
        let ops = choice.parse(text).unwrap_or_else(|_| unreachable!("a faulty phrase: {text}"));
        let mut waiting = vec![0];
        while let Some(at) = waiting.pop() {
            let places = match ops.get(at) {
                Some(Op::Word(word)) => self.by_word.entry(word.clone()).or_default(),
                Some(&Op::Term(term)) => {
                    let known = self.by_term.iter().position(|&(each, _)| std::ptr::fn_addr_eq(each, term));
                    self.by_term.extend(known.is_none().then(|| (term, Vec::new())));
                    let last = self.by_term.len() - 1;
                    &mut self.by_term[known.unwrap_or(last)].1
                }
                Some(&Op::Fork(by)) => {
                    waiting.extend([at + 1, at + 1 + by]);
                    continue;
                }
                Some(&Op::Jump(by)) => {
                    waiting.push(at + 1 + by);
                    continue;
                }
                _ => &mut self.others,
            };
            places.extend((places.last() != Some(&self.all.len())).then_some(self.all.len()));
        }
        self.all.push(ops);
    }

    fn longest(&self, input: &mut Input<'_>) -> Parsed<(usize, Found)> {
        let by_word = input.first().and_then(|first| self.by_word.get(&first.stem));
        let by_term =
            self.by_term.iter().filter(|(term, _)| term(&mut &**input).is_ok()).map(|(_, places)| places);
        let mut best: Option<(usize, usize, Vec<Capture>)> = None;
        for &place in by_word.into_iter().chain(by_term).chain([&self.others]).flatten() {
            run(&self.all[place], input, &mut Vec::new(), &mut |left, captures| {
                if left < input.len() && best.as_ref().is_none_or(|best| (left, place) < (best.0, best.1)) {
                    best = Some((left, place, captures.into()));
                }
            });
        }
        let (left, place, captures) = best.ok_or(winnow::error::EmptyError)?;
        *input = &input[input.len() - left..];
        Ok((place, Found(captures)))
    }
}

/// Reports each way in which the steps match, with the number of words that are left.
fn run(
    mut ops: &[Op],
    mut input: Input<'_>,
    captures: &mut Vec<Capture>,
    report: &mut dyn FnMut(usize, &[Capture]),
) {
    let before = captures.len();
    loop {
        let Some((op, rest)) = ops.split_first() else { break report(input.len(), captures) };
        ops = rest;
        match *op {
            Op::Word(ref word) if input.first().is_some_and(|first| first.stem == *word) => {
                input = &input[1..]
            }
            Op::Term(term) if let Ok(capture) = term(&mut input) => captures.push(capture),
            Op::Word(_) | Op::Term(_) => break,
            Op::Fillers { least, most } => {
                let most = (0..most.min(input.len())).take_while(|&at| is_filler(&input[at..])).count();
                (least..=most).for_each(|count| run(ops, &input[count..], captures, report));
                break;
            }
            Op::Test(test) => {
                let list = last_list(captures);
                let is_needed = !list.is_empty() || !test.contains('%');
                let test = || test.replace('%', &list.join(" or ")).replace("incapacitated", INCAPACITATED);
                captures.extend(is_needed.then(test).map(Capture::Test));
            }
            Op::Shortfall => captures.push(Capture::Shortfall),
            Op::Fork(by) => {
                run(ops, input, captures, report);
                ops = &ops[by..];
            }
            Op::Jump(by) => ops = &ops[by..],
        }
    }
    captures.truncate(before);
}

/// Whether the first word can be passed over: it names no rule, joins on no clause, and is no figure but a distance.
pub(crate) fn is_filler(words: &[Word]) -> bool {
    let rules = "and but then if unless until cant must damage save attack hit dc ac advantage disadvantage die kill \
                 slay destroy heal regain gain lose take deal immune immunity resistance ignore action reaction turn \
                 roll bonus penalty spell cast condition curse summon double half extra swap \
                 stun blind charm frighten paralyze petrify knock grapple restrain causing forcing dealing healing ignoring";
    let word = &words[0];
    if word.stem.contains(|c: char| c.is_ascii_digit()) {
        return words.get(1).is_some_and(|unit| unit.is_among("feet mile inch inche"));
    }
    !word.is_among(rules) && !CONDITIONS.iter().any(|condition| word.is(condition))
}

fn last_list(captures: &[Capture]) -> &[&'static str] {
    let mut lists =
        captures.iter().filter_map(|each| if let Capture::List(list) = each { Some(list) } else { None });
    lists.next_back().map_or(&[], Vec::as_slice)
}

fn choice(input: &mut &'static str) -> Parsed<Vec<Op>> {
    let sequence =
        repeat(0.., terminated(item, take_while(0.., ' '))).map(|items: Vec<Vec<Op>>| items.concat());
    separated(1.., sequence, '|').map(either).parse_next(input)
}

fn either(options: Vec<Vec<Op>>) -> Vec<Op> {
    let join = |rest: Vec<Op>, option: Vec<Op>| {
        [vec![Op::Fork(option.len() + 1)], option, vec![Op::Jump(rest.len())], rest].concat()
    };
    options.into_iter().rev().reduce(join).unwrap_or_default()
}

fn item(input: &mut &'static str) -> Parsed<Vec<Op>> {
    fn name(input: &mut &'static str) -> Parsed<&'static str> {
        take_while(1.., |c: char| c.is_ascii_alphanumeric() || "'+-".contains(c)).parse_next(input)
    }
    let rule = |name| choice.parse(RULES.iter().find(|(each, _)| *each == name)?.1).ok();
    let single = alt((
        delimited('{', name, '}').verify_map(terms::named).map(Op::Term),
        '#'.value("number").verify_map(terms::named).map(Op::Term),
        delimited('<', take_till(1.., '>'), '>').map(Op::Test),
        '*'.value(Op::Fillers { least: 0, most: MOST_FILLERS }),
        '_'.value(Op::Fillers { least: 1, most: 1 }),
        '?'.value(Op::Shortfall),
        name.verify_map(stem).map(Op::Word),
    ));
    alt((
        delimited('(', choice, ')'),
        delimited('[', choice, ']').map(|option| either(vec![option, Vec::new()])),
        preceded('$', name).verify_map(rule),
        single.map(|op| vec![op]),
    ))
    .parse_next(input)
}

/// Each of the captures of one variant.
macro_rules! captured {
    ($found:expr, $variant:ident) => {
        $found
            .0
            .iter()
            .filter_map(|each| if let Capture::$variant(value) = each { Some(value) } else { None })
    };
}

impl Found {
    pub fn numbers(&self) -> impl Iterator<Item = i32> {
        captured!(self, Number).copied()
    }

    /// The first number, where that is no bonus.
    pub fn count(&self) -> Option<u32> {
        self.numbers().next().map(i32::unsigned_abs)
    }

    /// The same, if nothing was captured before it.
    pub fn leading_count(&self) -> Option<u32> {
        self.count().filter(|_| matches!(self.0.first(), Some(Capture::Number(_))))
    }

    pub fn roll(&self) -> Option<Roll> {
        captured!(self, Roll).next().copied()
    }

    pub fn harm(&self) -> Option<Harm> {
        let roll = self.roll()?;
        Some(self.kind().map_or(roll.into(), |kind| Harm::new(roll, kind)))
    }

    pub fn kind(&self) -> Option<DamageType> {
        captured!(self, Type).next().copied()
    }

    pub fn save(&self) -> Option<Save> {
        captured!(self, Save).next().copied()
    }

    pub fn list(&self) -> &[&'static str] {
        last_list(&self.0)
    }

    pub fn lists(&self) -> impl Iterator<Item = &Vec<&'static str>> {
        captured!(self, List)
    }

    pub fn names(&self) -> impl Iterator<Item = &Vec<String>> {
        captured!(self, Name)
    }

    pub fn tests(&self) -> Vec<String> {
        captured!(self, Test).cloned().collect()
    }

    /// Each spell, with the level that follows it, or else 0.
    pub fn spells(&self) -> Vec<(&'static str, u32)> {
        let level = |at: usize| match self.0.get(at + 1) {
            Some(Capture::Number(level)) => level.unsigned_abs(),
            _ => 0,
        };
        let spell = |(at, each): (usize, &Capture)| {
            if let &Capture::Spell(name) = each { Some((name, level(at))) } else { None }
        };
        self.0.iter().enumerate().filter_map(spell).collect()
    }

    pub fn falls_short(&self) -> bool {
        self.0.iter().any(|each| matches!(each, Capture::Shortfall))
    }
}
