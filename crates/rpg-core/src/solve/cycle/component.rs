//! A group of states as a small graph of its own, with all that lies outside it already added up.

use alloc::vec::Vec;
use core::ops::Range;

use crate::solve::budget::Meter;
use crate::solve::value::Value;
use crate::solve::{Side, SolveError};

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub chance: f64,
    pub to: u32,
}

/// One action, or the only way on.
pub(super) struct Branch<V> {
    pub node: u32,
    pub action: u32,
    /// The rewards, and the values of the outcomes that leave, weighted.
    pub exit: V,
    /// The chance of leaving.
    pub leak: f64,
    links: Range<u32>,
}

struct Node {
    side: Side,
    branches: Range<u32>,
}

/// Built one link, branch and node at a time. It is solved soonest if most links lead to earlier nodes.
pub(crate) struct Component<V> {
    nodes: Vec<Node>,
    pub(super) branches: Vec<Branch<V>>,
    links: Vec<Link>,
}

impl<V> Default for Component<V> {
    fn default() -> Self {
        Self { nodes: Vec::new(), branches: Vec::new(), links: Vec::new() }
    }
}

impl<V: Value> Component<V> {
    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
        self.branches.clear();
        self.links.clear();
    }

    #[inline(always)]
    pub(crate) fn add_link(&mut self, chance: f64, to: u32, meter: &mut Meter) -> Result<(), SolveError> {
        meter.push(&mut self.links, Link { chance, to })
    }

    /// Makes a branch of the links added since the last.
    #[inline(always)]
    pub(crate) fn end_branch(
        &mut self,
        action: u32,
        exit: V,
        leak: f64,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let links = self.branches.last().map_or(0, |last| last.links.end)..self.links.len() as u32;
        meter.push(&mut self.branches, Branch { node: self.nodes.len() as u32, action, exit, leak, links })
    }

    /// Makes a node of the branches added since the last.
    #[inline(always)]
    pub(crate) fn end_node(&mut self, side: Side, meter: &mut Meter) -> Result<(), SolveError> {
        let branches = self.nodes.last().map_or(0, |last| last.branches.end)..self.branches.len() as u32;
        meter.push(&mut self.nodes, Node { side, branches })
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Its links and branches: the cost of a pass over it.
    pub(super) fn size(&self) -> usize {
        self.links.len() + self.branches.len()
    }

    #[inline]
    pub(super) fn side(&self, node: usize) -> Side {
        self.nodes[node].side
    }

    #[inline]
    pub(super) fn choices(&self, node: usize) -> Range<u32> {
        self.nodes[node].branches.clone()
    }

    #[inline]
    pub(super) fn branch(&self, branch: u32) -> &Branch<V> {
        &self.branches[branch as usize]
    }

    #[inline]
    pub(super) fn links(&self, branch: u32) -> &[Link] {
        let links = &self.branch(branch).links;
        &self.links[links.start as usize..links.end as usize]
    }

    /// What a branch is worth, given each node's value.
    #[inline]
    pub(super) fn value(&self, branch: u32, values: &[V]) -> V {
        let mut sum = self.branch(branch).exit;
        self.links(branch).iter().for_each(|link| sum.add(link.chance, values[link.to as usize]));
        sum
    }
}
