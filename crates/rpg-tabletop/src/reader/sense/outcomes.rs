//! The clauses that say what comes of a deed at once.

use rpg_core::dice::Roll;
use rpg_core::monster::{DamageType, Harm, Rolls, Until};

use super::deed::{Affliction, Aim, Link, Step, roll_of};
use super::draft::Draft;
use crate::reader::grammar::{Clause, Meaning, Side};
use crate::reader::text::layout::Section;

impl Draft<'_> {
    /// A clause that says what comes of it.
    pub fn affect(&mut self, clause: &Clause, tests: Vec<String>) -> Option<()> {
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
