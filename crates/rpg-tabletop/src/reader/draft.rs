//! What an entry's clauses add up to. Each is taken in the light of those before it, or refused.

use rpg_core::dice::Roll;
use rpg_core::monster::{DamageType, Harm, Rolls, Timing, Trait, Trigger, Until};

use super::casting::Magic;
use super::clauses::{Clause, clauses};
use super::deed::{Affliction, Aim, Deed, Link, Step, roll_of};
use super::fighter::Context;
use super::grammar::{Meaning, Side};
use super::layout::Section;
use super::phrase::is_filler;
use super::words::{Pause, Word, quote};

/// No printed action comes near it.
const MOST_STEPS: usize = 24;

pub(super) struct Draft<'a> {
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
pub(super) struct Notes {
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

/// What carries over from one sentence to the next.
#[derive(Default)]
pub(super) struct Thread {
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
pub(super) struct Sentence {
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
        let mut is_lost = false;
        for sentence in words.chunk_by(|_, next| next.before != Pause::Stop) {
            if is_lost {
                self.unread.push(quote(text, sentence).into());
                continue;
            }
            let (mut lead, mut read) = (0, 0);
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
                    self.unread.push(quote(text, &sentence[lead..clause.end]).into());
                }
                if clause.meaning.is_complete() || clause.end == sentence.len() {
                    (lead, read) = (clause.end, clause.end);
                }
            }
            if let rest @ [_, ..] = &sentence[read..] {
                self.unread.push(quote(text, rest).into());
                // What follows may hang on a roll that was not understood.
                self.thread.is_success |= rest.iter().any(|word| word.is_among("save roll check"));
                // So may it on an opening that is more than a description.
                let is_begun = self.thread.has_target && self.deed.head().aim != Aim::Sure
                    || !self.deed.routine.is_empty();
                let is_plain = (0..rest.len()).all(|at| is_filler(&rest[at..]))
                    && !rest.iter().any(|word| word.is_among("when while whenever feet only"));
                is_lost = !is_begun && !is_plain && !self.name.contains("Spellcasting");
            }
            let Sentence { tests, is_deferred, .. } = std::mem::take(&mut self.sentence);
            self.sentence.tests = if is_deferred { tests } else { Vec::new() };
        }
        if self.thread.is_dangling && self.unread.is_empty() {
            self.unread.push(text.into());
        }
    }

    /// `None` if the clause makes no sense here.
    fn take(&mut self, clause: &Clause) -> Option<()> {
        let Clause { found, provided, .. } = clause;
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

    /// A clause that says when a deed is done, at whom, or by what roll.
    fn begin(&mut self, clause: &Clause) -> Option<()> {
        let (found, tests) = (&clause.found, [clause.found.tests(), clause.provided.clone()].concat());
        let reach = |feet: u32| found.count().unwrap_or(0).div_ceil(feet).max(1);
        match clause.meaning {
            Meaning::On(trigger) => {
                let is_aimed = matches!(trigger, Trigger::IsHit | Trigger::Hits | Trigger::EnemysTurnBegins);
                return self.trigger(trigger, tests, is_aimed);
            }
            Meaning::Charge => {
                self.deed.rides = Some(self.context.action(found.names().next()?)?.into());
                self.deed.steps[0].aim = Aim::Attack(0);
            }
            Meaning::Picks { is_plural } => {
                self.is_unbegun().then_some(())?;
                self.deed.steps[0].when.extend(tests);
                self.thread.is_plural = is_plural;
                self.deed.targets =
                    if is_plural && !self.thread.has_area { u32::MAX } else { self.deed.targets };
            }
            Meaning::Only => {
                let when = &mut self.deed.steps[0].when;
                let new = Vec::from_iter(tests.into_iter().filter(|test| !when.contains(test)));
                when.extend(new);
                return self.thread.has_target.then_some(());
            }
            Meaning::Within if !self.thread.is_plural || self.thread.has_area => return Some(()),
            Meaning::OwnSpace if !self.thread.is_plural => return Some(()),
            Meaning::Within | Meaning::Area(_) | Meaning::OwnSpace => {
                self.is_unbegun().then_some(())?;
                self.deed.targets = match clause.meaning {
                    Meaning::Area(feet) => reach(feet),
                    Meaning::Within => reach(5),
                    _ => self.context.side,
                };
                (self.thread.has_area, self.thread.is_dangling) = (true, true);
                return Some(());
            }
            Meaning::Ally => self.deed.is_for_ally = true,
            Meaning::Attack { is_ranged, is_spell } => {
                (!self.thread.has_target && self.deed.routine.is_empty()).then_some(())?;
                self.deed.is_thrown = !tests.is_empty();
                let head = &mut self.deed.steps[0];
                head.aim = Aim::Attack(found.numbers().next()?);
                head.tags.extend(
                    [(is_ranged, "ranged"), (is_spell, "spell")]
                        .iter()
                        .filter(|tag| tag.0)
                        .map(|tag| tag.1.into()),
                );
            }
            _ => {
                let when = [std::mem::take(&mut self.sentence.tests), clause.provided.clone()].concat();
                self.follow_routine();
                let place = match self.sentence.step.take() {
                    _ if self.deed.head().aim == Aim::Sure && self.is_unbegun() => 0,
                    Some(parent) => self.deed.add(Link::Hit(parent), Vec::new()),
                    None => self.deed.add(Link::Hit(0), Vec::new()),
                };
                let step = &mut self.deed.steps[place];
                step.aim = Aim::Save(found.save()?);
                step.when.extend(when);
                step.tags
                    .extend(found.tests().into_iter().filter(|_| step.tags.is_empty()).collect::<Vec<_>>());
                (self.thread.base, self.thread.is_success, self.sentence.is_open) = (place, false, false);
            }
        }
        (self.thread.subject, self.thread.has_target, self.thread.is_dangling) = (Side::Target, true, true);
        Some(())
    }

    /// `is_aimed` if what sets it off names its target.
    fn trigger(&mut self, trigger: Trigger, tests: Vec<String>, is_aimed: bool) -> Option<()> {
        let is_late = trigger == Trigger::EnemysTurnBegins && self.deed.steps.len() == 1;
        if self.deed.trigger.is_some() || self.thread.has_target && !is_late {
            // A second trigger is a second trait, but one within an action is not understood.
            (self.section == Section::Traits).then_some(())?;
            self.others.push(std::mem::replace(&mut self.deed, Deed::new(self.name)));
            (self.thread, self.sentence) = Default::default();
        }
        self.deed.trigger = Some((trigger, [std::mem::take(&mut self.sentence.tests), tests].concat()));
        self.deed.targets = 1;
        self.thread.subject = if is_aimed { Side::Target } else { Side::Me };
        (self.thread.has_target, self.thread.has_area, self.thread.is_dangling) = (is_aimed, is_aimed, true);
        Some(())
    }

    fn is_unbegun(&self) -> bool {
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

    /// A clause that says what comes of it.
    fn affect(&mut self, clause: &Clause, tests: Vec<String>) -> Option<()> {
        let (found, is_mine) = (&clause.found, self.thread.subject == Side::Me);
        let is_blow = matches!(self.deed.head().aim, Aim::Attack(_)) && self.thread.base == 0;
        match clause.meaning {
            Meaning::Aside => {}
            Meaning::Harm if is_mine => return None,
            Meaning::Harm | Meaning::Extra
                if is_blow && !(tests.is_empty() && self.sentence.tests.is_empty()) =>
            {
                self.extra(found.harm()?, tests);
            }
            Meaning::Extra if self.deed.rides.is_some() && !self.deed.needs_two_hits && is_blow => {
                self.extra(found.harm()?, tests)
            }
            Meaning::Extra if !self.thread.has_target && self.section == Section::Traits => {
                // With no word of a hit, nothing says when it is dealt.
                (!tests.is_empty() || !self.sentence.tests.is_empty()).then_some(())?;
                self.extra(found.harm()?, tests);
            }
            Meaning::Harm | Meaning::Extra => {
                let place = self.step(tests)?;
                self.deed.steps[place].harms.push(found.harm()?);
            }
            Meaning::OrHarm => self.alternative(found.harm()?, tests)?,
            Meaning::Half => {
                let step = &mut self.deed.steps[self.thread.base];
                step.is_halved = matches!(step.aim, Aim::Save(_)) && !step.harms.is_empty();
                step.is_halved.then_some(())?;
            }
            Meaning::Withers => self.wither(found.kind(), tests)?,
            Meaning::Drains | Meaning::Subdues => {
                let blow = self.deed.steps.iter_mut().rfind(|step| !step.harms.is_empty())?;
                *if clause.meaning == Meaning::Drains { &mut blow.drains } else { &mut blow.subdues } = true;
            }
            Meaning::Slays if !is_mine => {
                let place = self.step(tests)?;
                self.deed.steps[place].slays = true;
            }
            Meaning::Heals | Meaning::Temporary if is_mine != self.deed.is_for_ally => {
                let place = self.own_step(tests)?;
                let step = &mut self.deed.steps[place];
                *if clause.meaning == Meaning::Heals { &mut step.heal } else { &mut step.temporary } =
                    found.roll();
            }
            Meaning::Seizes if is_blow => self.notes.may_seize = true,
            Meaning::Inured { after_failure } => self.inure(after_failure)?,
            Meaning::Keen if is_blow => {
                self.traits.push(self.of_blow(tests).with_advantage(Rolls::Attacks));
                return Some(());
            }
            Meaning::Has(feature) => self.feature(feature, found, tests)?,
            _ => self.afflict(clause, tests)?,
        }
        Some(())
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

    fn extra(&mut self, harm: Harm, tests: Vec<String>) {
        self.traits.push(self.of_blow(tests).with_extra(harm));
    }

    /// The lesser roll is the blow, and what the greater adds to it is extra damage.
    fn alternative(&mut self, other: Harm, mut tests: Vec<String>) -> Option<()> {
        let first = *self
            .deed
            .head()
            .harms
            .first()
            .filter(|first| self.deed.is_attack() && first.kind == other.kind)?;
        let (usual, rare) = (roll_of(&first)?, roll_of(&other)?);
        let [test] = &mut tests[..] else { return None };
        let more = difference(usual, rare).or_else(|| {
            let less = difference(rare, usual)?;
            (*test, self.deed.steps[0].harms[0]) = (format!("not {test}"), other);
            Some(less)
        })?;
        self.extra(more.into(), tests);
        Some(())
    }

    /// Where only one type of a blow withers, that part is dealt apart.
    fn wither(&mut self, kind: Option<DamageType>, tests: Vec<String>) -> Option<()> {
        let mut place = self.step(tests)?;
        let harms = &mut self.deed.steps[place].harms;
        if let Some(at) =
            harms.iter().position(|harm| kind.is_some() && harm.kind == kind).filter(|_| harms.len() > 1)
        {
            let part = harms.remove(at);
            place = self.deed.add(Link::Hit(place), Vec::new());
            self.deed.steps[place].harms.push(part);
        }
        self.deed.steps[place].withers = true;
        Some(())
    }

    fn inure(&mut self, after_failure: bool) -> Option<()> {
        let (base, name) = (self.thread.base, format!("used to {}", self.name.replace(" or ", " ")));
        matches!(self.deed.steps[base].aim, Aim::Save(_)).then_some(())?;
        self.deed.steps[base].when.push(format!("not target {name}"));
        for link in [Link::Miss(base)].into_iter().chain(after_failure.then_some(Link::Hit(base))) {
            let inflicts = Some(Affliction::marker(&name, Until::BattleEnds));
            self.deed.steps.push(Step { link, inflicts, ..Step::default() });
        }
        Some(())
    }
}

/// What makes one roll into a greater one of the same dice.
fn difference(lesser: Roll, greater: Roll) -> Option<Roll> {
    let parts = |roll: Roll| {
        let text = roll.to_string();
        let (count, rest) = text.split_once('d')?;
        let (sides, bonus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        let bonus = if bonus.is_empty() { 0 } else { bonus.parse().ok()? };
        Some::<(u32, u32, i32)>((count.parse().ok()?, sides.parse().ok()?, bonus))
    };
    let ((count, sides, bonus), (more, same, larger)) = (parts(lesser)?, parts(greater)?);
    Roll::dice(more.checked_sub(count)?, sides, larger - bonus)
        .ok()
        .filter(|_| sides == same && larger >= bonus)
}
