//! All that comes as a turn begins, and as it ends.

use alloc::vec::Vec;

use super::d20::Throw;
use super::damage::Points;
use super::referee::{Moment, Referee};
use crate::combat::battle::{Battle, Phase};
use crate::combat::effect::Mark;
use crate::combat::engine::Happening;
use crate::combat::note::Note;
use crate::combat::rulebook::seat::{Endings, Hook, Rule};
use crate::combat::rulebook::words;
use crate::combat::sides::Sides;
use crate::monster::{Timing, Trigger, Until};

impl Sides<'_> {
    /// Whether a fighter's turn has begun, and its conditions have yet to fade for it.
    pub(super) fn is_in_turn(self, battle: &Battle, at: usize) -> bool {
        battle.actor() == at && matches!(battle.cursor().phase, Phase::Move | Phase::Underway)
    }
}

impl<'a> Referee<'a, '_> {
    pub(super) fn begin_turn(&mut self, by: usize) {
        let seat = self.seat(by);
        if self.scene().is_dying(by) {
            self.death_save(by);
        }
        // What ends now has its last say: a troll that was burnt does not heal.
        let (mut due, mut place) = (Vec::new(), 0);
        while let Some(rule) = self.scene().next_rule(by, Hook::Begins, Moment::alone(by), &mut place) {
            due.push(rule);
        }
        self.lift(by, Until::TurnBegins);
        if !seat.given.is_empty() {
            self.withdraw(by, Endings::only(Until::SourcesTurnBegins));
            for given in seat.given.iter().filter(|given| given.endings.has(Until::SourcesNextTurnEnds)) {
                self.battle.set(
                    given.dues,
                    self.battle.get(given.dues) | self.battle.get(given.sources) & given.bit,
                );
            }
        }
        self.battle.unset(seat.counters.reaction);
        self.refill(by);
        due.into_iter().for_each(|rule| self.tick(by, rule));
        if seat.endings.has(Until::Stands)
            && self.scene().can_act(by)
            && !self.scene().is_forbidden(by, words::STANDING)
        {
            self.lift(by, Until::Stands);
        }
        for &enemy in &self.table.auras {
            if self.stands(by) && self.sides.enemies(by).contains(&enemy) {
                self.fire(enemy, Trigger::EnemysTurnBegins, Moment { words: 0, other: by });
            }
        }
        if self.scene().can_act(by) && self.battle.get(seat.counters.surprised) == 0 {
            return self.set_phase(Phase::Move);
        }
        match self.scene().skipping(by).and_then(|rule| rule.status) {
            _ if !self.stands(by) => {}
            Some(status) => self.tell(Happening::LostTurn { at: by, mark: &seat.statuses[status].mark }),
            None => self.tell(Happening::LostTurn { at: by, mark: &Mark::Stun }),
        }
        self.be_done(by);
    }

    /// What a rule does as its bearer's turn begins.
    fn tick(&mut self, by: usize, rule: &'a Rule) {
        let written = &rule.written;
        if let Some(heal) = written.heal.filter(|_| self.stands(by)) {
            let health = self.dice.roll(heal);
            self.heal(by, by, health);
        }
        if let Some(hurt) = written.hurt.filter(|_| self.stands(by)) {
            let mut points = Points::default();
            points.add(written.hurt_type, self.dice.roll(hurt).into());
            self.resist(by, &mut points, Moment::alone(by));
            let damage = points.total();
            match rule.status.map(|status| &self.seat(by).statuses[status].mark) {
                _ if damage == 0 => {}
                Some(mark) => self.tell(Happening::Hurt { at: by, mark, damage }),
                None => self.note(by, || Note::Suffered { name: written.name.clone(), damage }),
            }
            self.hurt(by, damage, Moment { words: points.words(), other: by });
        }
        if written.on == Some(Trigger::TurnBegins) && self.stands(by) {
            self.invoke_on(by, rule, by);
        }
    }

    pub(super) fn end_turn(&mut self, by: usize) {
        let seat = self.seat(by);
        self.fire(by, Trigger::TurnEnds, Moment::alone(by));
        for (place, status) in seat.statuses.iter().enumerate() {
            match self.battle.get(status.counter) {
                0 => {}
                _ if status.endings.has(Until::TurnEnds) => self.end(by, place),
                1 if status.fades => self.end(by, place),
                level if status.fades => self.battle.set(status.counter, level - 1),
                _ => {}
            }
        }
        self.repeat_saves(by);
        if !seat.given.is_empty() {
            self.withdraw(by, Endings::only(Until::SourcesNextTurnEnds));
        }
        [seat.counters.stun, seat.counters.surprised]
            .into_iter()
            .for_each(|counter| self.battle.unset(counter));
        self.battle.fill(seat.counters.has_moved);
        self.table.each_turn.iter().for_each(|&spent| self.battle.unset(spent));
        let is_provoked = by < self.sides.members() && self.stands(by);
        for &foe in self.table.legends.iter().filter(|_| is_provoked) {
            if self.scene().can_act(foe)
                && let Some((place, at)) = self.by_order(foe, Timing::Legendary)
            {
                self.perform(foe, &self.seat(foe).acts[place], at);
            }
        }
    }

    /// One save ends all the conditions that ask for that same one.
    fn repeat_saves(&mut self, by: usize) {
        let statuses = &self.seat(by).statuses;
        for (place, status) in statuses.iter().enumerate() {
            let Some(save) = status.save.filter(|_| self.battle.get(status.counter) != 0) else { continue };
            let is_alike = |other: usize| statuses[other].save == Some(save);
            let is_first =
                !(0..place).any(|other| is_alike(other) && self.battle.get(statuses[other].counter) != 0);
            if is_first
                && self.saving_throw(by, save, Moment { words: status.words, other: by }, false)
                    == Throw::Passed
            {
                (place..statuses.len())
                    .filter(|&other| is_alike(other))
                    .for_each(|other| self.end(by, other));
            }
        }
    }
}
