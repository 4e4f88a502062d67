//! A battle as a game of its own.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use super::{Action, Duel, Event, Hero, Matchup, Poison, Refusal, Supplies, Vitals, story};
use crate::dice::Dice;
use crate::game::Log;
use crate::limits::{self, SetupError};
use crate::monster::{Fighter, Foe, Move, Stats};
use crate::{Game, Setup, Status};

/// One hero against one monster. Play it through [`Game`], or ask the odds solver about it.
#[derive(Clone, Debug)]
pub struct Fight {
    pub(crate) hero: Stats,
    pub(crate) foe: Foe,
    pub(crate) moves: Arc<[Move]>,
    pub(crate) battle: Duel,
    pub(crate) supplies: Supplies,
}

impl Fight {
    /// A fight with both sides at full health.
    ///
    /// # Errors
    /// If a stat or a name is not valid.
    pub fn new(hero: Hero, foe: impl Into<Foe>) -> Result<Self, SetupError> {
        let foe = foe.into();
        hero.check()?;
        foe.check()?;
        Ok(Self::fresh(*hero.stats(), hero.heals(), Move::all_linked(hero.skills()).into(), foe))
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
        self.supplies.heals
    }

    /// What [`Action::Use`] picks from: the hero's skills and, in a fight from a dungeon, the items that they can use.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The uses left of the move at a place in [`moves`](Self::moves); `None` if they are not counted, or there is no
    /// such move. The move's own [`uses`](Move::uses) are those that it began this fight with.
    pub fn uses_left(&self, place: usize) -> Option<u32> {
        self.supplies.left(Action::Use(place))
    }

    /// What poison will cost the hero at the end of the round. It then falls by 1.
    pub fn hero_poison(&self) -> u32 {
        self.battle.poison.hero
    }

    /// The same for the monster.
    pub fn monster_poison(&self) -> u32 {
        self.battle.poison.monster
    }

    /// The name of the move that the monster has announced, if it has.
    pub fn announced(&self) -> Option<String> {
        self.foe.announcement(self.memory()).filter(|_| self.status() == Status::Playing)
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

    /// The moves must be linked.
    pub(crate) fn fresh(hero: Stats, heals: u32, moves: Arc<[Move]>, foe: Foe) -> Self {
        let battle = Duel::new(Vitals::against(hero.health(), &foe), Poison::default());
        Self { hero, foe, supplies: Supplies::new(heals, 0, &moves), moves, battle }
    }

    #[inline]
    pub(crate) fn matchup(&self) -> Matchup<'_> {
        Matchup { hero: &self.hero, foe: &self.foe, moves: &self.moves }
    }

    /// For [`Action::nth`].
    #[inline]
    pub(crate) fn action_count(&self) -> usize {
        2 + self.moves.len()
    }

    #[inline]
    pub(crate) fn check(&self, action: Action) -> Result<(), Refusal> {
        if self.status() != Status::Playing {
            return Err(Refusal::Over);
        }
        action.check(&self.moves, self.supplies.left(action), self.battle.vitals.hero == self.hero.health())
    }

    pub(crate) fn play<E: From<Event>>(
        &mut self,
        action: Action,
        dice: &mut impl Dice,
        log: &mut Log<E>,
    ) -> Result<(), Refusal> {
        self.check(action)?;
        self.supplies.spend(action);
        let matchup = Matchup { hero: &self.hero, foe: &self.foe, moves: &self.moves };
        self.battle.round(matchup, action, dice, &mut story(log, |_| self.foe.told_name()));
        Ok(())
    }
}

impl PartialEq for Fight {
    fn eq(&self, other: &Self) -> bool {
        (self.battle, &self.supplies) == (other.battle, &other.supplies)
            && (&self.hero, &self.foe) == (&other.hero, &other.foe)
            && (Arc::ptr_eq(&self.moves, &other.moves) || self.moves == other.moves)
    }
}

impl Eq for Fight {}

impl Hash for Fight {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.battle, &self.supplies).hash(state);
    }
}

impl Game for Fight {
    type Command = Action;
    type Event = Event;
    type Refusal = Refusal;

    fn apply(&mut self, action: Action, mut dice: &mut dyn Dice) -> Result<Vec<Event>, Refusal> {
        let mut log = Log::kept();
        self.play(action, &mut dice, &mut log)?;
        Ok(log.into_events())
    }

    fn legal(&self) -> Vec<Action> {
        (0..self.action_count()).map(Action::nth).filter(|&action| self.check(action).is_ok()).collect()
    }

    fn status(&self) -> Status {
        self.battle.status()
    }

    fn scene(&self) -> Vec<Event> {
        let monster = self.foe.told_name();
        match self.status() {
            Status::Playing => Vec::new(),
            Status::Won => alloc::vec![Event::Defeated { monster }],
            Status::Lost | Status::Drawn => alloc::vec![Event::Vanquished { monster }],
        }
    }
}

impl Setup for Fight {
    type Game = Self;

    fn start(&self, _dice: &mut dyn Dice) -> Self {
        self.clone()
    }
}
