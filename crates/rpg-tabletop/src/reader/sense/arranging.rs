//! The clauses of a multiattack, and of any action that makes others.

use super::deed::{Aim, Deed, Link};
use super::draft::Draft;
use super::routine::{MOST_PARTS, Piece, Routine, Swap};
use crate::reader::grammar::{Clause, Part};

impl Draft<'_> {
    pub fn arrange(&mut self, part: Part, clause: &Clause) -> Option<()> {
        let (found, mut pieces) = (&clause.found, Vec::new());
        for name in found.names() {
            let Some(action) = self.context.action(name) else {
                let is_vague =
                    name.iter().any(|stem| ["each", "any", "spell", "natural", "more"].contains(&&**stem));
                let is_attack = (part == Part::Listed || clause.speaks_of_attacks) && !is_vague;
                self.notes.unknown = self.notes.unknown.take().or(is_attack.then(|| name.join(" ")));
                return None;
            };
            pieces.push(Piece::Action(action.into()));
        }
        pieces.extend(found.spells().into_iter().map(|(name, level)| Piece::Spell(name, level)));
        if matches!(part, Part::Against | Part::IfItHits) {
            self.follow_routine();
            self.deed.steps[0].when.extend(found.tests());
            return matches!(self.deed.head().aim, Aim::Like(_) | Aim::Attack(_)).then_some(());
        }
        let count = found.leading_count().unwrap_or(1);
        if part == Part::Named && (self.thread.has_target || self.deed.trigger.is_some()) {
            return self.strike(&pieces, count, clause);
        }
        let is_plain =
            self.sentence.tests.is_empty() && clause.provided.is_empty() && !self.thread.has_target;
        (is_plain && self.is_active() && (1..=MOST_PARTS).contains(&count)).then_some(())?;
        self.thread.is_dangling = false;
        let routine = &mut self.deed.routine;
        match part {
            Part::Named | Part::Any => routine.push(count, pieces, found.tests()),
            Part::Attacks => routine.push(2, pieces, Vec::new()),
            Part::Listed => routine.spell_out(count, pieces)?,
            Part::Twice => routine.double()?,
            Part::Different => routine.is_varied = true,
            Part::Or => routine.fork(),
            Part::AtMostOne | Part::Replaces { is_named: false } => {
                routine.swaps.push(Swap { count, out: Vec::new(), choices: pieces });
            }
            Part::Replaces { is_named: true } | Part::InPlaceOf => {
                let rest = pieces.split_off(pieces.len().min(1));
                let (out, choices) = if part == Part::InPlaceOf { (rest, pieces) } else { (pieces, rest) };
                routine.swaps.push(Swap { count: found.count().unwrap_or(1), out, choices });
            }
            Part::Rolled => {
                let twice_average = found
                    .roll()
                    .map(|roll| roll.least() + roll.most())
                    .filter(|sum| (2..=MOST_PARTS).contains(sum))?;
                let [Piece::Action(name)] = &pieces[..] else { return None };
                let half = Piece::Perhaps(name.clone());
                routine.push(twice_average / 2, pieces, Vec::new());
                routine.push(twice_average % 2, vec![half], Vec::new());
            }
            Part::Heads => routine.push(self.context.heads?, pieces, Vec::new()),
            Part::IfBothHit => {
                let mut rider = Deed::new(self.name);
                (rider.rides, rider.needs_two_hits) = (Some(routine.only(2)?.into()), true);
                rider.steps[0].aim = Aim::Attack(0);
                self.others.push(std::mem::replace(&mut self.deed, rider));
                (self.thread.has_target, self.thread.is_dangling, self.sentence.tests) =
                    (true, true, found.tests());
            }
            Part::Against | Part::IfItHits => return None,
        }
        Some(())
    }

    /// An attack that a hit or a trigger sets off.
    fn strike(&mut self, pieces: &[Piece], count: u32, clause: &Clause) -> Option<()> {
        let ([Piece::Action(name)], 1) = (pieces, count) else { return None };
        let tests = [self.sentence.tests.clone(), clause.provided.clone()].concat();
        let place = if self.thread.has_target && self.deed.trigger.is_none() {
            self.deed.add(Link::Hit(0), tests)
        } else {
            0
        };
        (place > 0 || self.deed.head().aim == Aim::Sure).then_some(())?;
        self.deed.steps[place].aim = Aim::Like(name.clone());
        self.thread.is_dangling = false;
        Some(())
    }

    /// Makes "it makes one bite attack" into that attack, so that more can follow from it.
    pub fn follow_routine(&mut self) {
        if let Some(name) = self.deed.routine.only(1) {
            self.deed.steps[0].aim = Aim::Like(name.into());
            (self.deed.routine, self.thread.has_target) = (Routine::default(), true);
        }
    }
}
