//! The strongly connected components of a graph whose nodes are already numbered: Tarjan's search, without recursion.

use alloc::vec::Vec;
use core::ops::Range;

use super::SolveError;
use super::budget::Meter;

/// Nodes in an order where each component comes after all that it leads to.
#[derive(Clone, Default)]
pub(crate) struct Components {
    pub nodes: Vec<u32>,
    /// The stretches of `nodes` that lead back to themselves.
    pub cycles: Vec<Range<usize>>,
}

/// A run of nodes that are each a component with no loop, or else one cycle.
pub(crate) enum Stretch {
    Plain(Range<usize>),
    Cycle(Range<usize>),
}

struct Frame<I> {
    node: u32,
    successors: I,
    low: u32,
    loops: bool,
}

const DONE: u32 = u32::MAX;

impl Components {
    /// Of all that the roots lead to, among nodes numbered below `count`.
    pub(crate) fn find<I: Iterator<Item = u32>>(
        count: usize,
        roots: impl Iterator<Item = u32>,
        successors: impl Fn(u32) -> I,
        meter: &mut Meter,
    ) -> Result<Self, SolveError> {
        // A mark is 0, `DONE`, or the count of open nodes when it was opened.
        let (mut marks, mut path, mut finished) = (Vec::new(), Vec::new(), Vec::new());
        meter.fill(&mut marks, count, 0)?;
        let (mut found, mut open) = (Self::default(), 0);
        for root in roots {
            let mut next = (marks[root as usize] == 0).then_some(root);
            loop {
                if let Some(node) = next {
                    open += 1;
                    marks[node as usize] = open;
                    meter.push(
                        &mut path,
                        Frame { node, successors: successors(node), low: open, loops: false },
                    )?;
                }
                let Some(frame) = path.last_mut() else { break };
                next = frame.next_unseen(&marks);
                if next.is_some() {
                    continue;
                }
                let (node, low, loops) = (frame.node, frame.low, frame.loops);
                path.pop();
                meter.push(&mut finished, node)?;
                match path.last_mut() {
                    Some(parent) if low < marks[node as usize] => {
                        (parent.low, parent.loops) = (parent.low.min(low), true)
                    }
                    _ => {
                        let members = finished.drain(finished.len() - (open + 1 - low) as usize..);
                        found.add(members.inspect(|&member| marks[member as usize] = DONE), loops, meter)?;
                        open = low - 1;
                    }
                }
            }
        }
        meter.free(marks);
        meter.free(path);
        meter.free(finished);
        Ok(found)
    }

    #[inline]
    pub(super) fn add(
        &mut self,
        members: impl ExactSizeIterator<Item = u32>,
        loops: bool,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let start = self.nodes.len();
        meter.reserve(&mut self.nodes, members.len())?;
        self.nodes.extend(members);
        if loops { meter.push(&mut self.cycles, start..self.nodes.len()) } else { Ok(()) }
    }

    /// All the nodes, in order.
    pub(crate) fn stretches(&self) -> impl DoubleEndedIterator<Item = Stretch> {
        (0..=self.cycles.len()).flat_map(|at| {
            let (start, cycle) =
                (at.checked_sub(1).map_or(0, |before| self.cycles[before].end), self.cycles.get(at));
            let plain = Stretch::Plain(start..cycle.map_or(self.nodes.len(), |cycle| cycle.start));
            [Some(plain), cycle.cloned().map(Stretch::Cycle)].into_iter().flatten()
        })
    }

    /// Each component's nodes, in order.
    pub(crate) fn each(&self) -> impl Iterator<Item = &[u32]> {
        self.stretches().flat_map(|stretch| match stretch {
            Stretch::Plain(range) => self.nodes[range].chunks(1),
            Stretch::Cycle(range) => self.nodes[range].chunks(usize::MAX),
        })
    }

    pub(crate) fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<u32>() + self.cycles.capacity() * size_of::<Range<usize>>()
    }
}

impl<I: Iterator<Item = u32>> Frame<I> {
    #[inline]
    fn next_unseen(&mut self, marks: &[u32]) -> Option<u32> {
        for to in &mut self.successors {
            match marks[to as usize] {
                DONE => {}
                0 => return Some(to),
                mark => (self.low, self.loops) = (self.low.min(mark), true),
            }
        }
        None
    }
}
