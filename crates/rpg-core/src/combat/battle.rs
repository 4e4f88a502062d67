//! A round, as a [`Fight`](super::Fight), a dungeon and the solvers all play it.
//!
//! 1. The hero acts.
//! 2. Unless that stunned it, the monster makes a move. If that stuns the hero it makes a second, which cannot.
//! 3. The monster regenerates, and poison does its work.
//!
//! Each move is one step, and the last takes in the end of the round, which rolls nothing. A step first decides, with
//! the dice, and then resolves what was decided.

use super::engine::{Decision, Matchup, Stance, Vitals, restore};
use super::{Action, Event};
use crate::Status;
use crate::dice::Dice;
use crate::game::Log;
use crate::monster::{Move, Strike, Told};

/// The health that one heal restores.
pub(crate) const HEAL: u32 = 50;

/// The state of a battle. What the hero has to spend is kept by whoever plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Battle {
    pub vitals: Vitals,
    pub poison: Poison,
    pub phase: Phase,
    /// Plain, except between the hero's action and the end of the monster's.
    pub stance: Stance,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Poison {
    pub hero: u32,
    pub monster: u32,
}

/// What comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub(crate) enum Phase {
    Choose,
    Reply,
    SecondReply,
    /// The replies to a hero who flees.
    Parting,
    SecondParting,
    /// Nothing: the hero has got away.
    Fled,
}

impl Action {
    /// Plays one that [only heals](Self::only_heals), which needs no battle.
    #[inline(always)]
    pub(crate) fn heal<E: From<Event>>(
        self,
        moves: &[Move],
        health: &mut u32,
        max_health: u32,
        dice: &mut impl Dice,
        log: &mut Log<E>,
    ) {
        let healing = self.healing(moves, dice);
        self.tell_healing(moves, restore(health, max_health, healing), log);
    }

    #[inline(always)]
    fn healing(self, moves: &[Move], dice: &mut impl Dice) -> u32 {
        if let Self::Use(place) = self { moves[place].heal.map_or(0, |heal| dice.roll(heal)) } else { HEAL }
    }

    #[inline(always)]
    fn tell_healing<E: From<Event>>(self, moves: &[Move], health: u32, log: &mut Log<E>) {
        if let Self::Use(place) = self {
            log.push(|| Event::used(&moves[place]).into());
            log.push(|| Event::Regained { health }.into());
        } else {
            log.push(|| Event::Healed { health }.into());
        }
    }
}

impl Battle {
    /// At the start of a round.
    #[inline]
    pub(crate) fn new(vitals: Vitals, poison: Poison) -> Self {
        Self { vitals, poison, phase: Phase::Choose, stance: Stance::PLAIN }
    }

    #[inline]
    pub(crate) fn status(self) -> Status {
        match self.vitals {
            Vitals { hero: 0, .. } => Status::Lost,
            Vitals { monster: 0, .. } => Status::Won,
            _ => Status::Playing,
        }
    }

    /// Whether two battles differ at most in the healths.
    #[inline(always)]
    pub(crate) fn has_same_conditions(&self, other: &Self) -> bool {
        (self.vitals.memory == other.vitals.memory)
            & (self.phase == other.phase)
            & (self.poison.hero == other.poison.hero)
            & (self.poison.monster == other.poison.monster)
            & (self.stance.block == other.stance.block)
            & (self.stance.exposed == other.stance.exposed)
    }

    /// Whether the monster has a move to make.
    #[inline]
    pub(crate) fn is_mid_round(self) -> bool {
        !matches!(self.phase, Phase::Choose | Phase::Fled)
    }

    /// A whole round.
    #[inline]
    pub(crate) fn round<E: From<Event>>(
        &mut self,
        matchup: Matchup<'_>,
        action: Action,
        dice: &mut impl Dice,
        log: &mut Log<E>,
    ) {
        self.act(matchup, action, dice, log);
        while self.is_mid_round() {
            self.reply(matchup, dice, log);
        }
    }

    /// The hero's step.
    #[inline(always)]
    pub(crate) fn act<E: From<Event>>(
        &mut self,
        matchup: Matchup<'_>,
        action: Action,
        dice: &mut impl Dice,
        log: &mut Log<E>,
    ) {
        self.resolve_act(matchup, action, self.decide_act(matchup, action, dice), log);
    }

    #[inline(always)]
    pub(crate) fn decide_act(self, matchup: Matchup<'_>, action: Action, dice: &mut impl Dice) -> Decision {
        let strike = match action {
            Action::Attack => matchup.attack(dice),
            Action::Use(place) => matchup.moves[place].roll(matchup.hero.attack(), true, dice),
            Action::Heal => Strike::no_blow().healing(action.healing(matchup.moves, dice)),
            Action::Flee => Strike::no_blow(),
        };
        matchup.guard(self.vitals, strike, dice)
    }

    #[inline(always)]
    pub(crate) fn resolve_act<E: From<Event>>(
        &mut self,
        matchup: Matchup<'_>,
        action: Action,
        decision: Decision,
        log: &mut Log<E>,
    ) {
        let (monster, strike) = (|| matchup.foe.told_name(), decision.strike);
        let blow = matchup.hit_monster(&mut self.vitals, decision);
        self.phase = Phase::Reply;
        match action {
            Action::Attack => {}
            Action::Use(place) if !action.only_heals(matchup.moves) => {
                let used = &matchup.moves[place];
                log.push(|| Event::used(used).into());
                self.stance = Stance { block: used.block, exposed: used.exposed };
            }
            Action::Heal | Action::Use(_) => return action.tell_healing(matchup.moves, blow.healed, log),
            Action::Flee => {
                self.phase = Phase::Parting;
                return log.push(|| Event::Fleeing { monster: monster() }.into());
            }
        }

        let is_dodged = strike.points.is_some() && blow.damage == 0;
        log.push_if(strike.misses, || Event::Fumbled { monster: monster() }.into());
        log.push_if(is_dodged, || Event::Dodged { monster: monster() }.into());
        log.push_if(blow.damage > 0 && strike.critical, || Event::Critical.into());
        log.push_if(blow.damage > 0, || Event::Dealt { monster: monster(), damage: blow.damage }.into());
        log.push_if(blow.healed > 0, || Event::Regained { health: blow.healed }.into());
        if self.vitals.monster == 0 {
            return self.finish(matchup, log);
        }
        if !is_dodged && strike.poison > self.poison.monster {
            self.poison.monster = strike.poison;
            log.push(|| Event::MonsterPoisoned { monster: monster(), poison: strike.poison }.into());
        }
        if !is_dodged && strike.stuns {
            log.push(|| Event::MonsterStunned { monster: monster() }.into());
            self.end_round(matchup, log);
        }
    }

    /// One move of the monster's.
    #[inline(always)]
    pub(crate) fn reply<E: From<Event>>(
        &mut self,
        matchup: Matchup<'_>,
        dice: &mut impl Dice,
        log: &mut Log<E>,
    ) {
        let plain = Self { phase: Phase::Reply, ..Self::new(self.vitals, Poison::default()) };
        if !log.is_kept()
            && self.has_same_conditions(&plain)
            && let Some(hit) = matchup.plain_hit(self.vitals, dice)
        {
            // No change, but the compiler now knows that there is no poison or stance to see to.
            *self = plain;
            return self.resolve_reply(matchup, hit, log);
        }
        let mut told = log.is_kept().then(Told::default);
        let decision = self.decide_reply(matchup, told.as_mut(), dice);
        if let Some(Told { name, text }) = told.filter(|told| !told.name.is_empty() || !told.text.is_empty())
        {
            log.push(|| Event::Performed { monster: matchup.foe.told_name(), name, text }.into());
        }
        self.resolve_reply(matchup, decision, log);
    }

    #[inline(always)]
    pub(crate) fn decide_reply(
        self,
        matchup: Matchup<'_>,
        told: Option<&mut Told>,
        dice: &mut impl Dice,
    ) -> Decision {
        matchup.monster_move(self.vitals, self.may_stun(), told, dice)
    }

    #[inline(always)]
    fn may_stun(self) -> bool {
        matches!(self.phase, Phase::Reply | Phase::Parting)
    }

    #[inline(always)]
    pub(crate) fn resolve_reply<E: From<Event>>(
        &mut self,
        matchup: Matchup<'_>,
        decision: Decision,
        log: &mut Log<E>,
    ) {
        let (monster, strike) = (|| matchup.foe.told_name(), decision.strike);
        let blow = matchup.hit_hero(&mut self.vitals, decision, self.stance);
        log.push_if(strike.misses, || Event::Missed { monster: monster() }.into());
        let (damage, critical) = (blow.damage, strike.critical);
        log.push_if(damage > 0, || Event::Received { monster: monster(), damage, critical }.into());
        log.push_if(blow.healed > 0, || Event::Recovered { monster: monster(), health: blow.healed }.into());
        if self.vitals.hero == 0 {
            return self.finish(matchup, log);
        }
        if strike.poison > self.poison.hero {
            self.poison.hero = strike.poison;
            log.push(|| Event::HeroPoisoned { poison: strike.poison }.into());
        }
        if let Some(name) = log.is_kept().then(|| matchup.foe.announcement(self.vitals.memory)).flatten() {
            log.push(|| Event::Announced { monster: monster(), name }.into());
        }

        let is_stunned = strike.stuns && self.may_stun();
        log.push_if(is_stunned, || Event::HeroStunned.into());
        match self.phase {
            Phase::Reply if is_stunned => self.phase = Phase::SecondReply,
            Phase::Parting if is_stunned => self.phase = Phase::SecondParting,
            Phase::Parting | Phase::SecondParting => {
                (self.phase, self.poison) = (Phase::Fled, Poison::default())
            }
            _ => self.end_round(matchup, log),
        }
    }

    #[inline(always)]
    fn end_round<E: From<Event>>(&mut self, matchup: Matchup<'_>, log: &mut Log<E>) {
        (self.phase, self.stance) = (Phase::Choose, Stance::PLAIN);
        let (monster, regeneration) = (|| matchup.foe.told_name(), matchup.foe.regeneration());
        if regeneration | self.poison.monster | self.poison.hero == 0 {
            return;
        }
        let health = restore(&mut self.vitals.monster, matchup.foe.stats().health(), regeneration);
        log.push_if(health > 0, || Event::Recovered { monster: monster(), health }.into());

        let damage = suffer(&mut self.vitals.monster, &mut self.poison.monster);
        log.push_if(damage > 0, || Event::MonsterSickened { monster: monster(), damage }.into());
        if self.vitals.monster > 0 {
            let damage = suffer(&mut self.vitals.hero, &mut self.poison.hero);
            log.push_if(damage > 0, || Event::HeroSickened { damage }.into());
        }
        if self.status() != Status::Playing {
            self.finish(matchup, log);
        }
    }

    /// One side has fallen.
    #[inline(always)]
    fn finish<E: From<Event>>(&mut self, matchup: Matchup<'_>, log: &mut Log<E>) {
        *self = Self::new(self.vitals, Poison::default());
        let (monster, is_won) = (|| matchup.foe.told_name(), self.status() == Status::Won);
        log.push_if(is_won, || Event::Defeated { monster: monster() }.into());
        log.push_if(!is_won, || Event::Vanquished { monster: monster() }.into());
    }
}

/// Poison takes its own amount of health, and falls by 1. Returns the damage.
#[inline(always)]
pub(crate) fn suffer(health: &mut u32, poison: &mut u32) -> u32 {
    *health = health.saturating_sub(*poison);
    core::mem::replace(poison, poison.saturating_sub(1))
}
