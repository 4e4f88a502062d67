//! Solving nodes that lead back to each other, as they do when both sides can miss.
//!
//! Iteration raises the chance of a win and of a loss from 0, so what is missing from their sum bounds the error.
//! Where that gap closes too slowly, or cannot because play could stall, policy iteration solves the equations.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::budget::Meter;
use super::elimination::Eliminated;
use super::graph::{Edge, Id};
use super::{Odds, OddsError};

/// The chance that iteration may leave unaccounted for in one component.
pub(super) const TOLERANCE: f64 = 1e-13;

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub chance: f64,
    pub to: u32,
}

/// One action, or the only way on.
struct Branch {
    label: u8,
    links: Range<usize>,
    /// What leaves the component, weighted by how it then ends.
    exit: Odds,
}

pub(super) struct Component {
    /// Each node's branches.
    nodes: Vec<Range<usize>>,
    branches: Vec<Branch>,
    links: Vec<Link>,
}

impl Component {
    /// `locate` gives a node's place among `members`, or the odds of one that is outside.
    pub(super) fn new<'a>(
        members: impl Iterator<Item = &'a [Edge]>,
        locate: impl Fn(Id) -> Result<u32, Odds>,
    ) -> Self {
        let (mut nodes, mut branches, mut links) = (Vec::new(), Vec::new(), Vec::new());
        for edges in members {
            let first_branch = branches.len();
            for branch in edges.chunk_by(|a, b| a.branch == b.branch) {
                let (first_link, mut exit) = (links.len(), Odds::NOTHING);
                for edge in branch {
                    match locate(edge.to) {
                        Ok(to) => links.push(Link { chance: edge.chance, to }),
                        Err(odds) => exit.add(edge.chance, odds),
                    }
                }
                branches.push(Branch { label: branch[0].branch, links: first_link..links.len(), exit });
            }
            nodes.push(first_branch..branches.len());
        }
        Self { nodes, branches, links }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn links(&self, branch: usize) -> &[Link] {
        &self.links[self.branches[branch].links.clone()]
    }

    pub(super) fn leak(&self, branch: usize) -> f64 {
        self.branches[branch].exit.win + self.branches[branch].exit.risk
    }

    pub(super) fn is_closed(&self) -> bool {
        (0..self.branches.len()).all(|branch| self.leak(branch) == 0.0)
    }

    /// One pass over the links, in draws.
    pub(super) fn sweep_cost(&self) -> usize {
        1 + (self.links.len() + self.branches.len()) / 8
    }

    /// The sweeps to try: as many as cost what elimination would, so that the slower method at most doubles the time.
    pub(super) fn patience(&self) -> usize {
        Eliminated::cost(self.len()).map_or(usize::MAX, |cost| cost / self.sweep_cost())
    }

    /// Each node's odds, and the label of the branch to take.
    pub(super) fn solve(&self, meter: &mut Meter) -> Result<impl Iterator<Item = (Odds, u8)>, OddsError> {
        let mut odds = vec![Odds::NOTHING; self.len()];
        let policy = if self.is_closed() {
            self.nodes.iter().map(|branches| branches.start).collect()
        } else {
            let settled = self.iterate(&mut odds, meter)?;
            let policy = self.leaving_policy(&odds, meter)?;
            if settled { policy } else { self.improve(policy, &mut odds, meter)? }
        };
        Ok(odds.into_iter().zip(policy).map(|(odds, branch)| (odds.normal(), self.branches[branch].label)))
    }

    #[inline]
    fn value(&self, branch: usize, odds: &[Odds]) -> Odds {
        let mut sum = self.branches[branch].exit;
        self.links(branch).iter().for_each(|link| sum.add(link.chance, odds[link.to as usize]));
        sum
    }

    fn iterate(&self, odds: &mut [Odds], meter: &mut Meter) -> Result<bool, OddsError> {
        for _ in 0..self.patience() {
            meter.spend(self.sweep_cost())?;
            let mut gap = 0.0_f64;
            // Backwards, because the search found each node before those that it leads to.
            for (node, branches) in self.nodes.iter().enumerate().rev() {
                odds[node] = branches.clone().map(|branch| self.value(branch, odds)).fold(
                    Odds::LOST,
                    |best, value| Odds { win: best.win.max(value.win), risk: best.risk.min(value.risk) },
                );
                gap = gap.max(1.0 - odds[node].win - odds[node].risk);
            }
            if gap < TOLERANCE {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Branches that are as good as any, and that always get out in the end.
    ///
    /// Taking the best-looking branch is not enough: stalling looks exactly as good as the win that it puts off.
    fn leaving_policy(&self, odds: &[Odds], meter: &mut Meter) -> Result<Vec<usize>, OddsError> {
        let values: Vec<_> = (0..self.branches.len()).map(|branch| self.value(branch, odds).win).collect();
        let mut policy = vec![None; self.len()];
        let (mut left, mut slack) = (self.len(), 0.0);
        while left > 0 && slack < 16.0 {
            meter.spend(self.sweep_cost())?;
            let before = left;
            for (node, branches) in self.nodes.iter().enumerate().rev() {
                if policy[node].is_some() {
                    continue;
                }
                let best = values[branches.clone()].iter().copied().fold(0.0, f64::max);
                let leaves = |branch| {
                    self.leak(branch) > 0.0
                        || self.links(branch).iter().any(|l| policy[l.to as usize].is_some())
                };
                policy[node] =
                    branches.clone().find(|&branch| values[branch] >= best - slack && leaves(branch));
                left -= usize::from(policy[node].is_some());
            }
            if left == before {
                slack = f64::max(slack * 16.0, f64::EPSILON);
            }
        }
        Ok(policy
            .into_iter()
            .zip(&self.nodes)
            .map(|(branch, branches)| branch.unwrap_or(branches.start))
            .collect())
    }

    /// Policy iteration. Switching only for a real gain keeps a policy that gets out from becoming one that stalls.
    fn improve(
        &self,
        mut policy: Vec<usize>,
        odds: &mut Vec<Odds>,
        meter: &mut Meter,
    ) -> Result<Vec<usize>, OddsError> {
        loop {
            let exits = policy.iter().map(|&branch| self.branches[branch].exit).collect();
            *odds = Eliminated::new(self, &policy, meter)?.odds(exits);
            let mut switched = false;
            for (chosen, branches) in policy.iter_mut().zip(&self.nodes) {
                for branch in branches.clone() {
                    if self.value(branch, odds).beats(self.value(*chosen, odds), TOLERANCE) {
                        (*chosen, switched) = (branch, true);
                    }
                }
            }
            if !switched {
                return Ok(policy);
            }
        }
    }
}
