//! A battle as a game of its own.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use super::action::{Action, Refusal};
use super::battle::Battle;
use super::duel::{HERO, MONSTER};
use super::effect::{Dose, Mark};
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
use crate::monster::{Fighter, Foe, Move, Profile, Stats};
use crate::{Game, Setup, Status};

/// One hero against one monster. Play it through [`Game`], or ask the odds solver about it.
///
/// If either has an [initiative](Profile::with_initiative), the first action only rolls for that.
#[derive(Clone, Debug)]
pub struct Fight {
    pub(crate) roster: Arc<Roster>,
    pub(crate) battle: Battle,
    pub(crate) supplies: Supplies,
    /// The hero's.
    pub(crate) profile: Arc<Profile>,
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
        Ok(Self::with_profile(
            *hero.stats(),
            hero.profile().clone().into(),
            hero.heals(),
            hero.repertoire().into(),
            foe,
        ))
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
        Self::with_profile(hero, Arc::default(), heals, moves, foe)
    }

    /// The same for a hero who has one.
    pub(crate) fn with_profile(
        hero: Stats,
        profile: Arc<Profile>,
        heals: u32,
        moves: Arc<[Move]>,
        foe: Foe,
    ) -> Self {
        let supplies = Supplies::new(heals, 0, &moves);
        let mut hero = Entrant { profile: profile.clone(), ..Entrant::member(hero, moves, None) };
        let is_tabletop = hero.is_tabletop() || foe.is_tabletop();
        hero.heals = is_tabletop.then_some(heals);
        let roster = Roster::duel(hero, &foe);
        let mut battle = roster.sides().begin();
        battle.set_unopened(is_tabletop);
        Self { battle, roster, supplies, profile }
    }

    /// The same with the hero and the monster standing so, whatever gave them their marks. Their healths and the
    /// memory must be possible.
    pub(crate) fn standing_as(mut self, mut fighters: [Snapshot; 2]) -> Self {
        if self.sides().battle_of(fighters.clone()).is_err() {
            // Of what the tabletop counts, a mark that does not fit is about the rest of a pack.
            let is_borne = |dose: &Dose| dose.mark.label(dose.level).is_some() || dose.mark == Mark::Idle;
            let heals = self.sides().is_tabletop().then_some(self.supplies.heals);
            let hero = Entrant::member(*self.hero().stats(), self.moves().into(), heals);
            let mut entrants = [Entrant { profile: self.profile.clone(), ..hero }, Entrant::foe(self.foe())];
            for (at, now) in fighters.iter_mut().enumerate() {
                let slots = &self.sides().combatant(at).marks;
                let fits =
                    |dose: &Dose| slots.iter().any(|slot| slot.mark == dose.mark && dose.level <= slot.most);
                now.marks.retain(|dose| is_borne(dose) || fits(dose));
                entrants[at].carried.clone_from(&now.marks);
            }
            let is_unopened = self.battle.is_unopened();
            self.roster = Roster::new(entrants.into()).into();
            self.battle = self.sides().begin();
            self.battle.set_unopened(is_unopened);
        }
        Self { battle: self.battle_in(self.sides(), fighters).unwrap_or_else(|| self.battle.clone()), ..self }
    }

    /// A battle between some sides, with this one's supplies and turn, in which the fighters stand so.
    pub(super) fn battle_in(&self, sides: Sides<'_>, fighters: [Snapshot; 2]) -> Option<Battle> {
        let mut battle = sides.battle_of(fighters).ok()?;
        sides.stock(&mut battle, &self.supplies);
        battle.set_unopened(self.battle.is_unopened());
        Some(battle)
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
            || (self.hero().stats(), self.foe(), self.moves(), &self.profile)
                == (other.hero().stats(), other.foe(), other.moves(), &other.profile)
    }

    /// For [`nth_action`](Self::nth_action).
    #[inline]
    pub(crate) fn action_count(&self) -> usize {
        2 + self.moves().len() + usize::from(self.sides().is_tabletop())
    }

    /// The action at a place, if it is legal and no other stands for it. At the tabletop, the last ends the turn.
    #[inline]
    pub(super) fn nth_action(&self, place: usize) -> Option<Action> {
        let action = if place < 2 + self.moves().len() { Action::nth(place) } else { Action::End };
        (self.check(action).is_ok() && self.sides().offered(&self.battle, action) == action).then_some(action)
    }

    #[inline]
    pub(crate) fn check(&self, action: Action) -> Result<(), Refusal> {
        if self.status() != Status::Playing {
            return Err(Refusal::Over);
        }
        let is_known =
            action == Action::End || action.place().is_some_and(|place| place < 2 + self.moves().len());
        if self.sides().is_tabletop() && is_known {
            return self.sides().allows(&self.battle, self.choice(action));
        }
        let is_unhurt = self.battle.healths().hero == self.sides().stats(HERO).health();
        action.check(self.moves(), self.supplies.left(action), is_unhurt)
    }

    #[inline]
    pub(super) fn choice(&self, action: Action) -> Choice {
        match self.sides().is_tabletop() {
            true => self.sides().choice_against(action, MONSTER),
            false => Choice { action, target: MONSTER },
        }
    }

    pub(crate) fn play<E: From<Event>>(
        &mut self,
        action: Action,
        dice: &mut impl Dice,
        log: &mut Log<E>,
    ) -> Result<(), Refusal> {
        self.check(action)?;
        let (sides, choice) = (self.roster.sides(), self.choice(action));
        let narrator = &mut narrator(log, |_| sides.monster().told_name());
        let choice = sides.open_with(&mut self.battle, choice, dice, narrator);
        choice.inspect(|_| self.supplies.spend(action));
        sides.play(&mut self.battle, choice, dice, narrator);
        Ok(())
    }
}

impl PartialEq for Fight {
    fn eq(&self, other: &Self) -> bool {
        self.supplies == other.supplies
            && self.is_between_same(other)
            && self.battle.is_unopened() == other.battle.is_unopened()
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
        (0..self.action_count()).filter_map(|place| self.nth_action(place)).collect()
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
