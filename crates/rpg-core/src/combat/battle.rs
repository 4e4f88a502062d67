//! A round of attack-or-heal, as a [`Fight`](super::Fight), a dungeon and the odds solver all play it.

use super::{Action, Event, Matchup, Refusal, Vitals};
use crate::Status;
use crate::dice::Dice;
use crate::game::{Log, Step};

/// The health that one heal restores.
pub(crate) const HEAL: u32 = 50;

/// The state of a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Battle {
    pub vitals: Vitals,
    pub heals: u32,
    /// Whether the hero has acted, and the monster has yet to.
    pub mid_round: bool,
}

#[inline]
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
    #[inline]
    pub(crate) fn status(self) -> Status {
        match self.vitals {
            Vitals { hero: 0, .. } => Status::Lost,
            Vitals { monster: 0, .. } => Status::Won,
            _ => Status::Playing,
        }
    }

    #[inline]
    pub(crate) fn check(self, matchup: Matchup<'_>, action: Action) -> Result<(), Refusal> {
        match action {
            _ if self.status() != Status::Playing => Err(Refusal::Over),
            Action::Attack => Ok(()),
            Action::Heal => may_heal(self.vitals.hero, matchup.hero.health(), self.heals),
        }
    }

    /// A whole round, for an action that [`check`](Self::check) allowed.
    pub(crate) fn round<E: From<Event>>(
        &mut self,
        matchup: Matchup<'_>,
        action: Action,
        dice: &mut dyn Dice,
        log: &mut Log<E>,
    ) {
        let mut dice = dice;
        self.step(matchup, Step::Choose(action), &mut dice, log);
        while self.mid_round {
            self.step(matchup, Step::Proceed, &mut dice, log);
        }
    }

    #[inline(always)]
    pub(crate) fn step<E: From<Event>>(
        &mut self,
        matchup: Matchup<'_>,
        step: Step<Action>,
        dice: &mut impl Dice,
        log: &mut Log<E>,
    ) {
        let monster = || matchup.foe.name().into();
        match step {
            Step::Choose(Action::Attack) => match matchup.hero_strikes(&mut self.vitals, 1, dice) {
                0 => log.push(|| Event::Dodged { monster: monster() }.into()),
                damage => log.push(|| Event::Dealt { monster: monster(), damage }.into()),
            },
            Step::Choose(Action::Heal) => {
                let health = heal(&mut self.vitals.hero, matchup.hero.health(), &mut self.heals);
                log.push(|| Event::Healed { health }.into());
            }
            Step::Proceed => {
                let blow = matchup.monster_strikes(&mut self.vitals, 1, dice);
                log.push(|| {
                    E::from(match blow.damage {
                        0 => Event::Missed { monster: monster() },
                        damage => Event::Received { monster: monster(), damage, critical: blow.critical },
                    })
                });
                if blow.healed > 0 {
                    log.push(|| Event::Recovered { monster: monster(), health: blow.healed }.into());
                }
            }
        }
        self.mid_round = step != Step::Proceed && self.status() == Status::Playing;
        match self.status() {
            Status::Playing => {}
            Status::Won => log.push(|| Event::Defeated { monster: monster() }.into()),
            Status::Lost => log.push(|| Event::Vanquished { monster: monster() }.into()),
        }
    }
}
