//! An arena game as it stands.

use alloc::vec::Vec;

use super::event::Kills;
use super::game::ArenaGame;
use crate::combat::{FighterView, HERO, MONSTER, MonsterView};

/// An arena game, from [`ArenaGame::view`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "game", rename = "arena"))]
#[non_exhaustive]
pub struct ArenaView {
    /// The hero.
    pub hero: ArenaHeroView,
    /// The monster being fought, or the last one if the game is over.
    pub monster: MonsterView,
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

impl ArenaGame {
    /// The game as it stands, to draw or to serialise.
    pub fn view(&self) -> ArenaView {
        let (state, foe) = (&self.position.state, self.foe());
        let (sides, battle) = (self.arena().met(state).sides(), &state.battle);
        let (fighter, announced) = (sides.view(battle, MONSTER), sides.announcement(battle, MONSTER));
        ArenaView {
            hero: ArenaHeroView { fighter: sides.view(battle, HERO), magic: self.magic() },
            monster: MonsterView::of(foe, state.row(), foe.name().into(), fighter, announced),
            gold: self.gold(),
            kills: self.kills(),
        }
    }
}
