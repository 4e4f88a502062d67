//! What a hero has left to spend.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::Action;
use crate::monster::Move;
use crate::short::Short;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Supplies {
    pub heals: u32,
    pub escapes: u32,
    /// By the place of each move whose uses are counted.
    pub uses: BTreeMap<usize, u32>,
    /// Between a dungeon's battles, [what is gone](super::Sides::spent_reserves) of the hero's slots and pools.
    pub spent: Short<Vec<u32>>,
}

impl Supplies {
    /// With nothing spent.
    pub(crate) fn new(heals: u32, escapes: u32, moves: &[Move]) -> Self {
        let uses = moves.iter().enumerate().filter_map(|(place, each)| Some((place, each.uses?))).collect();
        Self { heals, escapes, uses, spent: Short::default() }
    }

    /// How many more times the hero can do something; `None` if that is not counted.
    #[inline]
    pub(crate) fn left(&self, action: Action) -> Option<u32> {
        match action {
            Action::Attack | Action::End => None,
            Action::Heal => Some(self.heals),
            Action::Use(place) => self.uses.get(&place).copied(),
            Action::Flee => Some(self.escapes),
        }
    }

    /// Pays for an action that has been checked.
    #[inline]
    pub(crate) fn spend(&mut self, action: Action) {
        match action {
            Action::Attack | Action::End => {}
            Action::Heal => self.heals -= 1,
            Action::Use(place) => self.uses.get_mut(&place).into_iter().for_each(|left| *left -= 1),
            Action::Flee => self.escapes -= 1,
        }
    }
}
