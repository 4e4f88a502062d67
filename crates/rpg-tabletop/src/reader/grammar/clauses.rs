//! An entry's sentences, as clauses.

use std::sync::LazyLock;

use winnow::combinator::repeat;
use winnow::prelude::*;

use super::asides::{ASIDES, DETAILS};
use super::meaning::Meaning;
use super::modelled::CLAUSES;
use super::phrase::{Found, Phrasebook};
use crate::reader::text::terms::Input;
use crate::reader::text::words::{Pause, Word};

static GRAMMAR: LazyLock<Phrasebook<Meaning>> = LazyLock::new(|| {
    Phrasebook::new(CLAUSES.iter().copied().chain([(Meaning::Detail, DETAILS), (Meaning::Aside, ASIDES)]))
});

pub(crate) struct Clause {
    pub meaning: Meaning,
    pub found: Found,
    /// The tests that follow it: "if the target is bloodied".
    pub provided: Vec<String>,
    /// Whether what follows it says that it never comes about.
    pub is_moot: bool,
    /// What it comes straight after, if that is something said or done.
    pub follows: Option<Meaning>,
    pub speaks_of_attacks: bool,
    /// Its words, in the sentence.
    pub start: usize,
    pub end: usize,
}

/// As many clauses as can be read from a sentence's start, and safely be taken without the rest.
pub(crate) fn clauses(sentence: &[Word]) -> Vec<Clause> {
    let mut rest = sentence;
    let phrase = (|input: &mut Input<'_>| GRAMMAR.longest(input)).with_taken();
    let phrases: Vec<_> = repeat(0.., phrase).parse_next(&mut rest).unwrap_or_default();
    let (mut clauses, mut start) = (Vec::<Clause>::new(), 0);
    for ((meaning, found), taken) in phrases {
        let end = start + taken.len();
        let follows = clauses.last().map(|last| last.meaning).filter(|last| last.is_complete());
        // A test after a duration is for what lasts.
        let governed = clauses.iter().rposition(|each| !matches!(each.meaning, Meaning::Lasts(_)));
        match (meaning, governed.filter(|_| follows.is_some())) {
            (Meaning::If(_) | Meaning::Never, Some(governed)) if clauses[governed].takes_tests(&taken[0]) => {
                // "On attack rolls and saving throws while it is bloodied" is of them both.
                let is_listed = |each: &&Clause| matches!(each.meaning, Meaning::Upon(_) | Meaning::Join);
                let listed = clauses[..=governed].iter().rev().take_while(is_listed).count();
                let others = if taken[0].is("against") { 0 } else { listed.saturating_sub(1) };
                for clause in &mut clauses[governed - others..=governed] {
                    clause.provided.extend(found.tests());
                    clause.is_moot |= meaning == Meaning::Never;
                }
                clauses.last_mut().into_iter().for_each(|last| last.end = end);
            }
            _ => {
                let (provided, is_moot) = Default::default();
                let speaks_of_attacks = taken.iter().any(|word| word.is("attack"));
                clauses.push(Clause {
                    meaning,
                    found,
                    provided,
                    is_moot,
                    follows,
                    speaks_of_attacks,
                    start,
                    end,
                });
            }
        }
        start = end;
    }
    // What was not read may qualify the clause before it, unless a comma or an "and" lies between.
    while let Some(last) = clauses.last() {
        let is_apart = sentence
            .get(last.end)
            .is_none_or(|next| next.before > Pause::None || next.is_among("and but plus"));
        let is_blow =
            last.meaning == Meaning::Harm && clauses.iter().any(|each| sentence[each.start].is("hit"));
        if last.meaning.is_complete() && (is_apart || is_blow)
            || last.end == sentence.len() && last.meaning.can_end()
        {
            break;
        }
        clauses.pop();
    }
    clauses
}

impl Clause {
    /// Whether a test that begins with this word is for this clause, and not for the next.
    fn takes_tests(&self, opening: &Word) -> bool {
        let is_preamble = matches!(self.meaning, Meaning::Detail | Meaning::Picks { .. } | Meaning::Only);
        !is_preamble && (!opening.is("and") || !self.provided.is_empty())
    }
}
