//! Following chance through states in which every choice has been made, one component at a time.

use super::component::Component;
use super::equations::Equations;
use crate::game::Side;
use crate::solve::budget::Meter;
use crate::solve::error::SolveError;
use crate::solve::win_value::Win;

/// One outcome of a state.
pub(crate) struct Link<T> {
    pub chance: f64,
    /// The member of the same component that it leads to, if it leads to one.
    pub within: Option<u32>,
    pub to: T,
}

/// The states of one component.
pub(crate) trait Chain {
    /// What an outcome leads to.
    type To;

    fn links(
        &mut self,
        member: usize,
        visit: impl FnMut(Link<Self::To>, &mut Meter) -> Result<(), SolveError>,
    ) -> Result<(), SolveError>;

    fn meter(&mut self) -> &mut Meter;
}

/// Kept for its allocations.
#[derive(Default)]
pub(crate) struct Flow {
    component: Component<Win>,
    equations: Equations,
}

impl Flow {
    /// Sends on the chance that has come in at each member. `arrive` gets each link, with how often it is taken. What
    /// stays within the component has been followed already.
    #[inline]
    pub(crate) fn drain<C: Chain>(
        &mut self,
        chain: &mut C,
        inflow: &mut [f64],
        is_cycle: bool,
        mut arrive: impl FnMut(Link<C::To>, &mut Meter) -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        if is_cycle && inflow.iter().any(|&chance| chance > 0.0) {
            self.circulate(chain, inflow)?;
        }
        for (member, &visits) in inflow.iter().enumerate().filter(|&(_, &visits)| visits > 0.0) {
            chain
                .links(member, |link, meter| arrive(Link { chance: visits * link.chance, ..link }, meter))?;
        }
        Ok(())
    }

    /// Turns the chance of coming in at each member into how often it is passed.
    fn circulate(&mut self, chain: &mut impl Chain, inflow: &mut [f64]) -> Result<(), SolveError> {
        self.component.clear();
        for member in 0..inflow.len() {
            let mut leak = 0.0;
            chain.links(member, |link, meter| {
                leak += if link.within.is_none() { link.chance } else { 0.0 };
                link.within.map_or(Ok(()), |to| self.component.add_link(link.chance, to, meter))
            })?;
            self.component.end_branch(0, Win(0.0), leak, chain.meter())?;
            self.component.end_node(Side::Player, chain.meter())?;
        }
        self.equations.visits(&self.component, inflow, chain.meter())
    }
}
