//! Solving every node that a game can reach.
//!
//! This is Tarjan's search for strongly connected components, without recursion. A component is complete only after
//! all that it leads to, so it can be solved there and then, and its edges forgotten. Most are one node: a plain sum.

use alloc::vec::Vec;
use core::hash::BuildHasher;
use core::ops::Range;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::budget::{EDGES, Meter, STATES};
use super::cycle::Component;
use super::expand::Expander;
use super::model::{Node, Phase};
use super::{Odds, OddsError, Solvable};

/// A node's place in [`Graph::records`].
pub(super) type Id = u32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub chance: f64,
    pub to: Id,
    pub branch: u8,
}

const UNSEEN: u32 = u32::MAX;
const SOLVED: u32 = u32::MAX - 1;

#[derive(Clone, Debug)]
pub(super) struct Record {
    pub node: Node,
    pub odds: Odds,
    /// The branch that the policy takes.
    pub branch: u8,
    /// Whether it is the first of its component in [`Graph::order`].
    pub leads: bool,
    /// [`UNSEEN`], [`SOLVED`], or its place among the open nodes.
    mark: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Graph {
    ids: HashTable<Id>,
    pub records: Vec<Record>,
    /// Solved nodes by component, each after all that it leads to.
    pub order: Vec<Id>,
    /// The size at which the question in hand is past its budget.
    pub most_states: usize,
}

/// A node that has been expanded and not yet solved.
struct Open {
    id: Id,
    edges: Range<usize>,
}

/// A node on the path from the root.
struct Frame {
    open: usize,
    next_edge: usize,
    /// The earliest open node that it is known to lead back to.
    low: usize,
    loops: bool,
}

#[inline]
fn hash(node: &Node) -> u64 {
    FixedState::default().hash_one(node)
}

impl Graph {
    #[inline(always)]
    pub(super) fn find(&self, node: Node) -> Option<Id> {
        self.ids.find(hash(&node), |&id| self.records[id as usize].node == node).copied()
    }

    #[inline]
    fn intern(&mut self, node: Node) -> Id {
        self.find(node).unwrap_or_else(|| self.insert(node))
    }

    #[cold]
    fn insert(&mut self, node: Node) -> Id {
        let id = self.records.len() as Id;
        self.records.push(Record { node, odds: Odds::LOST, branch: 0, leads: false, mark: UNSEEN });
        self.ids.insert_unique(hash(&node), id, |&id| hash(&self.records[id as usize].node));
        id
    }

    /// After an error the graph is half solved, and must be thrown away.
    pub(super) fn solve<S: Solvable>(
        &mut self,
        root: Node,
        expander: &mut Expander<'_, S>,
    ) -> Result<Id, OddsError> {
        let root = self.intern(root);
        let (mut edges, mut open, mut path) = (Vec::<Edge>::new(), Vec::<Open>::new(), Vec::<Frame>::new());
        let mut targets = Vec::new();
        let mut descend = (self.records[root as usize].mark == UNSEEN).then_some(root);
        loop {
            if let Some(id) = descend.take() {
                let first = edges.len();
                expander.expand(self.records[id as usize].node, |branch, chance, next| {
                    edges.push(Edge { chance, to: UNSEEN, branch });
                    targets.push(next);
                    if targets.len() > STATES { Err(OddsError::TooLarge) } else { Ok(()) }
                })?;
                // Looked up in a loop of their own, so that the processor can wait for several at once.
                for (edge, target) in edges[first..].iter_mut().zip(targets.drain(..)) {
                    edge.to = self.intern(target);
                }
                if self.records.len() > self.most_states || edges.len() > EDGES {
                    return Err(OddsError::TooLarge);
                }
                self.records[id as usize].mark = open.len() as u32;
                path.push(Frame { open: open.len(), next_edge: first, low: open.len(), loops: false });
                open.push(Open { id, edges: first..edges.len() });
            }
            let Some(frame) = path.last_mut() else { return Ok(root) };
            for edge in &edges[frame.next_edge..open[frame.open].edges.end] {
                frame.next_edge += 1;
                match self.records[edge.to as usize].mark {
                    SOLVED => {}
                    UNSEEN => {
                        descend = Some(edge.to);
                        break;
                    }
                    at => (frame.low, frame.loops) = (frame.low.min(at as usize), true),
                }
            }
            if descend.is_some() {
                continue;
            }

            let Frame { open: at, low, loops, .. } = *frame;
            path.pop();
            if let Some(parent) = path.last_mut().filter(|_| low < at) {
                (parent.low, parent.loops) = (parent.low.min(low), true);
                continue;
            }
            if loops {
                self.solve_cycle(&open[at..], &edges, &mut expander.odometer.meter)?;
            } else {
                self.solve_node(open[at].id, &edges[open[at].edges.clone()]);
            }
            self.records[open[at].id as usize].leads = true;
            edges.truncate(open[at].edges.start);
            for member in open.drain(at..) {
                self.records[member.id as usize].mark = SOLVED;
                self.order.push(member.id);
            }
        }
    }

    #[inline]
    fn solve_node(&mut self, id: Id, edges: &[Edge]) {
        let mut best = None::<(Odds, u8)>;
        for branch in edges.chunk_by(|a, b| a.branch == b.branch) {
            let mut sum = Odds::NOTHING;
            branch.iter().for_each(|edge| sum.add(edge.chance, self.records[edge.to as usize].odds));
            if best.is_none_or(|(best, _)| sum.beats(best, 0.0)) {
                best = Some((sum, branch[0].branch));
            }
        }
        let record = &mut self.records[id as usize];
        let ending = if record.node.phase == Phase::Won { Odds::WON } else { Odds::LOST };
        (record.odds, record.branch) = best.map_or((ending, 0), |(odds, branch)| (odds.normal(), branch));
    }

    fn solve_cycle(&mut self, members: &[Open], edges: &[Edge], meter: &mut Meter) -> Result<(), OddsError> {
        let first = self.records[members[0].id as usize].mark;
        let component = Component::new(members.iter().map(|member| &edges[member.edges.clone()]), |id| {
            let record = &self.records[id as usize];
            if record.mark == SOLVED { Err(record.odds) } else { Ok(record.mark - first) }
        });
        for (member, (odds, branch)) in members.iter().zip(component.solve(meter)?) {
            let record = &mut self.records[member.id as usize];
            (record.odds, record.branch) = (odds, branch);
        }
        Ok(())
    }
}
