//! One layer of a fight: the steps that can be taken in it, and the layers that they lead to.
//!
//! Layers are held in a *window*, a ring of just those that one layer's steps can reach.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use super::fight_graph::{Edge, FightGraph, Shape, Slot};
use crate::combat::{Choice, Stock};

pub(super) struct Layer {
    pub graph: Arc<FightGraph>,
    /// Where in the window it begins.
    pub base: usize,
    /// For each act, where the layer that it leads to begins; `None` if there is none of it left.
    pub act_bases: Vec<Option<usize>>,
    /// The chance that a choice is any legal act.
    pub mistakes: f64,
}

/// Where one step can lead.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub chance: f64,
    pub base: usize,
    pub slot: Slot,
}

impl Layer {
    pub(super) fn new(
        graph: Arc<FightGraph>,
        acts: &[Choice],
        stock: &Stock,
        number: usize,
        mistakes: f64,
    ) -> Self {
        let base = |layer: usize| layer % stock.window() * graph.slots.len();
        let act_bases = acts.iter().map(|act| stock.after(number, act.action).map(base)).collect();
        Self { base: base(number), act_bases, graph, mistakes }
    }

    /// The edges of an act and where their layer begins, unless it cannot be taken at this slot.
    #[inline]
    pub(super) fn act(&self, slot: Slot, act: usize) -> Option<(&[Edge], usize)> {
        let Shape::Choose(lists) = self.graph.shape(slot) else { return None };
        Some((self.graph.edges(lists[act]?), self.act_bases[act]?))
    }

    /// Each act that can be taken at a slot, with its edges and where their layer begins. A reply is one such, act 0.
    pub(super) fn branches(&self, slot: Slot) -> impl Iterator<Item = (u8, &[Edge], usize)> {
        let (reply, lists) = match self.graph.shape(slot) {
            Shape::Reply(list) => (Some((0, *list, self.base)), &[][..]),
            Shape::Choose(lists) => (None, &lists[..]),
            _ => (None, &[][..]),
        };
        let acts = (0..)
            .zip(lists.iter().zip(&self.act_bases))
            .filter_map(|(act, (list, base))| Some((act, (*list)?, (*base)?)));
        reply.into_iter().chain(acts).map(|(act, list, base)| (act, self.graph.edges(list), base))
    }

    /// What can come of a slot where one of its branches is meant, mistakes included.
    #[inline]
    pub(super) fn outcomes(&self, slot: Slot, meant: u8) -> impl Iterator<Item = Outcome> {
        let slip = if self.mistakes > 0.0 && self.is_choice(slot) { self.mistakes } else { 0.0 };
        let each = if slip > 0.0 { slip / self.branches(slot).count() as f64 } else { 0.0 };
        self.branches(slot).flat_map(move |(act, edges, base)| {
            let share = if act == meant { 1.0 - slip + each } else { each };
            let edges = if share > 0.0 { edges } else { &[] };
            edges.iter().map(move |edge| Outcome { chance: share * edge.chance(), base, slot: edge.to(slot) })
        })
    }

    pub(super) fn is_choice(&self, slot: Slot) -> bool {
        matches!(self.graph.shape(slot), Shape::Choose(_))
    }

    /// The place within a cycle of this layer of a slot in any layer, if it is in that cycle.
    #[inline]
    pub(super) fn place_in(&self, cycle: &Range<usize>, base: usize, slot: Slot) -> Option<u32> {
        let place = self.graph.places[slot as usize] as usize;
        (cycle.contains(&place) && base == self.base).then(|| (place - cycle.start) as u32)
    }
}
