//! Conditions taking hold and ending, and traits that make a move.

use super::referee::{Moment, Referee};
use crate::combat::battle::Battle;
use crate::combat::engine::Happening;
use crate::combat::note::Note;
use crate::combat::rulebook::seat::{Endings, Hook, Rule};
use crate::combat::rulebook::words::Words;
use crate::combat::sides::Sides;
use crate::monster::{Condition, Trigger, Until};

/// The move of a trait that another trait's move set off sets off no more.
const DEEPEST: u8 = 2;

impl Sides<'_> {
    pub(crate) fn is_concentrating(self, battle: &Battle, at: usize) -> bool {
        let mut given = self.roster.table.iter().flat_map(|table| &table.seats[at].given);
        given.any(|it| it.endings.has(Until::Concentration) && battle.get(it.sources) & it.bit != 0)
    }
}

impl<'a> Referee<'a, '_> {
    /// `nature` is the condition's place among the battle's.
    pub(super) fn give(&mut self, source: usize, at: usize, nature: usize, condition: &Condition) {
        let Some(place) = self.seat(at).status_of[nature].map(usize::from).filter(|_| self.stands(at)) else {
            return;
        };
        let status = &self.seat(at).statuses[place];
        if self.scene().is_immune(at, status.words, source) {
            return self.note(at, || Note::Immune { to: condition.nature.name.clone() });
        }
        let is_cut_off = (status.endings.meets(Endings::SOURCE_FALLS) && !self.stands(source))
            || (status.endings.meets(Endings::SOURCE_STOPS) && !self.scene().can_act(source));
        if is_cut_off || !self.dice.chance(condition.chance) {
            return;
        }
        if let Some(given) = self.seat(source).given.iter().find(|it| it.bearer == at && it.status == place) {
            self.battle.set(given.sources, self.battle.get(given.sources) | given.bit);
            self.battle.set(given.dues, self.battle.get(given.dues) & !given.bit);
        }
        let level = condition.level(self.sides.is_in_turn(self.battle, at));
        if level > self.battle.get(status.counter) {
            self.battle.set(status.counter, level);
            self.tell(Happening::Marked { at, mark: &status.mark, level: condition.turns });
            self.check_stopped(at);
        }
    }

    pub(super) fn check_stopped(&mut self, at: usize) {
        if !self.seat(at).given.is_empty() && !self.scene().can_act(at) {
            self.withdraw(at, Endings::SOURCE_STOPS);
        }
    }

    /// Ends one of a fighter's statuses, if it is set.
    #[inline]
    pub(super) fn end(&mut self, at: usize, place: usize) {
        let status = &self.seat(at).statuses[place];
        if self.battle.get(status.counter) != 0 {
            self.battle.unset(status.counter);
            status.sources.iter().chain(&status.dues).for_each(|&counter| self.battle.unset(counter));
            self.tell(Happening::Unmarked { at, mark: &status.mark });
        }
    }

    /// Ends a fighter's conditions that last until something.
    #[inline]
    pub(super) fn lift(&mut self, at: usize, until: Until) {
        let seat = self.seat(at);
        if seat.endings.has(until) {
            (0..seat.statuses.len())
                .filter(|&place| seat.statuses[place].endings.has(until))
                .for_each(|place| self.end(at, place));
        }
    }

    pub(super) fn cure(&mut self, at: usize, words: Words) {
        let statuses = &self.seat(at).statuses;
        (0..statuses.len())
            .filter(|&place| statuses[place].words & words != 0)
            .for_each(|place| self.end(at, place));
    }

    /// A fighter stops being a source of the conditions with some endings. Those with no other source end.
    pub(super) fn withdraw(&mut self, source: usize, endings: Endings) {
        for given in self.seat(source).given.iter().filter(|given| given.endings.meets(endings)) {
            let is_early = endings == Endings::only(Until::SourcesNextTurnEnds)
                && self.battle.get(given.dues) & given.bit == 0;
            if self.battle.get(given.sources) & given.bit != 0 && !is_early {
                [given.sources, given.dues]
                    .into_iter()
                    .for_each(|each| self.battle.set(each, self.battle.get(each) & !given.bit));
                if self.seat(given.bearer).statuses[given.status]
                    .sources
                    .iter()
                    .all(|&each| self.battle.get(each) == 0)
                {
                    self.end(given.bearer, given.status);
                }
            }
        }
    }

    pub(super) fn is_concentrating(&self, at: usize) -> bool {
        self.sides.is_concentrating(self.battle, at)
    }

    /// Pays for a rule that is about to change something, if it can, and makes any move that it has.
    pub(super) fn invoke(&mut self, at: usize, rule: &'a Rule, other: usize) -> bool {
        let does = rule.does.as_deref().filter(|_| self.depth < DEEPEST);
        if let Some(price) = &rule.price {
            if !self.scene().can_pay(at, price) {
                return false;
            }
            self.pay(at, price);
        }
        if (rule.price.is_some() || does.is_some_and(|act| act.aims))
            && !rule.written.name.is_empty()
            && rule.status.is_none()
        {
            self.note(at, || Note::Invoked { name: rule.written.name.clone() });
        }
        if let Some(act) = does.filter(|act| self.scene().can_pay(at, &act.price)) {
            self.depth += 1;
            self.react(at, act, other);
            self.depth -= 1;
        }
        true
    }

    /// Sets off a fighter's traits that wait for something.
    #[inline]
    pub(super) fn fire(&mut self, at: usize, trigger: Trigger, moment: Moment) {
        let hook = if trigger == Trigger::EnemysTurnBegins { Hook::Aura } else { Hook::Triggers };
        if !self.seat(at).hooks[hook as usize].is_empty() && self.depth < DEEPEST {
            self.fire_each(at, hook, trigger, moment);
        }
    }

    fn fire_each(&mut self, at: usize, hook: Hook, trigger: Trigger, moment: Moment) {
        let other = if matches!(trigger, Trigger::Fells | Trigger::Falls) { at } else { moment.other };
        let mut place = 0;
        while let Some(rule) = self.scene().next_rule(at, hook, moment, &mut place) {
            if rule.written.on == Some(trigger)
                && (self.stands(at) || matches!(trigger, Trigger::Falls | Trigger::IsHit))
            {
                self.invoke_on(at, rule, other);
            }
        }
    }

    /// Nothing is paid for a move that has nobody to fall on.
    pub(super) fn invoke_on(&mut self, at: usize, rule: &'a Rule, other: usize) {
        if rule.does.as_deref().is_some_and(|act| self.scene().has_mark(at, act, other)) {
            self.invoke(at, rule, other);
        }
    }
}
