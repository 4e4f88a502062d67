//! Every step of one fight, listed once for all that may be at stake in it.
//!
//! A battle has a *slot* in a plane of the two healths, with one plane for each way that its other counters can stand. Away
//! from a plane's edges a step moves by the same offsets from any slot, so slots share their lists of edges. A
//! pack's planes have only the hero's health, and there is one for each way that its monsters can stand.

use alloc::vec::Vec;

use super::planes::Planes;
use crate::combat::{Battle, Cursor};
use crate::solve::{Components, Interner};

pub(super) type Slot = u32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Edge {
    /// The bits of an `f64`, so that lists can be hashed.
    chance: u64,
    /// From the slot that it leaves, wrapping.
    pub offset: u32,
}

impl Edge {
    #[inline]
    pub(super) fn new(chance: f64, offset: u32) -> Self {
        Self { chance: chance.to_bits(), offset }
    }

    #[inline]
    pub(super) fn chance(self) -> f64 {
        f64::from_bits(self.chance)
    }

    #[inline]
    pub(super) fn to(self, from: Slot) -> Slot {
        from.wrapping_add(self.offset)
    }
}

/// What happens at a slot. Its numbers are places in [`FightGraph::lists`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Unreached,
    Lost,
    Won,
    /// By one of the fight's escapes.
    Fled(u32),
    /// Nobody chooses.
    Reply(u32),
    /// One for each act, unless it is refused here.
    Choose(Vec<Option<u32>>),
}

/// Places in [`FightGraph::shapes`]. A slot that waits to be listed is marked as lost until then.
pub(super) const UNREACHED: u32 = 0;
pub(super) const LOST: u32 = 1;

#[derive(Default)]
pub(super) struct FightGraph {
    pub layout: Layout,
    /// For each slot, a place in `shapes`.
    pub slots: Vec<u32>,
    pub shapes: Interner<Shape>,
    pub lists: Interner<Vec<Edge>>,
    /// By the steps that spend nothing.
    pub order: Components,
    /// Each slot's place in the order, if there is a cycle.
    pub places: Vec<u32>,
    /// The edges of all the slots together.
    pub size: usize,
}

#[derive(Default)]
pub(super) struct Layout {
    /// The hero's healths, and 0.
    pub row_len: u32,
    pub plane_len: u32,
    /// The first is the one that the fight begins in.
    pub planes: Interner<Battle>,
}

impl Layout {
    /// For a battle whose twins are sorted.
    #[inline]
    pub(super) fn slot(&self, planes: Planes<'_>, battle: Battle) -> Option<Slot> {
        let within = planes.row(&battle) * self.row_len + planes.health(&battle);
        Some(self.planes.find(&planes.plane_of(battle))? * self.plane_len + within)
    }

    /// Where the fight begins, for a hero of this health.
    #[inline]
    pub(super) fn opening(&self, health: usize) -> Slot {
        self.plane_len - self.row_len + health as u32
    }

    #[inline]
    pub(super) fn health(&self, slot: Slot) -> usize {
        (slot % self.row_len) as usize
    }

    pub(super) fn cursor(&self, slot: Slot) -> Cursor {
        self.planes.values()[(slot / self.plane_len) as usize].cursor()
    }
}

impl FightGraph {
    #[inline(always)]
    pub(super) fn shape(&self, slot: Slot) -> &Shape {
        &self.shapes.values()[self.slots[slot as usize] as usize]
    }

    #[inline]
    pub(super) fn edges(&self, list: u32) -> &[Edge] {
        &self.lists.values()[list as usize]
    }

    pub(super) fn bytes(&self) -> usize {
        let numbers = (self.slots.capacity() + self.places.capacity()) * size_of::<u32>();
        numbers + self.shapes.bytes() + self.lists.bytes() + self.layout.planes.bytes() + self.order.bytes()
    }
}
