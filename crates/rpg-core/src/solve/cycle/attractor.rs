//! Which nodes can get out of a component, and by which branch. No number is needed for that.

use alloc::vec::Vec;

use super::component::Component;
use crate::solve::SolveError;
use crate::solve::budget::Meter;
use crate::solve::value::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Barred,
    Unknown,
    LeadsOut,
}

/// A search backwards from the ways out.
#[derive(Default)]
pub(super) struct Attractor {
    /// For each node that can get out, a branch that can leave or bring it nearer to leaving.
    pub ways: Vec<Option<u32>>,
    standings: Vec<Standing>,
    /// For each node, how many more of its branches must lead out.
    needed: Vec<u32>,
    queue: Vec<u32>,
    /// The branches that link to each node: those of node `n` end at `arrival_ends[n]`.
    arrivals: Vec<u32>,
    arrival_ends: Vec<u32>,
}

impl Attractor {
    /// A node gets out if one of its `allowed` branches can. Where `must_all` holds, every branch has to.
    pub(super) fn search<V: Value>(
        &mut self,
        component: &Component<V>,
        must_all: impl Fn(usize) -> bool,
        allowed: impl Fn(usize, u32) -> bool,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let nodes = component.len();
        meter.spend(1 + component.size() / 2)?;
        meter.fill(&mut self.ways, nodes, None)?;
        meter.fill(&mut self.needed, nodes, 1)?;
        meter.fill(&mut self.standings, component.branches.len(), Standing::Barred)?;
        self.queue.clear();
        meter.reserve(&mut self.queue, nodes)?;
        for node in 0..nodes {
            if must_all(node) {
                self.needed[node] = component.choices(node).len() as u32;
            }
            for branch in component.choices(node).filter(|&branch| allowed(node, branch)) {
                self.standings[branch as usize] = Standing::Unknown;
                if component.branch(branch).leak > 0.0 {
                    self.admit(branch, node);
                }
            }
        }

        let searches = self.queue.len() < nodes;
        if searches {
            self.list_arrivals(component, meter)?;
        }
        let mut next = 0;
        while let Some(node) = self.queue.get(next).map(|&node| node as usize) {
            next += 1;
            self.ways[node] = self.likeliest_way(component, node);
            if searches {
                let first = node.checked_sub(1).map_or(0, |before| self.arrival_ends[before]);
                for at in first..self.arrival_ends[node] {
                    let branch = self.arrivals[at as usize];
                    self.admit(branch, component.branch(branch).node as usize);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn admit(&mut self, branch: u32, node: usize) {
        if self.standings[branch as usize] == Standing::Unknown {
            self.standings[branch as usize] = Standing::LeadsOut;
            if self.needed[node] == 1 {
                self.queue.push(node as u32);
            }
            self.needed[node] = self.needed[node].saturating_sub(1);
        }
    }

    /// Not just any way: a long run of unlikely ones would take longer to get out than `f64` can count.
    fn likeliest_way<V: Value>(&self, component: &Component<V>, node: usize) -> Option<u32> {
        let mut best = None::<(u32, f64)>;
        for branch in component.choices(node).filter(|&b| self.standings[b as usize] == Standing::LeadsOut) {
            let nearer = component.links(branch).iter().filter(|link| self.ways[link.to as usize].is_some());
            let chance = nearer.fold(component.branch(branch).leak, |sum, link| sum + link.chance);
            if best.is_none_or(|(_, best)| chance > best * (1.0 + 1e-9)) {
                best = Some((branch, chance));
            }
        }
        best.map(|(branch, _)| branch)
    }

    /// A counting sort of the links by where they lead.
    fn list_arrivals<V: Value>(
        &mut self,
        component: &Component<V>,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let links = || {
            let unknown = (0..).zip(&self.standings).filter(|(_, standing)| **standing == Standing::Unknown);
            unknown.flat_map(|(branch, _)| component.links(branch).iter().map(move |link| (branch, link.to)))
        };
        meter.fill(&mut self.arrival_ends, component.len(), 0)?;
        links().for_each(|(_, to)| self.arrival_ends[to as usize] += 1);
        let mut total = 0;
        for end in &mut self.arrival_ends {
            total += core::mem::replace(end, total);
        }
        meter.fill(&mut self.arrivals, total as usize, 0)?;
        links().for_each(|(branch, to)| {
            self.arrivals[self.arrival_ends[to as usize] as usize] = branch;
            self.arrival_ends[to as usize] += 1;
        });
        Ok(())
    }
}
