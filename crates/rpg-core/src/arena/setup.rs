//! An arena's settings.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::action::BERSERK;
use crate::combat::{Entrant, HERO, MONSTER, Mark, PlainBlows, Roster, SetupError, Sides};
use crate::dice::Roll;
use crate::monster::{Dragon, Foe, Goblin, Stats, Troll};
use crate::uncompared::Uncompared;
use crate::{limits, roll};

/// The hero and the monsters of an arena. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arena(pub(crate) Arc<Settings>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub hero: Stats,
    pub starting_health: Option<u32>,
    pub magic: u32,
    pub hoard: Roll,
    pub spawns: Vec<Spawn>,
}

/// One row of an arena's spawn table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spawn {
    weight: u32,
    boss: bool,
    foe: Foe,
    roster: Uncompared<Arc<Roster>>,
    pub(super) plain: Uncompared<PlainBlows>,
}

impl Spawn {
    fn new(weight: u32, boss: bool, foe: Foe, hero: Stats) -> Self {
        let carried = [Mark::Exposed.at(BERSERK[MONSTER])].into();
        let roster = Roster::duel(Entrant { carried, ..Entrant::member(hero, [].into(), None) }, &foe);
        Self { weight, boss, foe, roster: Uncompared(roster), plain: Uncompared(PlainBlows::unknown()) }
    }

    fn with_plain_blows(&self) -> Self {
        Self { plain: Uncompared(PlainBlows::new(self.sides(), &[1, BERSERK[HERO]])), ..self.clone() }
    }

    #[inline]
    pub(super) fn sides(&self) -> Sides<'_> {
        self.roster.sides()
    }

    /// How many of the encounter roll's faces bring this monster.
    pub fn weight(&self) -> u32 {
        self.weight
    }

    /// The monster.
    pub fn foe(&self) -> &Foe {
        &self.foe
    }

    /// Whether its fall wins the game.
    pub fn is_boss(&self) -> bool {
        self.boss
    }
}

impl Arena {
    /// The classic game: five Goblins to four Trolls to two Dragons, none with its ability.
    pub fn classic() -> Self {
        let builder = Self::builder()
            .spawn(5, Foe::new(Goblin).without_ability())
            .spawn(4, Foe::new(Troll).without_ability())
            .boss(2, Dragon);
        builder.finish()
    }

    /// An arena with no monsters yet, and the classic hero: 100 HP, 3 MP, 1–15 attack and no defense.
    ///
    /// ```
    /// use rpg_core::arena::Arena;
    /// use rpg_core::monster::{Goblin, Wizard};
    ///
    /// let arena = Arena::builder().magic(1).spawn(3, Goblin).boss(1, Wizard).build()?;
    /// # Ok::<(), rpg_core::combat::SetupError>(())
    /// ```
    pub fn builder() -> ArenaBuilder {
        ArenaBuilder(Settings {
            hero: Stats::new(100, roll!("1-15")),
            starting_health: None,
            magic: 3,
            hoard: roll!("1-100"),
            spawns: Vec::new(),
        })
    }

    /// The spawn table.
    pub fn spawns(&self) -> &[Spawn] {
        &self.0.spawns
    }

    /// The same arena, quicker to play many times over.
    pub(super) fn listed(&self) -> Self {
        Self(Arc::new(Settings {
            spawns: self.spawns().iter().map(Spawn::with_plain_blows).collect(),
            ..*self.0
        }))
    }
}

/// An [`Arena`] in the making.
#[derive(Clone, Debug)]
#[must_use]
pub struct ArenaBuilder(Settings);

impl ArenaBuilder {
    /// Sets the hero's full health, attack and defense.
    pub fn hero(mut self, stats: Stats) -> Self {
        self.0.hero = stats;
        self
    }

    /// Starts the hero hurt. Magic still returns them to full health.
    pub fn starting_health(mut self, health: u32) -> Self {
        self.0.starting_health = Some(health);
        self
    }

    /// Sets the MP that the hero starts with.
    pub fn magic(mut self, points: u32) -> Self {
        self.0.magic = points;
        self
    }

    /// Sets the roll for each monster's gold; 1–100 by default.
    pub fn hoard(mut self, gold: Roll) -> Self {
        self.0.hoard = gold;
        self
    }

    /// Adds a monster, which is met `weight` times in the sum of all the weights.
    pub fn spawn(mut self, weight: u32, foe: impl Into<Foe>) -> Self {
        self.0.spawns.push(Spawn::new(weight, false, foe.into(), self.0.hero));
        self
    }

    /// Like [`spawn`](Self::spawn), for a monster whose fall wins the game.
    pub fn boss(mut self, weight: u32, foe: impl Into<Foe>) -> Self {
        self.0.spawns.push(Spawn::new(weight, true, foe.into(), self.0.hero));
        self
    }

    /// Checks the settings.
    ///
    /// # Errors
    /// If there is no boss, a stat or a name is not valid, a weight is 0, the weights add up to more than
    /// 1,000,000, there are more than 1,000 monsters, or one uses the tabletop's rules.
    pub fn build(self) -> Result<Arena, SetupError> {
        let settings = &self.0;
        settings.hero.check()?;
        limits::stat("MP", settings.magic, 0)?;
        limits::stat("a hoard", settings.hoard.most(), 0)?;
        if let Some(health) = settings.starting_health {
            limits::range("the starting health", health.into(), 1, settings.hero.health().into())?;
        }
        if !settings.spawns.iter().any(Spawn::is_boss) {
            return Err(SetupError::NoBoss);
        }
        limits::range("the number of monsters", settings.spawns.len() as i64, 1, 1000)?;
        for spawn in &settings.spawns {
            limits::stat("a weight", spawn.weight, 1)?;
            spawn.foe().check()?;
            if spawn.foe().is_tabletop() {
                return Err(SetupError::NotForAnArena { name: spawn.foe().name().into() });
            }
        }
        limits::stat("the sum of the weights", settings.spawns.iter().map(Spawn::weight).sum(), 1)?;
        Ok(self.finish())
    }

    fn finish(mut self) -> Arena {
        let hero = self.0.hero;
        self.0.starting_health.take_if(|health| *health == hero.health());
        for spawn in &mut self.0.spawns {
            *spawn = Spawn::new(spawn.weight, spawn.boss, spawn.foe.clone(), hero);
            // A user's own code is not run before it has to be.
            if spawn.foe().has_known_code() {
                *spawn = spawn.with_plain_blows();
            }
        }
        Arena(Arc::new(self.0))
    }
}
