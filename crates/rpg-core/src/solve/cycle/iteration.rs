//! Solving a policy's equations by sweeps, for components too tangled to eliminate.
//!
//! Beside each sum goes the chance that it has not yet accounted for, so the error is known and not guessed.

use alloc::vec::Vec;

use super::attractor::Attractor;
use super::component::Component;
use crate::solve::SolveError;
use crate::solve::budget::Meter;
use crate::solve::value::Value;

/// The chance that may be left unaccounted for.
pub(super) const TOLERANCE: f64 = 1e-15;

#[derive(Default)]
pub(super) struct Iteration {
    /// Finds the nodes that are trapped, whose sums would never settle.
    attractor: Attractor,
    unaccounted: Vec<f64>,
    visits: Vec<f64>,
}

impl Iteration {
    pub(super) fn begin_values<V: Value>(
        &mut self,
        component: &Component<V>,
        policy: &[u32],
        values: &mut [V],
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        self.prepare(component, policy, meter)?;
        for (node, way) in self.attractor.ways.iter().enumerate() {
            (values[node], self.unaccounted[node]) = way.map_or((V::ENDLESS, 0.0), |_| (V::ZERO, 1.0));
        }
        Ok(())
    }

    /// Goes on for so many sweeps, and returns whether each node's value has been found.
    pub(super) fn values<V: Value>(
        &mut self,
        component: &Component<V>,
        values: &mut [V],
        sweeps: usize,
        meter: &mut Meter,
    ) -> Result<bool, SolveError> {
        for _ in 0..sweeps {
            let (mut most, mut cost) = (0.0_f64, 0);
            for (node, branch) in self.attractor.ways.iter().enumerate() {
                let Some(branch) = *branch else { continue };
                let (mut sum, mut unaccounted) = (component.branch(branch).exit, 0.0);
                for link in component.links(branch) {
                    sum.add(link.chance, values[link.to as usize]);
                    unaccounted += link.chance * self.unaccounted[link.to as usize];
                }
                // Numbers too small to matter would become denormal, and slow.
                let unaccounted = if unaccounted < 1e-100 { 0.0 } else { unaccounted };
                (values[node], self.unaccounted[node]) = (sum, unaccounted);
                most = most.max(unaccounted);
                cost += 2 + component.links(branch).len();
            }
            meter.spend(1 + cost / 4)?;
            if most < TOLERANCE {
                values.iter_mut().for_each(|value| *value = value.normal());
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn begin_visits<V: Value>(
        &mut self,
        component: &Component<V>,
        policy: &[u32],
        inflow: &[f64],
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        self.prepare(component, policy, meter)?;
        self.unaccounted.copy_from_slice(inflow);
        meter.fill(&mut self.visits, policy.len(), 0.0)
    }

    /// Goes on for so many sweeps, and returns whether the chance of coming in at each node has been turned into how
    /// often it is passed.
    pub(super) fn visits<V: Value>(
        &mut self,
        component: &Component<V>,
        inflow: &mut [f64],
        sweeps: usize,
        meter: &mut Meter,
    ) -> Result<bool, SolveError> {
        let (moving, total) = (&mut self.unaccounted, inflow.iter().sum::<f64>());
        for _ in 0..sweeps {
            meter.spend(1 + component.size() / 4)?;
            for (node, way) in self.attractor.ways.iter().enumerate().rev() {
                let chance = core::mem::take(&mut moving[node]);
                let Some(branch) = *way else { continue };
                self.visits[node] += chance;
                component
                    .links(branch)
                    .iter()
                    .for_each(|link| moving[link.to as usize] += chance * link.chance);
            }
            if moving.iter().sum::<f64>() <= total * TOLERANCE {
                inflow.copy_from_slice(&self.visits);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn prepare<V: Value>(
        &mut self,
        component: &Component<V>,
        policy: &[u32],
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        self.attractor.search(component, |_| false, |node, branch| policy[node] == branch, meter)?;
        meter.fill(&mut self.unaccounted, policy.len(), 0.0)
    }
}
