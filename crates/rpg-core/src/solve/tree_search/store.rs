//! Where a search keeps its nodes. Nothing here ever moves or rebuilds the whole, which would stall a frame.

use alloc::vec::Vec;
use core::hash::Hash;
use core::ops::{Index, IndexMut};

use hashbrown::HashTable;

use super::node::{Node, NodeId};
use crate::solve::interner::hash;

/// The nodes in one allocation.
const PAGE: usize = 512;
/// The hash tables, which grow at different times.
const SHARDS: usize = 32;

#[derive(Clone)]
pub(super) struct Store<S, A> {
    pages: Vec<Vec<Node<S, A>>>,
    shards: [HashTable<Key>; SHARDS],
    vacant: Vec<NodeId>,
}

/// It holds the hash, so that a table grows without reading any node.
#[derive(Clone, Copy)]
struct Key {
    hash: u32,
    node: NodeId,
}

/// A table reads the top bits and the bottom ones, and the lowest have already picked the table.
#[inline]
fn spread(hash: u32) -> u64 {
    (u64::from(hash) << 32) | u64::from(hash / SHARDS as u32)
}

impl<S: Eq + Hash, A> Store<S, A> {
    pub(super) fn new() -> Self {
        Self { pages: Vec::new(), shards: Default::default(), vacant: Vec::new() }
    }

    /// How many ids there are, with the vacant ones.
    pub(super) fn places(&self) -> usize {
        self.pages.last().map_or(0, |last| (self.pages.len() - 1) * PAGE + last.len())
    }

    pub(super) fn len(&self) -> usize {
        self.places() - self.vacant.len()
    }

    pub(super) fn find(&self, state: &S) -> Option<NodeId> {
        self.find_hashed(state, hash(state) as u32)
    }

    #[inline]
    fn find_hashed(&self, state: &S, hash: u32) -> Option<NodeId> {
        let is_it = |key: &Key| key.hash == hash && self[key.node].state == *state;
        self.shards[hash as usize % SHARDS].find(spread(hash), is_it).map(|key| key.node)
    }

    /// A state's node, which is made on this walk if it has none.
    pub(super) fn find_or_add(&mut self, state: S, walk: u64) -> NodeId {
        let hash = hash(&state) as u32;
        self.find_hashed(&state, hash).unwrap_or_else(|| {
            let node = self.place(Node::new(state, walk));
            let shard = &mut self.shards[hash as usize % SHARDS];
            shard.insert_unique(spread(hash), Key { hash, node }, |key| spread(key.hash));
            node
        })
    }

    fn place(&mut self, node: Node<S, A>) -> NodeId {
        if let Some(id) = self.vacant.pop() {
            self[id] = node;
            return id;
        }
        let place = self.places();
        if place.is_multiple_of(PAGE) {
            self.pages.push(Vec::with_capacity(PAGE));
        }
        self.pages[place / PAGE].push(node);
        NodeId(place as u32)
    }

    /// Its state stays in place until another takes that.
    pub(super) fn remove(&mut self, node: NodeId) {
        let hash = hash(&self[node].state) as u32;
        let shard = &mut self.shards[hash as usize % SHARDS];
        if let Ok(entry) = shard.find_entry(spread(hash), |key| key.node == node) {
            entry.remove();
        }
        self[node].is_vacant = true;
        self.vacant.push(node);
    }
}

impl<S, A> Index<NodeId> for Store<S, A> {
    type Output = Node<S, A>;

    #[inline]
    fn index(&self, NodeId(place): NodeId) -> &Node<S, A> {
        &self.pages[place as usize / PAGE][place as usize % PAGE]
    }
}

impl<S, A> IndexMut<NodeId> for Store<S, A> {
    #[inline]
    fn index_mut(&mut self, NodeId(place): NodeId) -> &mut Node<S, A> {
        &mut self.pages[place as usize / PAGE][place as usize % PAGE]
    }
}
