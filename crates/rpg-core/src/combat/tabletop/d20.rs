//! Rolls to hit and saving throws. Each is one weighted pick among its results, so that a solver has few to weigh.

use super::referee::{Moment, Referee};
use crate::combat::note::Note;
use crate::combat::rulebook::seat::{Hook, Rule, bit};
use crate::combat::rulebook::words::{self, Words};
use crate::monster::{Rolls, Save, Until};

/// What all the rules that hold make of one d20.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    has_advantage: bool,
    has_disadvantage: bool,
}

/// A roll to hit, before anything has come of it.
#[derive(Clone, Copy)]
pub(super) struct AttackRoll<'a> {
    pub hits: bool,
    /// Any of advantage, disadvantage and critical.
    pub words: Words,
    /// What would turn it from a hit into this miss.
    turned_by: Option<&'a Rule>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Throw {
    FailedBadly,
    Failed,
    Passed,
}

impl Edge {
    #[inline]
    pub(super) fn add(&mut self, rule: &Rule, rolls: Rolls) {
        self.has_advantage |= rule.advantage & bit(rolls) != 0;
        self.has_disadvantage |= rule.disadvantage & bit(rolls) != 0;
    }

    pub(super) fn words(self) -> Words {
        match (self.has_advantage, self.has_disadvantage) {
            (true, false) => words::ADVANTAGE,
            (false, true) => words::DISADVANTAGE,
            _ => 0,
        }
    }

    /// The ways in which the face is below some number. Below 21 is all of them.
    #[inline]
    fn below(self, number: i64) -> u32 {
        let faces = (number - 1).clamp(0, 20) as u32;
        match (self.has_advantage, self.has_disadvantage) {
            (true, false) => faces * faces,
            (false, true) => faces * (40 - faces),
            _ => faces,
        }
    }
}

impl<'a> Referee<'a, '_> {
    /// How many of some rising numbers a d20 reaches.
    #[inline]
    pub(super) fn d20<const N: usize>(&mut self, edge: Edge, numbers: [i64; N]) -> usize {
        let (mut weights, mut below) = ([0; 4], 0);
        for (weight, number) in weights.iter_mut().zip(numbers.into_iter().chain([21])) {
            *weight = edge.below(number) - core::mem::replace(&mut below, edge.below(number));
        }
        self.dice.weighted(&weights[..=N]).unwrap_or(0)
    }

    #[inline]
    fn added_die(&mut self, rule: &Rule) -> i64 {
        let [bonus, penalty] = [&rule.written.bonus_die, &rule.written.penalty_die]
            .map(|die| die.as_ref().map_or(0, |&die| self.dice.roll(die)));
        i64::from(bonus) - i64::from(penalty)
    }

    pub(super) fn roll_to_hit(&mut self, by: usize, at: usize, bonus: i32, words: Words) -> AttackRoll<'a> {
        let mut needed = i64::from(self.sides.stats(at).armor()) - i64::from(bonus);
        let (mut edge, mut critical_on, mut criticals, mut guard) =
            (Edge::default(), 20, false, None::<&Rule>);
        let mut place = 0;
        while let Some(rule) =
            self.scene().next_rule(by, Hook::Attacks, Moment { words, other: at }, &mut place)
        {
            edge.add(rule, Rolls::Attacks);
            needed -= i64::from(rule.written.to_hit) + self.added_die(rule);
            critical_on = critical_on.min(rule.written.critical_on.map_or(20, i64::from));
            criticals |= rule.criticals & bit(Rolls::Attacks) != 0;
        }
        for rule in self.scene().rules(at, Hook::Attacked, Moment { words, other: by }) {
            edge.add(rule, Rolls::Attackers);
            criticals |= rule.criticals & bit(Rolls::Attackers) != 0;
            match &rule.price {
                None => needed += i64::from(rule.written.armor),
                Some(price)
                    if rule.written.armor > guard.map_or(0, |best| best.written.armor)
                        && self.scene().can_pay(at, price) =>
                {
                    guard = Some(rule);
                }
                Some(_) => {}
            }
        }
        let [hit, past_guard] = [0, guard.map_or(0, |guard| guard.written.armor)]
            .map(|more| (needed + i64::from(more)).clamp(2, critical_on));
        let reached = self.d20(edge, [hit, past_guard, if criticals { past_guard } else { critical_on }]);
        let words = edge.words() | if reached == 3 { words::CRITICAL } else { 0 };
        AttackRoll { hits: reached >= 2, words, turned_by: guard.filter(|_| reached == 1) }
    }

    /// Tells of a roll that counts, and pays for any guard.
    #[inline]
    pub(super) fn settle(&mut self, by: usize, at: usize, roll: AttackRoll<'a>) {
        match roll.words & (words::ADVANTAGE | words::DISADVANTAGE) {
            0 => {}
            edge => {
                self.note(by, || if edge == words::ADVANTAGE { Note::Advantage } else { Note::Disadvantage })
            }
        }
        if let Some(guard) = roll.turned_by {
            self.invoke(at, guard, by);
        }
    }

    /// A failure is told from a bad one only if that `matters`.
    pub(super) fn saving_throw(&mut self, at: usize, save: Save, moment: Moment, matters: bool) -> Throw {
        let moment = Moment { words: moment.words | words::SAVE | words::of_ability(save.ability), ..moment };
        let mut needed = i64::from(save.dc) - i64::from(self.seat(at).saves[save.ability as usize]);
        let (mut edge, mut fails, mut has_recourse, mut place) = (Edge::default(), false, false, 0);
        while let Some(rule) = self.scene().next_rule(at, Hook::Saves, moment, &mut place) {
            edge.add(rule, Rolls::Saves);
            needed -= i64::from(rule.written.saves) + self.added_die(rule);
            fails |= rule.written.fails;
            has_recourse |= rule.written.passes || rule.written.rerolls;
        }
        let throw = |referee: &mut Self| match fails {
            true => Throw::FailedBadly,
            false => {
                let least = if matters { needed - 4 } else { needed.min(1) };
                [Throw::FailedBadly, Throw::Failed, Throw::Passed][referee.d20(edge, [least, needed])]
            }
        };
        let (mut result, mut place) = (throw(self), 0);
        while has_recourse
            && result != Throw::Passed
            && let Some(rule) = self.scene().next_rule(at, Hook::Saves, moment, &mut place)
        {
            if (rule.written.passes || (rule.written.rerolls && !fails))
                && self.invoke(at, rule, moment.other)
            {
                result = if rule.written.passes { Throw::Passed } else { throw(self) };
            }
        }
        self.note(at, || Note::Saved { save, passed: result == Throw::Passed });
        self.lift(at, Until::Saves);
        result
    }
}
