//! An arena game as it stands.

use alloc::string::String;
use alloc::vec::Vec;

use super::event::Kills;
use super::game::ArenaGame;
use crate::combat::{FighterView, HERO, MONSTER};

/// An arena game, from [`ArenaGame::view`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "game", rename = "arena"))]
#[non_exhaustive]
pub struct ArenaView {
    /// The hero.
    pub hero: ArenaHeroView,
    /// The monster being fought, or the last one if the game is over.
    pub monster: ArenaMonsterView,
    /// The gold taken so far.
    pub gold: u64,
    /// The monsters defeated so far.
    pub kills: Vec<Kills>,
}

/// The hero of an arena.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ArenaHeroView {
    /// Health, attack and defense.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub fighter: FighterView,
    /// The MP left.
    pub magic: u32,
}

/// The monster in an arena.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ArenaMonsterView {
    /// Health, attack and defense.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub fighter: FighterView,
    /// Its name.
    pub name: String,
    /// Its [kind](crate::monster::Foe::kind), by which to choose a picture.
    pub kind: String,
}

impl ArenaGame {
    /// The game as it stands, to draw or to serialise.
    pub fn view(&self) -> ArenaView {
        let (sides, battle) = (self.arena().met(&self.position.state).sides(), &self.position.state.battle);
        ArenaView {
            hero: ArenaHeroView { fighter: sides.view(battle, HERO), magic: self.magic() },
            monster: ArenaMonsterView {
                fighter: sides.view(battle, MONSTER),
                name: self.foe().name().into(),
                kind: self.foe().kind(),
            },
            gold: self.gold(),
            kills: self.kills(),
        }
    }
}
