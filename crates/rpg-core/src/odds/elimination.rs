//! Solving a cycle's equations directly, by removing one node after another.
//!
//! This is Gaussian elimination in the Grassmann–Taksar–Heyman form. It never subtracts, so it stays precise even
//! where the way out of a cycle is a chance in a billion.

use alloc::vec;
use alloc::vec::Vec;

use super::budget::Meter;
use super::cycle::Component;
use super::{Odds, OddsError};

/// A square table for this many nodes is 32 MiB.
const MOST_NODES: usize = 2048;
/// Multiplications that take as long as a draw.
const PER_DRAW: usize = 32;

pub(super) struct Eliminated {
    size: usize,
    /// Right of the diagonal, the chances of going to later nodes. Left of it, the share of each removed node taken on.
    table: Vec<f64>,
    /// Each node's chance of going anywhere but back to itself. 0 for one that is trapped for ever.
    onward: Vec<f64>,
}

impl Eliminated {
    /// At worst, in draws. `None` if there are too many nodes.
    pub(super) fn cost(size: usize) -> Option<usize> {
        (size <= MOST_NODES).then(|| size * size / (3 * PER_DRAW) * size)
    }

    /// `policy` is the branch that each node takes.
    pub(super) fn new(component: &Component, policy: &[usize], meter: &mut Meter) -> Result<Self, OddsError> {
        let size = policy.len();
        meter.spend(size + size * size / 8)?;
        let mut table = vec![0.0; size * size];
        for (row, &branch) in table.chunks_exact_mut(size).zip(policy) {
            component.links(branch).iter().for_each(|link| row[link.to as usize] += link.chance);
        }
        let mut leaks: Vec<_> = policy.iter().map(|&branch| component.leak(branch)).collect();
        let mut onward = vec![0.0; size];

        for node in 0..size {
            let (done, later) = table.split_at_mut((node + 1) * size);
            let removed = &done[node * size + node + 1..];
            onward[node] = leaks[node] + removed.iter().sum::<f64>();
            // To the nodes that lead to it, a trap is one more way out.
            let (leak, total) = if onward[node] > 0.0 { (leaks[node], onward[node]) } else { (1.0, 1.0) };
            for (other, row) in
                (node + 1..).zip(later.chunks_exact_mut(size)).filter(|(_, row)| row[node] > 0.0)
            {
                meter.spend(1 + removed.len() / PER_DRAW)?;
                let share = row[node] / total;
                row[node] = share;
                row[node + 1..]
                    .iter_mut()
                    .zip(removed)
                    .for_each(|(chance, through)| *chance += share * through);
                leaks[other] += share * leak;
            }
        }
        Ok(Self { size, table, onward })
    }

    fn at(&self, from: usize, to: usize) -> f64 {
        self.table[from * self.size + to]
    }

    /// Each node's odds, from what leaves the component at each.
    pub(super) fn odds(&self, mut odds: Vec<Odds>) -> Vec<Odds> {
        for node in 0..self.size {
            for earlier in 0..node {
                let theirs = odds[earlier];
                odds[node].add(self.at(node, earlier), theirs);
            }
            if self.onward[node] == 0.0 {
                odds[node] = Odds::LOST;
            }
        }
        for node in (0..self.size).rev() {
            for later in node + 1..self.size {
                let theirs = odds[later];
                odds[node].add(self.at(node, later), theirs);
            }
            odds[node] = odds[node].normal();
        }
        odds
    }

    /// How often each node is passed on average, from the chance of coming in at each.
    pub(super) fn visits(&self, mut visits: Vec<f64>) -> Vec<f64> {
        for node in 0..self.size {
            let arriving =
                visits[node] + (0..node).map(|earlier| visits[earlier] * self.at(earlier, node)).sum::<f64>();
            visits[node] = if self.onward[node] > 0.0 { arriving / self.onward[node] } else { 0.0 };
        }
        for node in (0..self.size).rev() {
            visits[node] +=
                (node + 1..self.size).map(|later| visits[later] * self.at(later, node)).sum::<f64>();
        }
        visits
    }
}
