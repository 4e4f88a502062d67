//! The moves that catch several, for a game master to hold against their map.

use alloc::string::String;
use alloc::vec::Vec;

use crate::combat::{Action, Cursor, Stage};
use crate::encounter::Encounter;
use crate::monster::Move;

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
        let (sides, mut battle, mut areas) = (self.sides(), self.sides().begin(), Vec::new());
        let mut add = |fighter: &str, used: &Move, enemies: usize| {
            let catches = enemies.min(used.targets as usize);
            let area = Area { fighter: fighter.into(), name: used.name.clone(), catches };
            if catches > 1 && !areas.contains(&area) {
                areas.push(area);
            }
        };
        for (at, hero) in self.party().iter().enumerate() {
            battle.set_cursor(Cursor::at(Stage::Usual, at));
            for (place, used) in hero.skills().iter().enumerate() {
                // What is only for the undead, say, catches nobody else.
                let is_open =
                    |&foe: &usize| !sides.is_tabletop() || sides.is_open_to(&battle, Action::Use(place), foe);
                add(hero.name(), used, if used.aims() { sides.foes().filter(is_open).count() } else { 0 });
            }
        }
        for (foe, _) in self.foe_entries() {
            foe.own_moves()
                .iter()
                .filter(|used| used.aims())
                .for_each(|used| add(foe.name(), used, self.party().len()));
        }
        areas
    }
}
