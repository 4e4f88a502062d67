//! Carrying out a step that has been decided. Nothing here rolls.

use super::decide::Decision;
use super::happening::{Happening, Narrator};
use super::underway::Underway;
use crate::combat::action::Action;
use crate::combat::battle::{Battle, Cursor, Phase, Stage};
use crate::combat::effect::{Change, Mark};
use crate::combat::sides::Sides;
use crate::monster::{Guard, Move, Patient, Strike};

/// What a blow came to.
#[derive(Clone, Copy)]
pub(crate) struct Blow {
    /// As rolled, not cut to the health left; 0 for a miss, a dodge or no blow.
    pub damage: u32,
    has_felled: bool,
    /// Whether it landed on a target who still stands.
    afflicts: bool,
}

impl<'a> Sides<'a> {
    /// `action` is that of a member who has just chosen. Returns whether the turn is over with the battle going on.
    #[inline]
    pub(crate) fn resolve(
        self,
        battle: &mut Battle,
        action: Option<Action>,
        decision: &Decision,
        narrator: &mut impl Narrator,
    ) -> bool {
        let (cursor, strike, target) = (battle.cursor(), &decision.strike, usize::from(decision.target));
        let actor = usize::from(cursor.actor);
        let begun = |place: usize| Underway { place, target, ..Underway::default() };
        let underway = match (action, cursor.phase) {
            (Some(Action::Use(place)), _) => Some(begun(place)),
            (Some(_), _) => None,
            (None, Phase::Underway) => Some(self.underway(battle)),
            (None, Phase::Effect(place)) => return self.begin_turn_with(battle, place, decision, narrator),
            (None, _) => strike.using.map(|place| begun(place.get())),
        };
        if let Some(action) = action.filter(|&action| action != Action::Attack) {
            self.pay(battle, action, target, narrator);
        }
        if let Some(underway) = underway {
            self.begin_part(battle, action, underway, narrator);
        }

        let blow = self.land(battle, action, decision, narrator);
        if !self.goes_on(battle, blow, target) {
            return false;
        }
        let next =
            underway.and_then(|underway| self.end_part(battle, (action, decision), blow, underway, narrator));
        if next.is_none()
            && narrator.listens()
            && let memory = self.memory(battle, actor)
            && let Some(name) = self.foe(actor).and_then(|foe| foe.announcement(memory))
        {
            narrator.tell(Happening::Announced { by: actor, name: &name });
        }
        if strike.stuns && blow.afflicts && cursor.stage.may_stun() {
            self.give(battle, target, &Mark::Stun, 1, narrator);
        }
        next.is_none()
    }

    /// Finishes the battle if a blow has ended it.
    #[inline(always)]
    pub(super) fn goes_on(self, battle: &mut Battle, blow: Blow, target: usize) -> bool {
        let is_over = blow.has_felled && self.is_beaten(battle, target);
        if is_over {
            self.finish(battle);
        }
        !is_over
    }

    pub(in crate::combat) fn pay(
        self,
        battle: &mut Battle,
        action: Action,
        target: usize,
        narrator: &mut impl Narrator,
    ) {
        let uses = action.place().and_then(|place| *self.combatant(battle.actor()).uses.get(place)?);
        if let Some(uses) = uses {
            battle.set(uses.counter, battle.get(uses.counter) - 1);
        }
        if action == Action::Flee {
            narrator.tell(Happening::Fleeing { from: target });
            battle.set_cursor(Cursor { stage: Stage::Parting, ..battle.cursor() });
        }
    }

    /// Tells a move that a member has chosen, and any part of a combo that has words of its own, and takes up its stance.
    fn begin_part(
        self,
        battle: &mut Battle,
        action: Option<Action>,
        underway: Underway,
        narrator: &mut impl Narrator,
    ) {
        let by = battle.actor();
        let (whole, part) = (&self.moves(by)[underway.place], self.part(by, underway));
        let used =
            |used: &'a Move| Happening::Used { by, name: &used.name, text: &used.text, block: used.block };
        narrator.tell_if(action.is_some(), used(whole));
        let has_words = part.block > 0 || !part.text.is_empty();
        narrator.tell_if(whole.combo.is_some() && underway.blows == 0 && has_words, used(part));
        if part.has_stance() {
            part.stance().iter().for_each(|dose| self.set_level(battle, by, &dose.mark, dose.level));
        }
    }

    /// Leaves the conditions of a part that has had its blow, and notes what is left of the move.
    fn end_part(
        self,
        battle: &mut Battle,
        (action, decision): (Option<Action>, &Decision),
        blow: Blow,
        underway: Underway,
        narrator: &mut impl Narrator,
    ) -> Option<Underway> {
        let (strike, target) = (&decision.strike, usize::from(decision.target));
        let part = self.part(battle.actor(), underway);
        if let Some(condition) = part.inflicts.as_ref().filter(|_| strike.inflicts && blow.afflicts) {
            self.give_condition(battle, target, condition, narrator);
        }
        if let Some(condition) = part.gains.as_ref().filter(|_| strike.gains) {
            self.give_condition(battle, self.patient(battle, action, decision), condition, narrator);
        }
        if !self.moves(battle.actor())[underway.place].is_compound() {
            return None;
        }
        let next = self.after_blow(battle, target, Underway { shared: strike.shared, ..underway });
        self.set_underway(battle, next);
        next
    }

    /// The damage, healing and poison of one blow.
    #[inline(always)]
    pub(crate) fn land(
        self,
        battle: &mut Battle,
        action: Option<Action>,
        decision: &Decision,
        narrator: &mut impl Narrator,
    ) -> Blow {
        let (Decision { strike, guard, .. }, by, at) =
            (decision, battle.actor(), usize::from(decision.target));
        if let Some(memory) = decision.memory {
            battle.set(self.combatant(if by < self.members() { at } else { by }).memory.counter, memory);
        }
        let is_dodged = *guard == Guard::Dodge;
        let is_stopped = strike.misses || is_dodged;
        let (health, damage) = (self.health(battle, at), self.dealt(battle, at, strike, *guard));
        let lost = damage.min(health);
        narrator.tell_if(strike.misses, Happening::Missed { by, at, is_halved: damage > 0 });
        narrator.tell_if(is_dodged, Happening::Dodged { by, at, is_halved: damage > 0 });
        if damage > 0 {
            narrator.tell(Happening::Hit { by, at, damage, is_critical: strike.critical && !is_stopped });
            self.set_health(battle, at, health - lost);
        }

        let healing = strike.healing.saturating_add(if strike.drains { lost } else { 0 });
        let only_heals =
            strike.points.is_none() && action.is_some_and(|action| action.only_heals(self.moves(by)));
        // An arena's monster strikes as it dies, and that must not bring it back.
        if (healing > 0 || only_heals) && self.stands(battle, by) {
            self.mend(battle, action, self.patient(battle, action, decision), healing, narrator);
        }

        let has_felled = damage > 0 && lost == health;
        let afflicts = !is_stopped && !has_felled;
        if has_felled {
            self.fall(battle, by, at, narrator);
        } else if strike.poison > 0 && afflicts && strike.poison > self.level(battle, at, &Mark::Poison) {
            self.give(battle, at, &Mark::Poison, strike.poison, narrator);
        }
        Blow { damage, has_felled, afflicts }
    }

    /// What a strike of the actor's deals to a target, with the effects on both.
    #[inline(always)]
    fn dealt(self, battle: &Battle, at: usize, strike: &Strike, guard: Guard) -> u32 {
        let is_stopped = strike.misses || guard == Guard::Dodge;
        let Some(points) = (if is_stopped { strike.glancing.map(u64::from) } else { strike.points }) else {
            return 0;
        };
        let mut points = points.saturating_add_signed(self.total(battle, battle.actor(), Change::Attack));
        let mut defense = i64::from(self.stats(at).defense())
            + if let Guard::Block(extra) = guard { extra.into() } else { 0 };
        for (change, amount) in self.changes(battle, at) {
            match change {
                Change::Multiply => points = points.saturating_mul(amount as u64),
                Change::Defense => defense += amount,
                _ => {}
            }
        }
        damage(points >> u32::from(is_stopped), defense)
    }

    /// Who gets the good of the actor's move.
    fn patient(self, battle: &Battle, action: Option<Action>, decision: &Decision) -> usize {
        let (by, patient) = (battle.actor(), decision.strike.patient);
        if self.allies(by).len() == 1 || patient == Patient::User {
            return by;
        }
        let patients =
            self.allies(by).filter(|&at| self.stands(battle, at) || patient == Patient::StandingOrFallen);
        let worst = || patients.rev().max_by_key(|&at| self.stats(at).health() - self.health(battle, at));
        if action.is_some() { decision.target.into() } else { worst().unwrap_or(by) }
    }

    fn mend(
        self,
        battle: &mut Battle,
        action: Option<Action>,
        at: usize,
        healing: u32,
        narrator: &mut impl Narrator,
    ) {
        let (by, is_raised) = (battle.actor(), !self.stands(battle, at) && healing > 0);
        let health = self.heal(battle, at, healing);
        match action {
            _ if is_raised => {
                self.set_level(battle, at, &Mark::Raised, 1);
                narrator.tell(Happening::Raised { by, at, health });
            }
            Some(Action::Heal) => narrator.tell(Happening::Bandaged { by, health }),
            _ => {
                let is_told = health > 0 || action.is_some_and(|action| action.only_heals(self.moves(by)));
                narrator.tell_if(is_told, Happening::Healed { by, at, health });
            }
        }
    }
}

/// What a blow that lands deals.
#[inline]
pub(crate) fn damage(points: u64, defense: i64) -> u32 {
    points.saturating_add_signed(-defense.min(u32::MAX.into())).clamp(1, u32::MAX.into()) as u32
}
