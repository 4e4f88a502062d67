//! Best play inside a cycle, by policy iteration.
//!
//! Taking the best-looking branch is not enough: stalling looks exactly as good as the win that it puts off. So play
//! starts from a policy that is sure to get out, and a branch is changed only for a real gain, which keeps it so. With
//! an opponent, each policy of the player's is valued against the best reply to it.

use alloc::vec::Vec;

use super::attractor::Attractor;
use super::component::Component;
use super::equations::{Equations, Evaluation};
use super::residual;
use crate::solve::budget::Meter;
use crate::solve::total::Total;
use crate::solve::value::{Margin, Range, Stall, Value};
use crate::solve::{Side, SolveError};

pub(crate) struct CycleSolver<V> {
    /// The branch that each node takes.
    policy: Vec<u32>,
    values: Vec<V>,
    /// The nodes that the player cannot get out from. Their value is fixed.
    stalled: Vec<bool>,
    /// The nodes that a search has ruled out so far.
    excluded: Vec<bool>,
    attractor: Attractor,
    equations: Equations,
}

impl<V> Default for CycleSolver<V> {
    fn default() -> Self {
        Self {
            policy: Vec::new(),
            values: Vec::new(),
            stalled: Vec::new(),
            excluded: Vec::new(),
            attractor: Attractor::default(),
            equations: Equations::default(),
        }
    }
}

impl<V: Value> CycleSolver<V> {
    /// Each node's value, and the action that it takes.
    pub(crate) fn solve<'a>(
        &'a mut self,
        component: &'a mut Component<V>,
        meter: &mut Meter,
    ) -> Result<impl Iterator<Item = (V, u32)> + 'a, SolveError> {
        meter.fill(&mut self.policy, component.len(), 0)?;
        meter.fill(&mut self.values, component.len(), V::ZERO)?;
        self.equations.forget_component();
        let opposed = (0..component.len()).any(|node| component.side(node) == Side::Opponent);

        let stall = self.start(component, opposed, meter)?;
        if let Some(undefined) = undefined(component) {
            self.values.fill(undefined);
        } else {
            let mut evaluation = self.iterate(component, opposed, meter)?;
            while self.refine(component, opposed, evaluation.margin, meter)? {
                evaluation = self.iterate(component, opposed, meter)?;
            }
            if stall {
                self.prefer_endings(component, evaluation.margin, meter)?;
            }
        }
        let chosen = self.values.iter().zip(&self.policy);
        Ok(chosen.map(|(value, &branch)| (value.normal(), component.branch(branch).action)))
    }

    /// Improves the policy until no change shows a gain.
    fn iterate(
        &mut self,
        component: &Component<V>,
        opposed: bool,
        meter: &mut Meter,
    ) -> Result<Evaluation, SolveError> {
        loop {
            let evaluation = self.evaluate(component, opposed, meter)?;
            if !self.improve(component, Side::Player, evaluation, meter)? {
                return Ok(evaluation);
            }
        }
    }

    /// Looks for a gain that is too small to show in one step, but adds up in a cycle that is rarely left. Returns
    /// whether it changed the policy.
    fn refine(
        &mut self,
        component: &Component<V>,
        opposed: bool,
        margin: Margin,
        meter: &mut Meter,
    ) -> Result<bool, SolveError> {
        if !residual::may_hide_a_gain(component, &self.policy, &self.values, margin) {
            return Ok(false);
        }
        let held = meter.used().memory();
        let residuals = residual::component(component, &self.values, meter)?;
        let mut finer = CycleSolver::<Total> {
            policy: self.policy.clone(),
            stalled: self.stalled.clone(),
            ..Default::default()
        };
        meter.fill(&mut finer.values, component.len(), Total::ZERO)?;
        finer.equations.values(&residuals, &finer.policy, &mut finer.values, meter)?;
        let before = finer.values.clone();
        finer.iterate(&residuals, opposed, meter)?;
        meter.release(meter.used().memory().saturating_sub(held));

        let gains =
            finer.values.iter().zip(&before).map(|(after, before)| (after.net() - before.net()).abs());
        let matters = |(gain, value): (f64, &V)| gain > 1e-11 * value.score().abs().max(value.size());
        let is_better = finer.values.iter().all(|value| value.range() == Range::Finite)
            && gains.zip(&self.values).any(matters);
        if is_better {
            self.policy = finer.policy;
        }
        Ok(is_better)
    }

    /// Finds a first policy. Returns whether any node is stalled: those take an added branch with a stall's value.
    fn start(
        &mut self,
        component: &mut Component<V>,
        opposed: bool,
        meter: &mut Meter,
    ) -> Result<bool, SolveError> {
        self.find_ways_out(component, Side::Player, meter)?;
        core::mem::swap(&mut self.stalled, &mut self.excluded);
        let stall = component.branches.len() as u32;
        let mut rewards = V::ZERO;
        for (node, way) in self.attractor.ways.iter().enumerate() {
            self.policy[node] = way.unwrap_or(stall);
            if way.is_none() {
                let branches = component.choices(node).map(|branch| component.branch(branch));
                branches.filter(|branch| branch.leak == 0.0).for_each(|branch| rewards.add(1.0, branch.exit));
            }
        }
        let any = self.stalled.contains(&true);
        if any {
            let closed = component.branches.iter().all(|branch| branch.leak == 0.0);
            let idle = V::IS_TOTAL && opposed && self.opponent_can_idle(component, meter)?;
            component.end_branch(0, V::of_stall(Stall { rewards, closed, opposed, idle }), 1.0, meter)?;
        }
        Ok(any)
    }

    /// Whether play can go from a choice of the opponent's round the stalled nodes for ever, and score nothing.
    fn opponent_can_idle(&mut self, component: &Component<V>, meter: &mut Meter) -> Result<bool, SolveError> {
        meter.fill(&mut self.excluded, component.len(), false)?;
        self.excluded.iter_mut().zip(&self.stalled).for_each(|(out, stalled)| *out = !stalled);
        let mut changed = true;
        while core::mem::take(&mut changed) {
            meter.spend(1 + component.size() / 4)?;
            for node in 0..component.len() {
                let idles = |branch| {
                    component.branch(branch).leak == 0.0
                        && component.branch(branch).exit.size() == 0.0
                        && component.links(branch).iter().all(|link| !self.excluded[link.to as usize])
                };
                if !self.excluded[node] && !component.choices(node).any(idles) {
                    (self.excluded[node], changed) = (true, true);
                }
            }
        }
        Ok((0..component.len()).any(|node| !self.excluded[node] && component.side(node) == Side::Opponent))
    }

    /// Finds the nodes that a side can get out from, and excludes the rest. The player must do so against any reply,
    /// and the opponent against the player's policy. For a total a chance of it is not enough: it must be certain.
    fn find_ways_out(
        &mut self,
        component: &Component<V>,
        side: Side,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let other = if side == Side::Player { Side::Opponent } else { Side::Player };
        meter.fill(&mut self.excluded, component.len(), false)?;
        let mut count = 0;
        loop {
            let is_safe = |branch| {
                component.branch(branch).exit.range() != Range::Infinite(other)
                    && (count == 0
                        || component.links(branch).iter().all(|link| !self.excluded[link.to as usize]))
            };
            let is_open = |node: usize, branch| match (side, component.side(node)) {
                (Side::Opponent, Side::Player) => self.policy[node] == branch,
                _ => true,
            };
            let must_all = |node| side == Side::Player && component.side(node) == Side::Opponent;
            self.attractor.search(component, must_all, |node, b| is_open(node, b) && is_safe(b), meter)?;

            self.excluded.iter_mut().zip(&self.attractor.ways).for_each(|(out, way)| *out = way.is_none());
            let before = core::mem::replace(&mut count, self.excluded.iter().filter(|&&out| out).count());
            if !V::IS_TOTAL || count == before {
                return Ok(());
            }
        }
    }

    /// The values of the player's policy, against the best reply.
    fn evaluate(
        &mut self,
        component: &Component<V>,
        opposed: bool,
        meter: &mut Meter,
    ) -> Result<Evaluation, SolveError> {
        if opposed && V::IS_TOTAL {
            // Among infinite totals no single change shows a gain, so the opponent starts from a way round them.
            self.find_ways_out(component, Side::Opponent, meter)?;
            for (node, way) in self.attractor.ways.iter().enumerate().filter(|&(node, _)| !self.stalled[node])
            {
                self.policy[node] = way.unwrap_or(self.policy[node]);
            }
        }
        loop {
            let evaluation = self.equations.values(component, &self.policy, &mut self.values, meter)?;
            if !opposed || !self.improve(component, Side::Opponent, evaluation, meter)? {
                return Ok(evaluation);
            }
        }
    }

    /// Changes a side's branches where that gains, and returns whether any did. While changes keep coming it goes on
    /// for as long as the evaluation took, since that saves evaluations.
    fn improve(
        &mut self,
        component: &Component<V>,
        side: Side,
        Evaluation { margin, sweeps }: Evaluation,
        meter: &mut Meter,
    ) -> Result<bool, SolveError> {
        for sweep in 0..sweeps.max(1) {
            meter.spend(1 + component.size() / 4)?;
            if !self.sweep(component, side, margin) {
                return Ok(sweep > 0);
            }
        }
        Ok(true)
    }

    /// Each node's value is brought up to date as it is passed, so that one pass carries a gain a long way.
    fn sweep(&mut self, component: &Component<V>, side: Side, margin: Margin) -> bool {
        let mut changed = false;
        for node in (0..component.len()).filter(|&node| !self.stalled[node]) {
            let (mover, before) = (component.side(node), self.policy[node]);
            let (mut best, mut chosen) = (component.value(before, &self.values), before);
            // The opponent replies to any change of the player's, whose own policy stands while the opponent's moves.
            let others = component.choices(node).filter(|&branch| branch != before);
            for branch in others.filter(|_| mover == side || mover == Side::Opponent) {
                let value = component.value(branch, &self.values);
                if value.range() != Range::Undefined && value.is_preferred(best, mover, margin) {
                    (best, chosen) = (value, branch);
                }
            }
            (self.values[node], self.policy[node]) = (best, chosen);
            changed |= mover == side && chosen != before;
        }
        changed
    }

    /// Gives stalled nodes real branches. Where stalling is no better for a side than an ending, it takes the ending.
    fn prefer_endings(
        &mut self,
        component: &Component<V>,
        margin: Margin,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let is_as_good = |node: usize, branch| match component.side(node) {
            Side::Player if !self.stalled[node] => self.policy[node] == branch,
            side => !self.values[node].is_preferred(component.value(branch, &self.values), side, margin),
        };
        self.attractor.search(component, |_| false, is_as_good, meter)?;
        for node in 0..component.len() {
            let mut choices = component.choices(node);
            let first = choices.start;
            let stay = || choices.find(|&branch| is_as_good(node, branch)).unwrap_or(first);
            self.attractor.ways[node] = Some(self.attractor.ways[node].unwrap_or_else(stay));
        }
        self.policy.clear();
        self.policy.extend(self.attractor.ways.iter().flatten());
        Ok(())
    }
}

/// An undefined value, if the ways out of a component add up to one.
fn undefined<V: Value>(component: &Component<V>) -> Option<V> {
    let exits =
        component.branches.iter().filter(|branch| V::IS_TOTAL && branch.exit.range() != Range::Finite);
    let mut sum = V::ZERO;
    exits.for_each(|branch| sum.add(1.0, branch.exit));
    (sum.range() == Range::Undefined).then_some(sum)
}
