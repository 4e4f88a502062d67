//! Following chance round a cycle of states in which every choice has been made.

use super::component::Component;
use super::equations::Equations;
use crate::game::Side;
use crate::solve::budget::Meter;
use crate::solve::error::SolveError;
use crate::solve::win_value::Win;

/// A cycle, built one member at a time. It is kept for its allocations.
#[derive(Default)]
pub(crate) struct Flow {
    component: Component<Win>,
    equations: Equations,
}

impl Flow {
    /// Adds the next member by its outcomes: the chance of each, and the member that it leads to if it leads to one.
    /// With no outcome, all the chance leaves.
    pub(crate) fn add_member(
        &mut self,
        outcomes: impl Iterator<Item = (f64, Option<u32>)>,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let (mut outcomes, mut leak) = (outcomes.peekable(), 0.0);
        if outcomes.peek().is_none() {
            leak = 1.0;
        }
        for (chance, member) in outcomes {
            match member {
                Some(member) => self.component.add_link(chance, member, meter)?,
                None => leak += chance,
            }
        }
        self.component.end_branch(0, Win(0.0), leak, meter)?;
        self.component.end_node(Side::Player, meter)
    }

    /// Turns the chance of coming in at each member into how often it is passed. The next member begins another cycle.
    pub(crate) fn circulate(&mut self, inflow: &mut [f64], meter: &mut Meter) -> Result<(), SolveError> {
        self.equations.visits(&self.component, inflow, meter)?;
        self.component.clear();
        Ok(())
    }
}
