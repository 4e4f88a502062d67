//! Solving a policy's equations directly, by removing one node after another.
//!
//! This is sparse Gaussian elimination in the Grassmann–Taksar–Heyman form. It never subtracts, so it stays precise
//! even where the way out of a cycle is a chance in a billion. Nodes come in the order that the search left them, so
//! only the few that links lead back to are ever filled in.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::component::{Component, Link};
use crate::solve::SolveError;
use crate::solve::budget::Meter;
use crate::solve::value::Value;

/// A node once those before it are removed. Its entries end at these places.
#[derive(Clone, Copy)]
struct Row {
    earlier_end: u32,
    later_end: u32,
    /// Its chance of going anywhere but back to itself. 0 for one that is trapped for ever.
    onward: f64,
    /// The share of that which leaves the component.
    leak: f64,
}

#[derive(Default)]
pub(super) struct Elimination {
    rows: Vec<Row>,
    /// For each row the removed nodes that it passed through, and then the shares that go to later nodes.
    entries: Vec<Link>,
    /// The row in hand, spread out, with the earlier and the later nodes that it has.
    spread: Vec<f64>,
    earlier: BinaryHeap<Reverse<u32>>,
    later: Vec<u32>,
    is_abandoned: bool,
}

impl Elimination {
    pub(super) fn begin(&mut self, nodes: usize, meter: &mut Meter) -> Result<(), SolveError> {
        meter.fill(&mut self.spread, nodes, 0.0)?;
        self.rows.clear();
        self.entries.clear();
        self.earlier.clear();
        self.later.clear();
        self.is_abandoned = false;
        meter.reserve(&mut self.rows, nodes)
    }

    /// Goes on for about `effort` multiplications, and returns whether every node is removed. `policy` is the branch
    /// that each node takes. Without the memory for it, it is abandoned and never finishes.
    pub(super) fn factor<V: Value>(
        &mut self,
        component: &Component<V>,
        policy: &[u32],
        mut effort: usize,
        meter: &mut Meter,
    ) -> Result<bool, SolveError> {
        let done = self.rows.len();
        for (node, &branch) in (done as u32..).zip(&policy[done..]) {
            if effort == 0 || self.is_abandoned {
                return Ok(false);
            }
            let Some(cost) = self.reduce(node, component.links(branch), component.branch(branch).leak, meter)
            else {
                self.abandon(meter);
                return Ok(false);
            };
            meter.spend(1 + cost / 4)?;
            effort = effort.saturating_sub(cost);
        }
        Ok(true)
    }

    pub(super) fn abandon(&mut self, meter: &mut Meter) {
        meter.free(core::mem::take(&mut self.entries));
        self.is_abandoned = true;
    }

    /// Makes a node's row, and returns the cost. `None` if there is no memory for it.
    fn reduce(&mut self, node: u32, links: &[Link], mut leak: f64, meter: &mut Meter) -> Option<usize> {
        let mut cost = links.len();
        links.iter().for_each(|link| self.scatter(node, link.to, link.chance));
        while let Some(Reverse(removed)) = self.earlier.pop() {
            let chance = core::mem::take(&mut self.spread[removed as usize]);
            meter.push(&mut self.entries, Link { chance, to: removed }).ok()?;
            let row = self.rows[removed as usize];
            leak += chance * row.leak;
            cost += 4 + (row.later_end - row.earlier_end) as usize;
            for at in row.earlier_end..row.later_end {
                let link = self.entries[at as usize];
                self.scatter(node, link.to, chance * link.chance);
            }
        }

        let earlier_end = self.entries.len() as u32;
        let onward = self.later.iter().fold(leak, |sum, &to| sum + self.spread[to as usize]);
        meter.reserve(&mut self.entries, self.later.len()).ok()?;
        for to in self.later.drain(..) {
            self.entries.push(Link { chance: core::mem::take(&mut self.spread[to as usize]) / onward, to });
        }
        // To the nodes that lead to it, a trap is one more way out.
        let leak = if onward > 0.0 { leak / onward } else { 1.0 };
        self.rows.push(Row { earlier_end, later_end: self.entries.len() as u32, onward, leak });
        Some(cost)
    }

    #[inline]
    fn scatter(&mut self, node: u32, to: u32, chance: f64) {
        if to == node || chance == 0.0 {
            return;
        }
        let sum = &mut self.spread[to as usize];
        match *sum {
            0.0 if to < node => self.earlier.push(Reverse(to)),
            0.0 => self.later.push(to),
            _ => {}
        }
        *sum += chance;
    }

    #[inline]
    fn earlier_links(&self, node: usize) -> &[Link] {
        let first = node.checked_sub(1).map_or(0, |before| self.rows[before].later_end);
        &self.entries[first as usize..self.rows[node].earlier_end as usize]
    }

    #[inline]
    fn later_links(&self, node: usize) -> &[Link] {
        &self.entries[self.rows[node].earlier_end as usize..self.rows[node].later_end as usize]
    }

    /// Each node's value under the policy that was factored.
    pub(super) fn values<V: Value>(&self, component: &Component<V>, policy: &[u32], values: &mut [V]) {
        for (node, row) in self.rows.iter().enumerate() {
            let mut sum = component.branch(policy[node]).exit;
            self.earlier_links(node).iter().for_each(|link| sum.add(link.chance, values[link.to as usize]));
            values[node] = if row.onward > 0.0 { sum.divided(row.onward) } else { V::ENDLESS };
        }
        for node in (0..self.rows.len()).rev() {
            let mut sum = values[node];
            self.later_links(node).iter().for_each(|link| sum.add(link.chance, values[link.to as usize]));
            values[node] = sum.normal();
        }
    }

    /// Turns the chance of coming in at each node into how often it is passed on average. A trap counts for nothing.
    pub(super) fn visits(&self, visits: &mut [f64]) {
        for node in 0..self.rows.len() {
            let arriving = visits[node];
            self.later_links(node).iter().for_each(|link| visits[link.to as usize] += arriving * link.chance);
        }
        for (node, row) in self.rows.iter().enumerate().rev() {
            let passes = if row.onward > 0.0 { visits[node] / row.onward } else { 0.0 };
            visits[node] = passes;
            self.earlier_links(node).iter().for_each(|link| visits[link.to as usize] += passes * link.chance);
        }
    }
}
