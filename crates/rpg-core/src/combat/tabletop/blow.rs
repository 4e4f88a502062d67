//! One move at one target: the roll or the save, the damage, and all that follows.

use super::d20::{AttackRoll, Throw};
use super::damage::Points;
use super::referee::{Moment, Referee};
use crate::combat::effect::{Change, Mark};
use crate::combat::engine::{Decision, Happening};
use crate::combat::note::Note;
use crate::combat::rulebook::seat::{Act, Hook};
use crate::combat::rulebook::words::{self, Words};
use crate::dice::total;
use crate::monster::{Guard, Strike, Trigger, Until};

/// A blow in hand.
pub(super) struct Blow<'a> {
    pub by: usize,
    pub at: usize,
    pub act: &'a Act,
    /// The act's, and what has come of it.
    pub words: Words,
    pub lands: bool,
    /// What it dealt, or else what the move that it follows did.
    pub damage: u32,
    /// The health that it cost.
    pub lost: u32,
}

impl Blow<'_> {
    /// As its user sees it.
    fn given(&self) -> Moment {
        Moment { words: self.words, other: self.at }
    }

    fn taken(&self) -> Moment {
        Moment { words: self.words, other: self.by }
    }

    fn is(&self, word: Words) -> bool {
        self.words & word != 0
    }
}

impl<'a> Referee<'a, '_> {
    /// `shared` is the damage that has been rolled once for an area. `earlier` is the blow that this one follows.
    pub(super) fn blow(
        &mut self,
        by: usize,
        at: usize,
        act: &'a Act,
        shared: &mut Option<Points>,
        earlier: Option<&Blow<'_>>,
    ) {
        let (inherited, damage) =
            earlier.map_or((0, 0), |it| (it.words & (words::SPELL | words::MAGICAL), it.damage));
        // A magic weapon does not make its poison magical, but a spell's consequences are the spell's.
        let inherited = if inherited & words::SPELL != 0 { inherited } else { 0 };
        let mut blow = Blow { by, at, act, words: act.words | inherited, lands: true, damage, lost: 0 };
        if let Some(bonus) = act.to_hit {
            blow.words |= self.first_word(by);
            let roll = self.roll_to_hit(by, at, bonus, blow.words);
            self.attack(&mut blow, roll);
        } else if let Some(save) = act.made.extras.save {
            let matters =
                act.on_hit.iter().flat_map(|next| &next.when).any(|test| test.any_of & words::BADLY != 0);
            let throw = self.saving_throw(at, save, blow.taken(), matters);
            blow.lands = throw != Throw::Passed;
            blow.words |= if throw == Throw::FailedBadly { words::BADLY } else { 0 };
        }
        blow.lands = blow.lands && act.made.hit.is_none_or(|hit| self.dice.chance(hit));
        if !blow.lands && !blow.is(words::SAVE) {
            self.tell(Happening::Missed { by, at, is_halved: act.made.half_on_miss });
        }
        if !act.harms.is_empty() && (blow.lands || act.made.half_on_miss) && self.stands(at) {
            let points = match act.to_hit {
                Some(_) => self.roll_damage(&blow),
                None => *shared.get_or_insert_with(|| self.roll_damage(&blow)),
            };
            self.deal(&mut blow, points);
        }
        self.follow_through(&blow);
    }

    #[inline]
    pub(super) fn first_word(&self, by: usize) -> Words {
        if self.battle.get(self.seat(by).counters.has_attacked) == 0 { words::FIRST } else { 0 }
    }

    #[inline]
    pub(super) fn attack(&mut self, blow: &mut Blow<'a>, roll: AttackRoll<'a>) {
        self.settle(blow.by, blow.at, roll);
        (blow.lands, blow.words) = (roll.hits, blow.words | roll.words);
        self.battle.fill(self.seat(blow.by).counters.has_attacked);
    }

    #[inline]
    fn roll_damage(&mut self, blow: &Blow<'_>) -> Points {
        let (mut points, attack) = (Points::default(), &self.sides.stats(blow.by).attack);
        for harm in &blow.act.harms {
            let roll = harm.damage.roll(attack);
            let amount = if blow.is(words::CRITICAL) && blow.lands {
                roll.twice(self.dice)
            } else {
                total(self.dice, roll)
            };
            points.add(harm.kind, amount.into());
        }
        if let Some(least) = blow.act.unboosted {
            points.add(blow.act.harms[0].kind, i64::from(attack.least()) - i64::from(least));
        }
        points
    }

    /// From the points that were rolled to the health that is lost.
    pub(super) fn deal(&mut self, blow: &mut Blow<'a>, mut points: Points) {
        let (by, at, made) = (blow.by, blow.at, &blow.act.made);
        let is_doubled = blow.lands && made.critical.hits() > 0 && self.dice.chance(made.critical);
        let (undoubled, mut defense) = (points, i64::from(self.sides.stats(at).defense()));
        let multiply = |points: &mut Points, times: u32| points.scale(|amount| amount.saturating_mul(times));
        if is_doubled || made.times != 1 {
            multiply(&mut points, made.times << u8::from(is_doubled));
        }
        match if blow.lands { self.guard(at, points.total()) } else { Guard::Take } {
            Guard::Dodge => {
                blow.lands = false;
                self.tell(Happening::Dodged { by, at, is_halved: made.half_on_miss });
                if !made.half_on_miss {
                    return;
                }
                points = if blow.is(words::CRITICAL) { self.roll_damage(blow) } else { undoubled };
                multiply(&mut points, made.times);
            }
            Guard::Block(extra) => defense += i64::from(extra),
            _ => {}
        }
        self.add_extras(blow, &mut points);
        for (change, amount) in self.sides.changes(self.battle, at) {
            match change {
                Change::Multiply => points.scale(|points| points.saturating_mul(amount as u32)),
                Change::Defense => defense += amount,
                _ => {}
            }
        }
        let (mut evades, mut halves, mut place) = (false, false, 0);
        while let Some(rule) = self.scene().next_rule(at, Hook::Takes, blow.taken(), &mut place) {
            defense += i64::from(rule.written.defense);
            evades |= rule.written.evades && made.half_on_miss && blow.is(words::SAVE);
            halves = halves
                || (rule.written.halves && blow.is(words::ATTACK) && blow.lands && self.invoke(at, rule, by));
        }
        if (evades && !blow.lands) || !self.stands(at) {
            return;
        } else if evades || !blow.lands {
            points.scale(|amount| amount / 2);
        }
        let is_resisted = place > 0 && self.resist(at, &mut points, blow.taken());
        // A blow of no type deals at least 1, as in any battle.
        let amount = points.total() >> u8::from(halves);
        blow.damage = match amount > 0 || (points.has_untyped() && !is_resisted) {
            true => crate::combat::engine::damage(amount.into(), defense),
            false => 0,
        };
        let is_critical = blow.lands && (is_doubled || blow.is(words::CRITICAL));
        if blow.damage > 0 || blow.is(words::ATTACK) {
            self.tell(Happening::Hit { by, at, damage: blow.damage, is_critical });
        }
        let words = blow.words & !words::TYPES | points.words();
        blow.lost = self.hurt(at, blow.damage, Moment { words, other: by });
    }

    /// A dodge, or the answer of a monster's code.
    #[inline]
    fn guard(&mut self, at: usize, points: u32) -> Guard {
        let fighter = self.sides.combatant(at);
        if fighter.is_unguarded || (fighter.foe.is_none() && self.sides.stats(at).dodge.hits() == 0) {
            return Guard::Take;
        }
        let mut decision = Decision::plain(Strike::hit(points), at);
        self.sides.guard(self.battle, &mut decision, &mut self.dice);
        decision.memory.into_iter().for_each(|memory| self.battle.set(fighter.memory.counter, memory));
        decision.guard
    }

    #[inline]
    fn add_extras(&mut self, blow: &Blow<'_>, points: &mut Points) {
        let (first_kind, mut place) = (blow.act.harms.first().and_then(|harm| harm.kind), 0);
        while let Some(rule) = self.scene().next_rule(blow.by, Hook::Deals, blow.given(), &mut place) {
            if rule.written.attack != 0 {
                points.add(first_kind, rule.written.attack.into());
            }
            if let Some(extra) = rule.written.extra.as_ref().filter(|_| blow.is(words::ATTACK) && blow.lands)
                && self.invoke(blow.by, rule, blow.at)
            {
                let roll = extra.damage.roll(&self.sides.stats(blow.by).attack);
                let is_for_criticals =
                    || rule.when.iter().any(|test| test.any_of == words::CRITICAL && !test.is_negated);
                let amount = if blow.is(words::CRITICAL) && !is_for_criticals() {
                    roll.twice(self.dice)
                } else {
                    total(self.dice, roll)
                };
                points.add(extra.kind.or(first_kind), amount.into());
            }
        }
    }

    /// All that comes after the damage.
    pub(super) fn follow_through(&mut self, blow: &Blow<'a>) {
        let (&Blow { by, at, act, lands, .. }, made) = (blow, &blow.act.made);
        if blow.is(words::ATTACK) {
            self.lift(by, Until::Attacks);
            self.lift(at, Until::Attacked);
        }
        if made.drain && self.stands(by) {
            self.heal(by, by, blow.lost);
        }
        if lands && made.extras.withers && self.stands(at) {
            self.wither(at, blow.damage, blow.taken());
        }
        if lands && made.extras.slays && self.stands(at) {
            self.fall(at, false, blow.taken());
        }
        if made.extras.subdues && blow.damage > 0 && self.scene().is_dying(at) {
            let counters = &self.seat(at).counters;
            [counters.passed, counters.subdued].into_iter().for_each(|counter| self.battle.fill(counter));
            self.note(at, || Note::Subdued);
        }
        if lands && (made.poison > 0 || made.stun.hits() > 0) {
            let stuns = self.dice.chance(made.stun);
            self.ail(at, made.poison, stuns);
        }
        if let Some((nature, condition)) = act.inflicts.zip(made.inflicts.as_ref()).filter(|_| lands) {
            self.give(by, at, nature, condition);
        }
        for next in if lands { &act.on_hit } else { &act.on_miss } {
            self.follow(next, blow);
        }
        if lands && blow.is(words::ATTACK) {
            self.fire(by, Trigger::Hits, blow.given());
            self.fire(at, Trigger::IsHit, blow.taken());
        }
    }

    /// The poison and the stun of any battle.
    pub(super) fn ail(&mut self, at: usize, poison: u32, stuns: bool) {
        let stun = stuns && self.battle.cursor().stage.may_stun();
        for (mark, level) in [(Mark::Poison, poison), (Mark::Stun, stun.into())] {
            if self.stands(at) && level > self.sides.level(self.battle, at, &mark) {
                self.sides.set_level(self.battle, at, &mark, level);
                self.tell(Happening::Marked { at, mark: &mark, level });
                self.check_stopped(at);
            }
        }
    }

    pub(super) fn follow(&mut self, next: &'a Act, earlier: &Blow<'_>) {
        let (by, scene) = (earlier.by, self.scene());
        let at = if next.made.extras.on_self { by } else { earlier.at };
        let is_in_reach = scene.stands(at)
            && (at == by && (next.made.extras.on_self || earlier.act.made.extras.on_self)
                || self.sides.enemies(by).contains(&at));
        if (next.aims && !is_in_reach)
            || !scene.passes(&next.when, by, earlier.given())
            || !scene.can_pay(by, &next.price)
        {
            return;
        }
        self.pay(by, &next.price);
        self.announce(by, next);
        for _ in 0..next.steps {
            if next.aims && self.stands(at) {
                self.blow(by, at, next, &mut None, Some(earlier));
            }
        }
        self.help(by, at, next);
    }
}
