//! The health left after a fight: chance poured in at one node, and followed through a solved graph.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::budget::Meter;
use super::cycle::{Component, TOLERANCE};
use super::elimination::Eliminated;
use super::expand::Expander;
use super::graph::{Edge, Graph, Id};
use super::model::Phase;
use super::{Distribution, Odds, OddsError, Solvable};

impl Graph {
    pub(super) fn health_left<S: Solvable>(
        &self,
        root: Id,
        expander: &mut Expander<'_, S>,
    ) -> Result<Distribution, OddsError> {
        let ends_fight = |id: Id| {
            matches!(self.records[id as usize].node.phase, Phase::Between | Phase::Won | Phase::Lost)
        };
        let mut chances = vec![0.0; self.records.len()];
        // Before an encounter, the fight in question is the next one.
        if self.records[root as usize].node.phase == Phase::Between {
            self.edges(root, expander)?.iter().for_each(|edge| chances[edge.to as usize] += edge.chance);
        } else {
            chances[root as usize] = 1.0;
        }

        let mut end = self.order.len();
        while let Some(start) = self.order[..end].iter().rposition(|&id| self.records[id as usize].leads) {
            let component = &self.order[start..core::mem::replace(&mut end, start)];
            let members = || component.iter().copied().filter(|&id| !ends_fight(id));
            if members().all(|id| chances[id as usize] == 0.0) {
                continue;
            }
            let edges = members().map(|id| self.edges(id, expander)).collect::<Result<Vec<_>, _>>()?;
            let inside: BTreeMap<Id, u32> = members().zip(0..).collect();
            let mut visits: Vec<_> = members().map(|id| chances[id as usize]).collect();
            if edges.iter().flatten().any(|edge| inside.contains_key(&edge.to)) {
                let cycle = Component::new(edges.iter().map(Vec::as_slice), |id| {
                    inside.get(&id).copied().ok_or(Odds::WON)
                });
                visits = circulate(&cycle, visits, &mut expander.odometer.meter)?;
            }
            for (edges, visits) in edges.iter().zip(visits) {
                edges.iter().for_each(|edge| chances[edge.to as usize] += visits * edge.chance);
            }
        }

        let mut health = Distribution::default();
        for (id, &chance) in (0..).zip(&chances).filter(|&(id, &chance)| chance > 0.0 && ends_fight(id)) {
            health.add(self.records[id as usize].node.vitals.hero, chance);
        }
        Ok(health)
    }

    /// The edges of the branch that the policy takes. They are found again, since keeping them would cost much memory.
    fn edges<S: Solvable>(&self, id: Id, expander: &mut Expander<'_, S>) -> Result<Vec<Edge>, OddsError> {
        let record = &self.records[id as usize];
        let mut edges = Vec::new();
        expander.expand(record.node, |branch, chance, next| {
            if branch == record.branch {
                edges.push(Edge { chance, to: self.find(next).ok_or(OddsError::Inconsistent)?, branch });
            }
            Ok(())
        })?;
        Ok(edges)
    }
}

/// How often each node of a cycle is passed on average. Every node has one branch, so the two share their numbers.
fn circulate(cycle: &Component, inflow: Vec<f64>, meter: &mut Meter) -> Result<Vec<f64>, OddsError> {
    let mut visits = vec![0.0; cycle.len()];
    if cycle.is_closed() {
        return Ok(visits);
    }
    let total: f64 = inflow.iter().sum();
    let mut moving = inflow.clone();
    for _ in 0..cycle.patience() {
        meter.spend(cycle.sweep_cost())?;
        for node in 0..cycle.len() {
            let chance = core::mem::take(&mut moving[node]);
            visits[node] += chance;
            cycle.links(node).iter().for_each(|link| moving[link.to as usize] += chance * link.chance);
        }
        if moving.iter().sum::<f64>() <= total * TOLERANCE {
            return Ok(visits);
        }
    }
    Ok(Eliminated::new(cycle, &(0..cycle.len()).collect::<Vec<_>>(), meter)?.visits(inflow))
}
