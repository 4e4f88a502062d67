//! A battle as a game of its own.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use super::{Action, Battle, Event, Hero, Matchup, Refusal, SetupError, Vitals, limits};
use crate::dice::Dice;
use crate::game::Log;
use crate::monster::{Fighter, Foe, Stats};
use crate::{Game, Setup, Status};

/// One hero against one monster. Play it through [`Game`], or ask the odds solver about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fight {
    pub(crate) hero: Stats,
    pub(crate) foe: Foe,
    pub(crate) battle: Battle,
}

impl Fight {
    /// A fight with both sides at full health.
    ///
    /// # Errors
    /// If a stat or a name is not valid.
    pub fn new(hero: Hero, foe: impl Into<Foe>) -> Result<Self, SetupError> {
        let foe = foe.into();
        limits::hero(&hero)?;
        limits::foe(&foe)?;
        Ok(Self::fresh(*hero.stats(), hero.heals(), foe))
    }

    /// The same fight with the hero at this health.
    ///
    /// # Errors
    /// Unless it is from 1 to the hero's full health.
    pub fn with_hero_health(mut self, health: u32) -> Result<Self, SetupError> {
        limits::range("the hero's health", health.into(), 1, self.hero.health().into())?;
        self.battle.vitals.hero = health;
        Ok(self)
    }

    /// The same fight with the monster at this health.
    ///
    /// # Errors
    /// Unless it is from 1 to the monster's full health.
    pub fn with_monster_health(mut self, health: u32) -> Result<Self, SetupError> {
        limits::range("the monster's health", health.into(), 1, self.foe.stats().health().into())?;
        self.battle.vitals.monster = health;
        Ok(self)
    }

    /// The hero, as they are now.
    pub fn hero(&self) -> Fighter {
        Fighter::new(self.battle.vitals.hero, self.hero)
    }

    /// The heals that the hero has left.
    pub fn heals(&self) -> u32 {
        self.battle.heals
    }

    /// The monster, as it is now.
    pub fn monster(&self) -> Fighter {
        Fighter::new(self.battle.vitals.monster, *self.foe.stats())
    }

    /// What the monster [remembers](crate::monster::Turn::memory).
    pub fn memory(&self) -> u32 {
        self.battle.vitals.memory
    }

    /// Who the monster is.
    pub fn foe(&self) -> &Foe {
        &self.foe
    }

    pub(crate) fn fresh(hero: Stats, heals: u32, foe: Foe) -> Self {
        Self {
            hero,
            battle: Battle { vitals: Vitals::against(hero.health(), &foe), heals, mid_round: false },
            foe,
        }
    }

    pub(crate) fn matchup(&self) -> Matchup<'_> {
        Matchup { hero: &self.hero, foe: &self.foe }
    }

    pub(crate) fn play(
        &mut self,
        action: Action,
        dice: &mut dyn Dice,
        log: &mut Log<Event>,
    ) -> Result<(), Refusal> {
        let matchup = Matchup { hero: &self.hero, foe: &self.foe };
        self.battle.check(matchup, action)?;
        self.battle.round(matchup, action, dice, log);
        Ok(())
    }
}

impl Hash for Fight {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.battle.hash(state);
    }
}

impl Game for Fight {
    type Command = Action;
    type Event = Event;
    type Refusal = Refusal;

    fn apply(&mut self, action: Action, dice: &mut dyn Dice) -> Result<Vec<Event>, Refusal> {
        let mut log = Log::kept();
        self.play(action, dice, &mut log)?;
        Ok(log.into_events())
    }

    fn legal(&self) -> Vec<Action> {
        Action::ALL.into_iter().filter(|&action| self.battle.check(self.matchup(), action).is_ok()).collect()
    }

    fn status(&self) -> Status {
        self.battle.status()
    }

    fn scene(&self) -> Vec<Event> {
        let monster = self.foe.name().into();
        match self.status() {
            Status::Playing => Vec::new(),
            Status::Won => alloc::vec![Event::Defeated { monster }],
            Status::Lost => alloc::vec![Event::Vanquished { monster }],
        }
    }
}

impl Setup for Fight {
    type Game = Self;

    fn start(&self, _dice: &mut dyn Dice) -> Self {
        self.clone()
    }
}
