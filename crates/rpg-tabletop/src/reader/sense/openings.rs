//! The clauses that begin a deed: when it is done, at whom, and by what roll.

use rpg_core::monster::Trigger;

use super::deed::{Aim, Deed, Link};
use super::draft::Draft;
use crate::reader::grammar::{Clause, Meaning, Side};
use crate::reader::text::layout::Section;

impl Draft<'_> {
    /// A clause that says when a deed is done, at whom, or by what roll.
    pub fn begin(&mut self, clause: &Clause) -> Option<()> {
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
                return (self.thread.has_target || self.thread.has_area).then_some(());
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
                self.deed.steps[0].tags.extend(found.tests());
                (self.thread.has_area, self.thread.is_dangling) = (true, true);
                return Some(());
            }
            Meaning::Ally => {
                self.deed.is_for_ally = true;
                self.deed.steps[0].when.extend(tests);
            }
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
    pub fn trigger(&mut self, trigger: Trigger, tests: Vec<String>, is_aimed: bool) -> Option<()> {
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
}
