//! Where an arena game stands.

use alloc::vec::Vec;

use super::{Arena, State};
use crate::combat::{HERO, Healths, MONSTER, Mark, SetupError, Sides};
use crate::limits;
use crate::monster::{Fighter, Foe, UnknownKind};
use crate::text::same_kind;

/// All that the rest of an arena game depends on: what a policy sees, and what the odds solver is asked about.
///
/// Take one from a game with [`ArenaGame::position`](super::ArenaGame::position), or describe one:
///
/// ```
/// use rpg_core::arena::Arena;
///
/// let tight_spot = Arena::classic().opening().with_hero_health(12)?.with_magic(0)?.facing("dragon")?;
/// assert_eq!(tight_spot.monster().map(|dragon| dragon.health()), Some(100));
/// # Ok::<(), rpg_core::combat::SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) arena: Arena,
    pub(crate) state: State,
}

impl Arena {
    /// The position before the first encounter is rolled.
    pub fn opening(&self) -> Position {
        let hero = self.0.starting_health.unwrap_or(self.0.hero.health());
        let state = State::new(hero, self.0.magic);
        Position { arena: self.clone(), state }
    }
}

impl Position {
    /// The same position with the hero at this health.
    ///
    /// # Errors
    /// Unless it is from 1 to the hero's full health.
    pub fn with_hero_health(mut self, health: u32) -> Result<Self, SetupError> {
        limits::range("the hero's health", health.into(), 1, self.hero().max_health().into())?;
        // A monster that fell with the hero must not now count as a win.
        if self.state.battle.healths() == Healths::default() {
            self.state = self.state.between();
        }
        self.state.battle.set_healths(Healths { hero: health, ..self.state.battle.healths() });
        Ok(self)
    }

    /// The same position with this much MP left.
    ///
    /// # Errors
    /// If it is more than the hero starts with.
    pub fn with_magic(mut self, points: u32) -> Result<Self, SetupError> {
        limits::range("the hero's MP", points.into(), 0, self.arena.0.magic.into())?;
        self.state.magic = points;
        Ok(self)
    }

    /// The same hero against a fresh monster: the first in the spawn table with that name, or else that kind.
    ///
    /// # Errors
    /// If the arena has no such monster.
    pub fn facing(mut self, monster: &str) -> Result<Self, SetupError> {
        let foes = || self.arena.spawns().iter().map(|spawn| spawn.foe());
        let kinds: Vec<_> = foes().map(Foe::kind).collect();
        let row = foes()
            .position(|foe| same_kind(foe.name(), monster))
            .or_else(|| kinds.iter().position(|kind| same_kind(kind, monster)))
            .ok_or_else(|| UnknownKind::new(monster, kinds.iter().map(|kind| kind.as_str())))?;
        self.arena.meet(&mut self.state, row);
        Ok(self)
    }

    /// The same position with the monster at this health.
    ///
    /// # Errors
    /// Unless the hero is [`facing`](Self::facing) a monster, and it is from 1 to that monster's full health.
    pub fn with_monster_health(mut self, health: u32) -> Result<Self, SetupError> {
        let most = self.monster().ok_or(SetupError::NoMonster)?.max_health();
        limits::range("the monster's health", health.into(), 1, most.into())?;
        self.state.battle.set_healths(Healths { monster: health, ..self.state.battle.healths() });
        Ok(self)
    }

    /// The hero, as they are now.
    pub fn hero(&self) -> Fighter {
        Fighter::new(self.state.battle.healths().hero, self.arena.0.hero)
    }

    /// What poison will cost the hero at the end of the round. It then falls by 1.
    pub fn hero_poison(&self) -> u32 {
        self.sides().map_or(0, |sides| sides.level(&self.state.battle, HERO, &Mark::Poison))
    }

    /// The MP that the hero has left.
    pub fn magic(&self) -> u32 {
        self.state.magic
    }

    /// The monster, as it is now. `None` only before an encounter, where no game or policy ever stops.
    pub fn monster(&self) -> Option<Fighter> {
        self.sides().map(|sides| sides.fighter(&self.state.battle, MONSTER))
    }

    /// What the monster [remembers](crate::monster::Turn::memory).
    pub fn memory(&self) -> u32 {
        self.sides().map_or(0, |sides| sides.memory(&self.state.battle, MONSTER))
    }

    /// Who the monster is.
    pub fn foe(&self) -> Option<&Foe> {
        self.sides().map(Sides::monster)
    }

    fn sides(&self) -> Option<Sides<'_>> {
        self.state.foe.map(|_| self.arena.met(&self.state).sides())
    }
}
