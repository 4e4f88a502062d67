//! What the search keeps of the states that it has not yet solved.

use alloc::vec::Vec;
use core::hash::Hash;
use core::ops::Range;

use crate::solve::budget::Meter;
use crate::solve::table::{Id, Table};
use crate::solve::value::Value;
use crate::solve::{Side, SolveError};

/// An outcome that has not been added up yet.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edge {
    pub chance: f64,
    pub to: Id,
}

/// An outcome that was not solved when it was met.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub to: Id,
    /// Its place in the search's `waiting`, for a state that the table does not keep.
    pub waiting: u32,
}

/// One action, or the mix that a random policy takes.
pub(super) struct Branch<V> {
    pub action: u32,
    pub rewards: V,
    /// The outcomes before the first edge, weighted.
    pub known: V,
    /// The chance of those outcomes.
    pub leak: f64,
    pub edges: Range<u32>,
}

impl<V: Value> Branch<V> {
    /// With no outcome yet, and its edges to begin at this place.
    #[inline(always)]
    pub(super) fn new(action: usize, edges: usize) -> Self {
        Self {
            action: action as u32,
            rewards: V::ZERO,
            known: V::ZERO,
            leak: 0.0,
            edges: edges as u32..edges as u32,
        }
    }

    /// Once one outcome has to wait, so do the rest. They are then added in the same order whatever was solved
    /// before, and an answer does not depend on earlier questions even in its last digit.
    #[inline(always)]
    pub(super) fn add<S: Clone + Eq + Hash>(
        &mut self,
        edge: Edge,
        is_in_turn: bool,
        table: &Table<S, V>,
        edges: &mut Vec<Edge>,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        match if is_in_turn { table.solved_in_turn(edge.to) } else { table.solved_value(edge.to) } {
            Some(value) if self.edges.is_empty() => {
                self.known.add(edge.chance, value);
                self.leak += edge.chance;
            }
            _ if edge.to == Id::MAX => {}
            _ => {
                meter.push(edges, edge)?;
                self.edges.end += 1;
            }
        }
        Ok(())
    }
}

/// A state that has been expanded and not yet solved.
pub(super) struct Open {
    pub id: Id,
    pub waiting: u32,
    pub side: Side,
    pub fingerprint: u32,
    /// Those that it chooses among.
    pub branches: Range<u32>,
    /// Whether the next branch after those is the mover's mistake: an even mix of every action.
    pub slips: bool,
}

/// A state on the path from the root.
pub(super) struct Frame {
    pub open: usize,
    /// Those that it has yet to follow, which are the last.
    pub leads: Range<u32>,
    pub first_lead: u32,
    /// The earliest open state that it is known to lead back to.
    pub low: usize,
    pub loops: bool,
    /// The length of the search's `waiting` before it was expanded.
    pub waiting: usize,
    /// The turn that its forgettable outcomes are in. A state that is kept begins one.
    pub turn: u32,
}
