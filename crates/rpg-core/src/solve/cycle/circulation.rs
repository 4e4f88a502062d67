//! How often each node of a cycle is passed, when every choice in it has been made.

use super::component::Component;
use super::equations::Equations;
use crate::solve::budget::Meter;
use crate::solve::win_value::Win;
use crate::solve::{Side, SolveError};

/// Built one link and one node at a time.
#[derive(Default)]
pub(crate) struct Circulation {
    component: Component<Win>,
    equations: Equations,
    leak: f64,
}

impl Circulation {
    /// An outcome of the node in hand, which leads to a node of the cycle or else out of it.
    #[inline]
    pub(crate) fn add(&mut self, chance: f64, to: Option<u32>, meter: &mut Meter) -> Result<(), SolveError> {
        match to {
            Some(to) => self.component.add_link(chance, to, meter),
            None => {
                self.leak += chance;
                Ok(())
            }
        }
    }

    #[inline]
    pub(crate) fn end_node(&mut self, meter: &mut Meter) -> Result<(), SolveError> {
        self.component.end_branch(0, Win(0.0), core::mem::take(&mut self.leak), meter)?;
        self.component.end_node(Side::Player, meter)
    }

    /// Turns the chance of coming in at each node into how often it is passed, and forgets the cycle.
    pub(crate) fn visits(&mut self, inflow: &mut [f64], meter: &mut Meter) -> Result<(), SolveError> {
        self.equations.visits(&self.component, inflow, meter)?;
        self.component.clear();
        Ok(())
    }
}
