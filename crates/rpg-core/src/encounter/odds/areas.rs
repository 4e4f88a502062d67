//! The moves that catch several, for a game master to hold against their map.

use alloc::string::String;
use alloc::vec::Vec;

use crate::encounter::Encounter;

/// A move that falls on several enemies, from [`Encounter::areas`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Area {
    /// The name of whoever has it.
    pub fighter: String,
    /// Its name, which may be empty.
    pub name: String,
    /// How many it catches while all the enemies stand.
    pub catches: usize,
}

impl Encounter {
    /// Each move that catches more than one in this encounter, the party's first. Like foes are listed once.
    pub fn areas(&self) -> Vec<Area> {
        let members = self.party().iter().map(|hero| (hero.name(), hero.skills(), self.foes().len()));
        let foes = self.foe_entries().map(|(foe, _)| (foe.name(), foe.own_moves(), self.party().len()));
        let mut areas = Vec::new();
        for (fighter, moves, enemies) in members.chain(foes) {
            for used in moves.iter().filter(|used| used.aims()) {
                let catches = enemies.min(used.targets as usize);
                let area = Area { fighter: fighter.into(), name: used.name.clone(), catches };
                if catches > 1 && !areas.contains(&area) {
                    areas.push(area);
                }
            }
        }
        areas
    }
}
