//! A battle as a game of its own.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use super::action::{Action, Refusal};
use super::battle::Battle;
use super::duel::{HERO, MONSTER};
use super::effect::Mark;
use super::entrant::Entrant;
use super::event::Event;
use super::hero::Hero;
use super::narration::narrator;
use super::roster::Roster;
use super::sides::{Choice, Sides, Snapshot};
use super::supplies::Supplies;
use super::view::FighterView;
use crate::dice::Dice;
use crate::game::Log;
use crate::limits::{self, SetupError};
use crate::monster::{Fighter, Foe, Move, Stats};
use crate::{Game, Setup, Status};

/// One hero against one monster. Play it through [`Game`], or ask the odds solver about it.
#[derive(Clone, Debug)]
pub struct Fight {
    pub(crate) roster: Arc<Roster>,
    pub(crate) battle: Battle,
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
        limits::range("the hero's health", health.into(), 1, self.hero().max_health().into())?;
        self.roster.sides().set_health(&mut self.battle, HERO, health);
        Ok(self)
    }

    /// The same fight with the monster at this health.
    ///
    /// # Errors
    /// Unless it is from 1 to the monster's full health.
    pub fn with_monster_health(mut self, health: u32) -> Result<Self, SetupError> {
        limits::range("the monster's health", health.into(), 1, self.monster().max_health().into())?;
        self.roster.sides().set_health(&mut self.battle, MONSTER, health);
        Ok(self)
    }

    /// The hero, as they are now.
    pub fn hero(&self) -> Fighter {
        self.sides().fighter(&self.battle, HERO)
    }

    /// The heals that the hero has left.
    pub fn heals(&self) -> u32 {
        self.supplies.heals
    }

    /// What [`Action::Use`] picks from: the hero's skills and, in a fight from a dungeon, the items that they can use.
    pub fn moves(&self) -> &[Move] {
        self.sides().moves(HERO)
    }

    /// The uses left of the move at a place in [`moves`](Self::moves); `None` if they are not counted, or there is no
    /// such move. The move's own [`uses`](Move::uses) are those that it began this fight with.
    pub fn uses_left(&self, place: usize) -> Option<u32> {
        self.supplies.left(Action::Use(place))
    }

    /// What poison will cost the hero at the end of the round. It then falls by 1.
    pub fn hero_poison(&self) -> u32 {
        self.sides().level(&self.battle, HERO, &Mark::Poison)
    }

    /// The hero's numbers and conditions, to draw or to serialise.
    pub fn hero_view(&self) -> FighterView {
        self.sides().view(&self.battle, HERO)
    }

    /// The same for the monster.
    pub fn monster_view(&self) -> FighterView {
        self.sides().view(&self.battle, MONSTER)
    }

    /// The name of the move that the monster has announced, if it has.
    pub fn announced(&self) -> Option<String> {
        self.sides().announcement(&self.battle, MONSTER)
    }

    /// The monster, as it is now.
    pub fn monster(&self) -> Fighter {
        self.sides().fighter(&self.battle, MONSTER)
    }

    /// What the monster [remembers](crate::monster::Turn::memory).
    pub fn memory(&self) -> u32 {
        self.sides().memory(&self.battle, MONSTER)
    }

    /// Who the monster is.
    pub fn foe(&self) -> &Foe {
        self.sides().monster()
    }

    /// The moves must be linked.
    pub(crate) fn fresh(hero: Stats, heals: u32, moves: Arc<[Move]>, foe: Foe) -> Self {
        let supplies = Supplies::new(heals, 0, &moves);
        let roster = Roster::duel(Entrant::member(hero, moves, None), &foe);
        Self { battle: roster.sides().begin(), roster, supplies }
    }

    /// The same with the hero and the monster standing so, whatever gave them their marks. Their healths and the
    /// memory must be possible.
    pub(crate) fn standing_as(self, fighters: [Snapshot; 2]) -> Self {
        let roster = match self.sides().battle_of(fighters.clone()) {
            Ok(battle) => return Self { battle, ..self },
            Err(_) => {
                let hero = Entrant::member(*self.hero().stats(), self.moves().into(), None);
                let entrants = [hero, Entrant::foe(self.foe())].into_iter().zip(&fighters);
                Roster::new(
                    entrants.map(|(each, now)| Entrant { carried: now.marks.clone(), ..each }).collect(),
                )
            }
        };
        Self {
            battle: roster.sides().battle_of(fighters).unwrap_or(self.battle),
            roster: roster.into(),
            ..self
        }
    }

    pub(crate) fn snapshots(&self) -> [Snapshot; 2] {
        [HERO, MONSTER].map(|at| self.sides().snapshot(&self.battle, at))
    }

    #[inline]
    pub(crate) fn sides(&self) -> Sides<'_> {
        self.roster.sides()
    }

    /// Whether the same hero with the same moves fights an equal foe.
    pub(super) fn is_between_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.roster, &other.roster)
            || (self.hero().stats(), self.foe(), self.moves())
                == (other.hero().stats(), other.foe(), other.moves())
    }

    /// For [`Action::nth`].
    #[inline]
    pub(crate) fn action_count(&self) -> usize {
        2 + self.moves().len()
    }

    #[inline]
    pub(crate) fn check(&self, action: Action) -> Result<(), Refusal> {
        if self.status() != Status::Playing {
            return Err(Refusal::Over);
        }
        let is_unhurt = self.battle.healths().hero == self.sides().stats(HERO).health();
        action.check(self.moves(), self.supplies.left(action), is_unhurt)
    }

    pub(crate) fn play<E: From<Event>>(
        &mut self,
        action: Action,
        dice: &mut impl Dice,
        log: &mut Log<E>,
    ) -> Result<(), Refusal> {
        self.check(action)?;
        self.supplies.spend(action);
        let (sides, choice) = (self.roster.sides(), Choice { action, target: MONSTER });
        sides.play(&mut self.battle, Some(choice), dice, &mut narrator(log, |_| sides.monster().told_name()));
        Ok(())
    }
}

impl PartialEq for Fight {
    fn eq(&self, other: &Self) -> bool {
        self.supplies == other.supplies
            && self.is_between_same(other)
            && self.snapshots() == other.snapshots()
    }
}

impl Eq for Fight {}

impl Hash for Fight {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.snapshots(), &self.supplies).hash(state);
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
        self.sides().status(&self.battle)
    }

    fn scene(&self) -> Vec<Event> {
        let monster = self.foe().told_name();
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
