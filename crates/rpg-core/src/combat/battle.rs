//! A round of attack-or-heal, as a [`Fight`](super::Fight), a dungeon and the odds solver all play it.

use super::{Action, Blow, Event, Matchup, Refusal, Vitals};
use crate::Status;
use crate::dice::Dice;
use crate::game::Log;

/// The health that one heal restores.
pub(crate) const HEAL: u32 = 50;

/// The state of a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Battle {
    pub vitals: Vitals,
    pub heals: u32,
}

pub(crate) fn may_heal(health: u32, max_health: u32, heals: u32) -> Result<(), Refusal> {
    match heals {
        0 => Err(Refusal::NoHeals),
        _ if health == max_health => Err(Refusal::FullHealth),
        _ => Ok(()),
    }
}

/// Spends a heal that [`may_heal`] allowed, and returns the health restored.
pub(crate) fn heal(health: &mut u32, max_health: u32, heals: &mut u32) -> u32 {
    let restored = HEAL.min(max_health - *health);
    *health += restored;
    *heals -= 1;
    restored
}

impl Battle {
    pub(crate) fn status(self) -> Status {
        match self.vitals {
            Vitals { hero: 0, .. } => Status::Lost,
            Vitals { monster: 0, .. } => Status::Won,
            _ => Status::Playing,
        }
    }

    pub(crate) fn check(self, matchup: Matchup<'_>, action: Action) -> Result<(), Refusal> {
        match action {
            _ if self.status() != Status::Playing => Err(Refusal::Over),
            Action::Attack => Ok(()),
            Action::Heal => may_heal(self.vitals.hero, matchup.hero.health(), self.heals),
        }
    }

    /// The hero's half of a round. Returns the damage dealt or the health restored.
    #[inline]
    pub(crate) fn act(&mut self, matchup: Matchup<'_>, action: Action, dice: &mut dyn Dice) -> u32 {
        match action {
            Action::Attack => matchup.hero_strikes(&mut self.vitals, 1, dice),
            Action::Heal => heal(&mut self.vitals.hero, matchup.hero.health(), &mut self.heals),
        }
    }

    /// The monster's half of a round, if the hero's left the battle going.
    #[inline]
    pub(crate) fn answer(&mut self, matchup: Matchup<'_>, dice: &mut dyn Dice) -> Blow {
        matchup.monster_strikes(&mut self.vitals, 1, dice)
    }

    /// A whole round, for an action that [`check`](Self::check) allowed.
    pub(crate) fn round<E: From<Event>>(
        &mut self,
        matchup: Matchup<'_>,
        action: Action,
        dice: &mut dyn Dice,
        log: &mut Log<E>,
    ) {
        let monster = || matchup.foe.name().into();
        let points = self.act(matchup, action, dice);
        log.push(|| {
            E::from(match (action, points) {
                (Action::Heal, health) => Event::Healed { health },
                (Action::Attack, 0) => Event::Dodged { monster: monster() },
                (Action::Attack, damage) => Event::Dealt { monster: monster(), damage },
            })
        });
        if self.status() == Status::Won {
            return log.push(|| Event::Defeated { monster: monster() }.into());
        }

        let blow = self.answer(matchup, dice);
        log.push(|| {
            E::from(match blow.damage {
                0 => Event::Missed { monster: monster() },
                damage => Event::Received { monster: monster(), damage, critical: blow.critical },
            })
        });
        if blow.healed > 0 {
            log.push(|| Event::Recovered { monster: monster(), health: blow.healed }.into());
        }
        if self.status() == Status::Lost {
            log.push(|| Event::Vanquished { monster: monster() }.into());
        }
    }
}
