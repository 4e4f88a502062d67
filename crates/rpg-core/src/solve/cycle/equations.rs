//! Solving one policy's equations by whichever method turns out quicker.
//!
//! Elimination suits a cycle that is thin or slow to leave, and sweeps suit one that is wide and soon left. Which this
//! one is cannot be seen beforehand, so the two take turns with more and more effort.

use alloc::vec::Vec;

use super::component::Component;
use super::elimination::Elimination;
use super::iteration::{Iteration, TOLERANCE};
use crate::solve::SolveError;
use crate::solve::budget::Meter;
use crate::solve::value::{Margin, Value};

const FIRST_SWEEPS: usize = 64;

/// How a policy's values were found.
#[derive(Clone, Copy)]
pub(super) struct Evaluation {
    /// What a gain must be, for it not to be an error of the method.
    pub margin: Margin,
    /// The time that it took, in passes over the component.
    pub sweeps: usize,
}

#[derive(Default)]
pub(super) struct Equations {
    elimination: Elimination,
    iteration: Iteration,
    /// The sweeps that were enough for the last policy in this component, if it came to sweeps.
    swept: Option<usize>,
}

impl Equations {
    pub(super) fn forget_component(&mut self) {
        self.swept = None;
    }

    /// `policy` is the branch that each node takes.
    pub(super) fn values<V: Value>(
        &mut self,
        component: &Component<V>,
        policy: &[u32],
        values: &mut [V],
        meter: &mut Meter,
    ) -> Result<Evaluation, SolveError> {
        let mut sweeps = self.swept.map_or(FIRST_SWEEPS, |swept| swept.saturating_mul(4));
        loop {
            if self.swept.take().is_none() && self.factor(component, policy, sweeps, meter)? {
                self.elimination.values(component, policy, values);
                return Ok(Evaluation { margin: Margin::ROUNDING, sweeps: sweeps / FIRST_SWEEPS });
            }
            self.swept = self.iteration.values(component, policy, values, sweeps, meter)?;
            if let Some(sweeps) = self.swept {
                let sizes = values.iter().map(|value| value.size()).filter(|size| size.is_finite());
                let floor = 4.0 * TOLERANCE * sizes.fold(0.0, f64::max);
                return Ok(Evaluation { margin: Margin { floor, ..Margin::ROUNDING }, sweeps });
            }
            sweeps = sweeps.saturating_mul(4);
        }
    }

    /// Turns the chance of coming in at each node into how often it is passed on average. Each has one branch.
    pub(super) fn visits<V: Value>(
        &mut self,
        component: &Component<V>,
        inflow: &mut [f64],
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let policy: Vec<u32> = (0..component.len() as u32).collect();
        let mut sweeps = FIRST_SWEEPS;
        loop {
            if self.factor(component, &policy, sweeps, meter)? {
                self.elimination.visits(inflow);
                return Ok(());
            }
            if self.iteration.visits(component, &policy, inflow, sweeps, meter)? {
                return Ok(());
            }
            sweeps = sweeps.saturating_mul(4);
        }
    }

    /// With about the effort of so many sweeps.
    fn factor<V: Value>(
        &mut self,
        component: &Component<V>,
        policy: &[u32],
        sweeps: usize,
        meter: &mut Meter,
    ) -> Result<bool, SolveError> {
        let done =
            self.elimination.factor(component, policy, component.size().saturating_mul(sweeps / 2), meter)?;
        if !done {
            // What a failed attempt took would leave the sweeps and the rest of the game without memory.
            self.elimination.free(meter);
        }
        Ok(done)
    }
}
