//! What an entry's clauses add up to. Each is taken in the light of those before it, or refused.

use rpg_core::monster::{Timing, Trait, Trigger, Until};

use super::context::Context;
use super::deed::{Aim, Deed, Link};
use super::magic::Magic;
use crate::reader::grammar::{Clause, Meaning, Side, clauses, is_filler};
use crate::reader::text::layout::Section;
use crate::reader::text::words::{Pause, Word, quote};

/// No printed action comes near it.
const MOST_STEPS: usize = 24;

pub(crate) struct Draft<'a> {
    pub context: &'a Context,
    pub name: &'a str,
    pub section: Section,
    pub deed: Deed,
    /// Earlier deeds of an entry that has several.
    pub others: Vec<Deed>,
    pub traits: Vec<Trait>,
    pub magic: Magic,
    pub notes: Notes,
    /// The text that was not understood.
    pub unread: Vec<String>,
    pub thread: Thread,
    pub sentence: Sentence,
}

/// What an entry says of its own price, or of the whole fighter.
#[derive(Default)]
pub(crate) struct Notes {
    pub takes: Option<Timing>,
    pub is_once_a_turn: bool,
    pub is_once_a_round: bool,
    pub has_options: bool,
    pub has_magic_weapons: bool,
    pub may_seize: bool,
    pub legendary_actions: Option<u32>,
    /// A name in its routine that no action has.
    pub unknown: Option<String>,
}

impl Notes {
    /// Whether they say anything of other entries.
    pub fn bear(&self) -> bool {
        self.has_magic_weapons || self.has_options || self.legendary_actions.is_some()
    }
}

/// What carries over from one sentence to the next.
#[derive(Default)]
pub(crate) struct Thread {
    pub subject: Side,
    /// Whether anybody has been named to bear its effects.
    pub has_target: bool,
    pub is_plural: bool,
    pub has_area: bool,
    /// The step of the last saving throw, or else the first.
    pub base: usize,
    pub is_success: bool,
    /// The step that has the last condition.
    pub last: Option<(usize, Side)>,
    /// Whether something has begun, and nothing has yet been said to come of it.
    pub is_dangling: bool,
}

/// What holds until a sentence ends.
#[derive(Default)]
pub(crate) struct Sentence {
    pub tests: Vec<String>,
    /// The step that has been made for those tests.
    pub step: Option<usize>,
    pub is_moot: bool,
    pub is_deferred: bool,
    pub is_advantage: Option<bool>,
    /// Whether the last condition is of this sentence, and whether it takes more effects.
    pub is_current: bool,
    pub is_open: bool,
    /// The ending that was given first, for a condition still to come.
    pub until: Vec<Until>,
}

impl<'a> Draft<'a> {
    pub fn new(name: &'a str, section: Section, context: &'a Context) -> Self {
        let (others, traits, magic, notes, unread, thread, sentence) = Default::default();
        let deed = Deed::new(name);
        Self { context, name, section, deed, others, traits, magic, notes, unread, thread, sentence }
    }

    pub fn read(&mut self, text: &str, words: &[Word]) {
        // An attack's reach and its hit are read even if what comes before them is not.
        let is_joined = |_: &Word, next: &Word| match next.before {
            Pause::Comma => !next.is_among("reach range") && !text[next.span.start..].starts_with("Hit:"),
            pause => pause != Pause::Stop,
        };
        let mut is_lost = false;
        for sentence in words.chunk_by(is_joined) {
            let rest = if is_lost { sentence } else { self.read_sentence(text, sentence) };
            if !rest.is_empty() {
                self.unread.push(quote(text, rest).into());
                is_lost = is_lost || !self.recover(rest);
            }
            let Sentence { tests, is_deferred, .. } = std::mem::take(&mut self.sentence);
            self.sentence.tests = if is_deferred { tests } else { Vec::new() };
        }
        if self.thread.is_dangling && self.unread.is_empty() {
            self.unread.push(text.into());
        }
    }

    /// Gives the words that are left.
    fn read_sentence<'w>(&mut self, text: &str, sentence: &'w [Word]) -> &'w [Word] {
        let mut read = 0;
        for clause in clauses(sentence) {
            let is_moot = clause.is_moot || self.sentence.is_moot;
            self.thread.is_dangling &= !self.sentence.is_moot;
            if !is_moot && (self.deed.steps.len() > MOST_STEPS || self.take(&clause).is_none()) {
                break;
            }
            if clause.meaning == Meaning::Only && sentence[clause.start].is_own {
                self.thread.subject = Side::Me;
            }
            if clause.found.falls_short() {
                self.unread.push(quote(text, &sentence[read..clause.end]).into());
            }
            if clause.meaning.is_complete() || clause.end == sentence.len() {
                read = clause.end;
            }
        }
        &sentence[read..]
    }

    /// Guards against what unread words may have said. Returns whether the sentences after them can be trusted.
    fn recover(&mut self, unread: &[Word]) -> bool {
        let has = |words| unread.iter().any(|word| word.is_among(words));
        if has("until end repeat last") {
            self.drop_endless();
        }
        // What follows may hang on a roll that was not understood, or on an opening that is more than a description.
        self.thread.is_success |= has("save roll check");
        let is_begun = self.deed.head().aim != Aim::Sure || !self.deed.routine.is_empty();
        let is_description =
            (0..unread.len()).all(|at| is_filler(&unread[at..])) && !has("when while whenever feet only");
        is_begun || is_description || self.name.contains("Spellcasting")
    }

    /// `None` if the clause makes no sense here.
    fn take(&mut self, clause: &Clause) -> Option<()> {
        let Clause { found, provided, .. } = clause;
        let is_tested =
            !provided.is_empty() || !self.sentence.tests.is_empty() && self.sentence.step.is_none();
        if is_tested && clause.meaning.is_absolute() {
            return None;
        }
        match clause.meaning {
            Meaning::Join | Meaning::Detail => {}
            Meaning::Subject(side) => self.thread.subject = side.unwrap_or(self.thread.subject),
            Meaning::If(side) => {
                self.thread.subject = side.unwrap_or(self.thread.subject);
                self.sentence.tests.extend(found.tests());
                self.sentence.step = None;
            }
            Meaning::IfLow => {
                let Aim::Save(save) = self.deed.steps[self.thread.base].aim else { return None };
                (found.count()? + 5 == save.dc).then(|| self.sentence.tests.push("badly".into()))?;
            }
            Meaning::SameArea => self.thread.has_area.then_some(())?,
            Meaning::Overruns => {
                self.trigger(Trigger::TurnBegins, Vec::new(), true)?;
                self.deed.targets = self.context.side;
            }
            Meaning::Never => self.sentence.is_moot = true,
            Meaning::Defers => self.sentence.is_deferred = true,
            Meaning::Takes(timing) => match self.deed.steps.last_mut() {
                Some(step) if matches!(step.aim, Aim::Like(_)) && step.link != Link::None => {
                    step.takes = timing
                }
                _ => self.notes.takes = Some(timing),
            },
            Meaning::OncePerTurn => self.notes.is_once_a_turn = true,
            Meaning::OncePerRound => self.notes.is_once_a_round = true,
            Meaning::Options => self.notes.has_options = true,
            Meaning::LegendaryActions => self.notes.legendary_actions = found.count(),
            Meaning::Casting(part) => self.cast(part, found)?,
            Meaning::Routine(part) => self.arrange(part, clause)?,
            Meaning::Flavour => {
                self.thread.is_dangling |= !self.thread.has_target;
                self.deed.steps[0].tags.extend(found.tests().into_iter().take(1));
            }
            Meaning::Failure | Meaning::Either | Meaning::Success => {
                matches!(self.deed.steps[self.thread.base].aim, Aim::Save(_)).then_some(())?;
                (self.thread.is_success, self.thread.subject) =
                    (clause.meaning == Meaning::Success, Side::Target);
                (self.sentence.tests, self.sentence.step) = (Vec::new(), None);
            }
            Meaning::Edge { is_advantage } => self.sentence.is_advantage = Some(is_advantage),
            Meaning::Lasts(_)
            | Meaning::Rounds
            | Meaning::Meanwhile
            | Meaning::Ends(_)
            | Meaning::Repeats
            | Meaning::Shakes => {
                self.time(clause)?;
            }
            Meaning::On(_)
            | Meaning::Charge
            | Meaning::Picks { .. }
            | Meaning::Only
            | Meaning::Within
            | Meaning::Area(_)
            | Meaning::OwnSpace
            | Meaning::Ally
            | Meaning::Attack { .. }
            | Meaning::Save => self.begin(clause)?,
            _ => {
                self.affect(clause, [found.tests(), provided.clone()].concat())?;
                self.thread.is_dangling = false;
            }
        }
        Some(())
    }

    pub fn is_unbegun(&self) -> bool {
        self.deed.steps.len() == 1 && self.deed.head().harms.is_empty() && self.deed.head().inflicts.is_none()
    }

    /// The place of the step for what now befalls the target, under some more tests.
    pub fn step(&mut self, tests: Vec<String>) -> Option<usize> {
        (self.thread.has_target && !self.thread.is_success).then_some(())?;
        let is_first = self.deed.head().aim == Aim::Sure && self.is_unbegun();
        if is_first {
            self.deed.steps[0].when.extend(std::mem::take(&mut self.sentence.tests).into_iter().chain(tests));
            return Some(0);
        }
        let base = self.thread.base;
        if !tests.is_empty() {
            return Some(self.deed.add(Link::Hit(base), [self.sentence.tests.clone(), tests].concat()));
        }
        if self.sentence.step.is_none()
            && (!self.sentence.tests.is_empty() || self.deed.rides.is_some() && base == 0)
        {
            self.sentence.step = Some(self.deed.add(Link::Hit(base), self.sentence.tests.clone()));
        }
        Some(self.sentence.step.unwrap_or(base))
    }

    /// The place of the step for what the fighter does to itself.
    pub fn own_step(&mut self, tests: Vec<String>) -> Option<usize> {
        if self.thread.has_target && !self.deed.is_for_ally {
            let parent = self.step(Vec::new()).filter(|_| self.deed.head().aim != Aim::Sure)?;
            return Some(self.deed.add(Link::Hit(parent), tests));
        }
        self.is_active().then(|| self.deed.steps[0].when.extend(tests))?;
        Some(0)
    }

    /// Whether it is something that is done, and not something that always holds.
    pub fn is_active(&self) -> bool {
        self.section != Section::Traits || self.deed.trigger.is_some() || self.notes.takes.is_some()
    }

    /// A trait that holds under the sentence's tests and some more, and only for this attack if it is one.
    pub fn of_blow(&self, tests: Vec<String>) -> Trait {
        let blow = match &self.deed.rides {
            Some(attack) => vec!["first", attack],
            None => Vec::from_iter(self.deed.is_attack().then_some(self.name)),
        };
        Trait::new(self.name).with_when(blow).with_when(&self.sentence.tests).with_when(tests)
    }
}
