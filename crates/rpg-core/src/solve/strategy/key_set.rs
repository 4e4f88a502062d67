//! A set of keys as a minimal acyclic automaton: a trie in which equal branches are one.
//!
//! A game's states are mostly combinations of a few values for each field, so this is far smaller than their list. It
//! is exact, and is searched as it stands.

use alloc::vec;
use alloc::vec::Vec;

use super::coder::{Reader, Writer};
use crate::solve::SolveError;
use crate::solve::budget::Meter;
use crate::solve::interner::Interner;

/// A byte, and the node that it leads to.
type Link = (u8, u32);

/// The node where every key ends.
const END: u32 = 0;

/// The first part of a [context](super::coder::Context).
const BYTE: u32 = 1;
const KIND: u32 = 2;
const NODE: u32 = 3;

/// The kinds of node that a link can lead to.
const NEW: u32 = 0;
const AS_THE_LINK_BEFORE: u32 = 1;
const EARLIER: u32 = 2;

/// Nodes are numbered in the order that a walk by rising bytes leaves them, so the root is last.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct KeySet {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

#[derive(Clone, PartialEq, Eq)]
struct Node {
    edges: core::ops::Range<usize>,
    /// How many ways there are to the end.
    keys: u32,
}

#[derive(Clone, PartialEq, Eq)]
struct Edge {
    byte: u8,
    to: u32,
    /// The keys of the node's earlier edges.
    skipped: u32,
}

impl KeySet {
    /// The keys must rise, and none may begin with another.
    pub(super) fn new<'a>(
        keys: impl Iterator<Item = &'a [u8]>,
        meter: &mut Meter,
    ) -> Result<Self, SolveError> {
        let mut known = Interner::<Vec<Link>>::default();
        known.add(Vec::new(), 0, meter)?;
        // The links of each node along the last key. Those past where the next key parts from it are complete.
        let (mut open, mut last) = (vec![Vec::new()], &[][..]);
        for key in keys.chain([&[][..]]) {
            meter.spend(key.len() / 4)?;
            let shared = last.iter().zip(key).take_while(|(one, other)| one == other).count();
            for depth in (shared..last.len()).rev() {
                let links = &mut open[depth + 1];
                let to = known
                    .find(links)
                    .map_or_else(|| known.add(links.clone(), size_of_val(&**links), meter), Ok)?;
                links.clear();
                open[depth].push((last[depth], to));
            }
            open.resize_with(open.len().max(key.len() + 1), Vec::new);
            last = key;
        }
        meter.hold(2 * known.bytes())?;
        let mut set = Self::of_end();
        for links in known.values()[1..].iter().chain(&open[..1]) {
            set.add(links).ok_or_else(|| meter.out_of_memory())?;
        }
        Ok(set)
    }

    fn of_end() -> Self {
        Self { nodes: vec![Node { edges: 0..0, keys: 1 }], edges: Vec::new() }
    }

    /// The number of a new node. `None` if it links to no node, or has too many keys to count.
    fn add(&mut self, links: &[Link]) -> Option<u32> {
        let (first, mut keys) = (self.edges.len(), 0_u32);
        for &(byte, to) in links {
            self.edges.push(Edge { byte, to, skipped: keys });
            keys = keys.checked_add(self.nodes.get(to as usize)?.keys)?;
        }
        self.nodes.push(Node { edges: first..self.edges.len(), keys });
        Some(self.root())
    }

    fn root(&self) -> u32 {
        self.nodes.len() as u32 - 1
    }

    fn edges(&self, node: u32) -> &[Edge] {
        &self.edges[self.nodes[node as usize].edges.clone()]
    }

    pub(super) fn len(&self) -> u32 {
        self.nodes[self.root() as usize].keys
    }

    /// How many keys are below this one, if it is in the set.
    pub(super) fn rank(&self, key: &[u8]) -> Option<u32> {
        let (node, rank) = key.iter().try_fold((self.root(), 0), |(node, rank), &byte| {
            let edge = self.edges(node).iter().find(|edge| edge.byte == byte)?;
            Some((edge.to, rank + edge.skipped))
        })?;
        (node == END).then_some(rank)
    }

    /// Walks from the root. A link is how far its byte is past the last, and then its node. A 0 ends a node.
    pub(super) fn write(&self, writer: &mut Writer) {
        let (mut path, mut left) = (vec![(self.edges(self.root()).iter(), None)], END);
        while let Some(depth) = path.len().checked_sub(1) {
            let (edges, before) = &mut path[depth];
            let (depth, floor) = (depth as u32, floor(*before));
            let Some(&Edge { byte, to, .. }) = edges.next() else {
                writer.number([BYTE, depth, floor], 0);
                path.pop();
                left += 1;
                continue;
            };
            writer.number([BYTE, depth, floor], u32::from(byte) + 1 - floor);
            let is_as_before = before.replace((byte, to)).is_some_and(|(_, earlier)| earlier == to);
            let kind = [(to > left, NEW), (is_as_before, AS_THE_LINK_BEFORE)].into_iter().find(|(is, _)| *is);
            let kind = kind.map_or(EARLIER, |(_, kind)| kind);
            writer.number([KIND, depth, floor], kind);
            match kind {
                NEW => path.push((self.edges(to).iter(), None)),
                EARLIER => writer.number([NODE, depth, 0], to),
                _ => {}
            }
        }
    }

    pub(super) fn read(reader: &mut Reader<'_>) -> Option<Self> {
        // The links of all the nodes on the path, and where each node's begin.
        let (mut set, mut links, mut path) = (Self::of_end(), Vec::<Link>::new(), vec![0]);
        while let Some(&first) = path.last() {
            let (depth, before) = (path.len() as u32 - 1, links[first..].last().copied());
            let floor = floor(before);
            let Some(rise) = reader.number([BYTE, depth, floor])?.checked_sub(1) else {
                let node = set.add(&links[first..])?;
                links.truncate(first);
                links.last_mut().into_iter().for_each(|(_, to)| *to = node);
                path.pop();
                continue;
            };
            let to = match reader.number([KIND, depth, floor])? {
                NEW => {
                    path.push(links.len() + 1);
                    END
                }
                AS_THE_LINK_BEFORE => before?.1,
                _ => reader.number([NODE, depth, 0])?,
            };
            links.push((floor.checked_add(rise)?.try_into().ok()?, to));
        }
        Some(set)
    }
}

/// The least byte that the link after this one can have.
fn floor(before: Option<Link>) -> u32 {
    before.map_or(0, |(byte, _)| u32::from(byte) + 1)
}
