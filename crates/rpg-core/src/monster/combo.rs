//! Moves that are made of other moves.

use alloc::vec::Vec;

use super::{Damage, Move};
use crate::text::fold;
use crate::uncompared::Uncompared;

/// The place of the move that a `then` or a combo names.
pub(super) fn find(moves: &[Move], name: &str) -> Option<usize> {
    let name = fold(name);
    moves.iter().position(|each| !name.is_empty() && fold(&each.name) == name)
}

impl Move {
    /// The one of a fighter's `own` moves that a combo means by a name, or else the plain attack.
    pub(super) fn part_named(name: &str, own: &[Self]) -> Option<Self> {
        let attack = || (fold(name) == "attack").then(|| Self::new("").with_damage(Damage::Attack));
        find(own, name).map(|place| own[place].clone()).or_else(attack)
    }

    /// The weight of the one at a place among a monster's moves, unless it gives its own.
    pub(crate) fn usual_weight(place: usize, own: &[Self]) -> u32 {
        let mut parts = own.iter().flat_map(|each| each.combo.iter().flatten());
        u32::from(!parts.any(|name| find(own, name) == Some(place)))
    }

    pub(crate) fn weights(own: &[Self]) -> impl Iterator<Item = u32> {
        own.iter()
            .enumerate()
            .map(|(place, each)| each.weight.unwrap_or_else(|| Self::usual_weight(place, own)))
    }

    /// The move as a fighter with these moves of its own makes it.
    pub(crate) fn linked(&self, own: &[Self]) -> Self {
        let parts = self.combo.iter().flatten().filter_map(|name| Self::part_named(name, own));
        Self { parts: Uncompared(parts.collect()), ..self.clone() }
    }

    /// A fighter's own moves, each linked.
    pub(crate) fn all_linked(own: &[Self]) -> Vec<Self> {
        own.iter().map(|each| each.linked(own)).collect()
    }

    /// What it does, in order: itself, unless it is a linked combo.
    #[inline]
    pub(crate) fn parts(&self) -> &[Self] {
        if self.parts.is_empty() { core::slice::from_ref(self) } else { &self.parts }
    }

    /// Whether it can take more than one blow to carry out.
    #[inline]
    pub(crate) fn is_compound(&self) -> bool {
        self.combo.is_some() || self.targets > 1
    }
}
