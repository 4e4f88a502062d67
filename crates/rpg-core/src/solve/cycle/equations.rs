//! Solving one policy's equations by whichever method turns out quicker.
//!
//! Elimination suits a cycle that is thin or slow to leave, and sweeps suit one that is wide and soon left. Which this
//! one is cannot be seen beforehand, so the two take turns until one has finished.

use alloc::vec::Vec;

use super::component::Component;
use super::elimination::Elimination;
use super::iteration::{Iteration, TOLERANCE};
use crate::solve::budget::Meter;
use crate::solve::error::SolveError;
use crate::solve::value::{Margin, Value};

/// One turn of each method: passes' worth of multiplications, and sweeps.
const EFFORT_PER_TURN: usize = 32;
const SWEEPS_PER_TURN: usize = 24;

/// How a policy's values were found.
#[derive(Clone, Copy)]
pub(super) struct Evaluation {
    /// What a gain must be, for it not to be an error of the method.
    pub margin: Margin,
    /// The time that it took, in passes over the component.
    pub sweeps: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Elimination,
    Sweeps,
}

/// The method that finished first, and the turns that it had.
#[derive(Clone, Copy)]
struct Winner {
    method: Method,
    turns: usize,
}

#[derive(Default)]
pub(super) struct Equations {
    elimination: Elimination,
    iteration: Iteration,
    /// For the last policy in this component. The next is much like it, so that method gets a head start.
    winner: Option<Winner>,
}

impl Equations {
    pub(super) fn forget_component(&mut self) {
        self.winner = None;
    }

    /// `policy` is the branch that each node takes.
    pub(super) fn values<V: Value>(
        &mut self,
        component: &Component<V>,
        policy: &[u32],
        values: &mut [V],
        meter: &mut Meter,
    ) -> Result<Evaluation, SolveError> {
        let winner = self.take_turns(component, policy, meter, |iteration, is_first, meter| {
            if is_first {
                iteration.begin_values(component, policy, values, meter)?;
            }
            iteration.values(component, values, SWEEPS_PER_TURN, meter)
        })?;
        self.winner = Some(winner);
        if winner.method == Method::Elimination {
            self.elimination.values(component, policy, values);
            return Ok(Evaluation {
                margin: Margin::ROUNDING,
                sweeps: 1 + (winner.turns - 1) * SWEEPS_PER_TURN,
            });
        }
        let sizes = values.iter().map(|value| value.size()).filter(|size| size.is_finite());
        let floor = 4.0 * TOLERANCE * sizes.fold(0.0, f64::max);
        Ok(Evaluation {
            margin: Margin { floor, ..Margin::ROUNDING },
            sweeps: winner.turns * SWEEPS_PER_TURN,
        })
    }

    /// Turns the chance of coming in at each node into how often it is passed on average. Each has one branch.
    pub(super) fn visits<V: Value>(
        &mut self,
        component: &Component<V>,
        inflow: &mut [f64],
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let policy: Vec<u32> = (0..component.len() as u32).collect();
        let winner = self.take_turns(component, &policy, meter, |iteration, is_first, meter| {
            if is_first {
                iteration.begin_visits(component, &policy, inflow, meter)?;
            }
            iteration.visits(component, inflow, SWEEPS_PER_TURN, meter)
        })?;
        if winner.method == Method::Elimination {
            self.elimination.visits(inflow);
        }
        Ok(())
    }

    /// `sweep` takes a turn, told whether it is its first, and returns whether it has finished.
    fn take_turns<V: Value>(
        &mut self,
        component: &Component<V>,
        policy: &[u32],
        meter: &mut Meter,
        mut sweep: impl FnMut(&mut Iteration, bool, &mut Meter) -> Result<bool, SolveError>,
    ) -> Result<Winner, SolveError> {
        let head_start =
            |method| self.winner.filter(|last| last.method == method).map_or(0, |last| 4 * last.turns);
        let (elimination_lead, sweeps_lead) = (head_start(Method::Elimination), head_start(Method::Sweeps));
        let effort = component.size().saturating_mul(EFFORT_PER_TURN);
        self.elimination.begin(policy.len(), meter)?;
        let (mut eliminating, mut sweeping) = (0, 0);
        loop {
            if eliminating + sweeps_lead <= sweeping + elimination_lead {
                eliminating += 1;
                if self.elimination.factor(component, policy, effort, meter)? {
                    return Ok(Winner { method: Method::Elimination, turns: eliminating });
                }
            } else {
                sweeping += 1;
                if sweep(&mut self.iteration, sweeping == 1, meter)? {
                    // What the loser took would leave the rest of the game without memory.
                    self.elimination.abandon(meter);
                    return Ok(Winner { method: Method::Sweeps, turns: sweeping });
                }
            }
        }
    }
}
