//! Valuing a component, once all that it leads to is solved.

use super::stacks::{Branch, Open};
use super::{ExactSolver, span};
use crate::solve::table::{Verdict, is_kept};
use crate::solve::value::{Margin, Range, Value};
use crate::solve::{Rules, Side, SolveError};

impl<R: Rules, V: Value> ExactSolver<'_, R, V> {
    #[inline]
    pub(super) fn solve_state(&mut self, place: usize) {
        let open = &self.open[place];
        let mut best = None::<(V, Verdict)>;
        for branch in &self.branches[span(&open.branches)] {
            let sum = self.branch_value(branch);
            let Some((most, verdict)) = &mut best else {
                best = Some((sum, Verdict { action: branch.action, is_tied: false }));
                continue;
            };
            // Most comparisons are clear, and then one is enough.
            if most.is_preferred(sum, open.side, self.game.tie) && sum.range() != Range::Undefined {
                continue;
            }
            verdict.is_tied = !sum.is_preferred(*most, open.side, self.game.tie);
            if !verdict.is_tied || sum.is_preferred(*most, open.side, Margin::NONE) {
                (*most, verdict.action) = (sum, branch.action);
            }
        }
        if let Some((value, verdict)) = best {
            let value = if open.slips { self.with_mistake(value, open) } else { value };
            self.table.has_ties[open.side as usize] |= verdict.is_tied;
            self.table.set_solved(open.id, value.normal(), verdict, open.fingerprint);
        }
    }

    #[inline(always)]
    fn branch_value(&self, branch: &Branch<V>) -> V {
        let mut sum = branch.known;
        for edge in &self.edges[span(&branch.edges)] {
            sum.add(edge.chance, self.table.value(edge.to));
        }
        if V::IS_TOTAL {
            sum.add(1.0, branch.rewards);
        }
        sum
    }

    #[cold]
    fn with_mistake(&self, meant: V, open: &Open) -> V {
        let (mut sum, chance) = (V::ZERO, self.mistakes(open));
        sum.add(1.0 - chance, meant);
        sum.add(chance, self.branch_value(&self.branches[open.branches.end as usize]));
        sum
    }

    fn mistakes(&self, open: &Open) -> f64 {
        self.game.policies[self.game.rules.mover(self.state(open.id, open.waiting)) as usize].mistakes
    }

    /// The component is the open states from `first`, which are those in `finished` from `members`.
    #[inline(never)]
    pub(super) fn solve_cycle(&mut self, first: usize, members: usize) -> Result<(), SolveError> {
        self.build_component(first, members)?;
        let solved = self.cycles.solve(&mut self.component, &mut self.dice.meter)?;
        for (&place, (value, action)) in self.finished[members..].iter().zip(solved) {
            let open = &self.open[place as usize];
            let is_tied = open.branches.len() > 1;
            self.table.has_forgotten_cycle |= !is_kept(open.id);
            self.table.has_ties[open.side as usize] |= is_tied;
            self.table.set_solved(open.id, value, Verdict { action, is_tied }, open.fingerprint);
        }
        Ok(())
    }

    /// Each state's mistake is a node of its own, after all the states, so that its branches can share it.
    fn build_component(&mut self, first: usize, members: usize) -> Result<(), SolveError> {
        let members = members..self.finished.len();
        self.dice.meter.fill(&mut self.numbers, members.len(), 0)?;
        for (number, &place) in (0..).zip(&self.finished[members.clone()]) {
            self.numbers[place as usize - first] = number;
        }

        self.component.clear();
        let mut nodes = members.len() as u32;
        for member in members.clone() {
            let open = &self.open[self.finished[member] as usize];
            let (side, branches) = (open.side, span(&open.branches));
            if open.slips {
                let chance = self.mistakes(open);
                for branch in branches {
                    self.component.add_link(chance, nodes, &mut self.dice.meter)?;
                    self.add_to_component(branch, 1.0 - chance, first)?;
                }
                nodes += 1;
            } else {
                for branch in branches {
                    self.add_to_component(branch, 1.0, first)?;
                }
            }
            self.component.end_node(side, &mut self.dice.meter)?;
        }
        if nodes as usize > members.len() {
            for member in members {
                let open = &self.open[self.finished[member] as usize];
                if open.slips {
                    self.add_to_component(open.branches.end as usize, 1.0, first)?;
                    self.component.end_node(Side::Player, &mut self.dice.meter)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_to_component(&mut self, branch: usize, share: f64, first: usize) -> Result<(), SolveError> {
        let (branch, meter) = (&self.branches[branch], &mut self.dice.meter);
        let (mut exit, mut leak) = (branch.known, branch.leak);
        for edge in &self.edges[span(&branch.edges)] {
            let mark = self.table.mark(edge.to);
            if let Some(place) = mark.place().filter(|_| !mark.is_solved()) {
                self.component.add_link(share * edge.chance, self.numbers[place - first], meter)?;
            } else {
                exit.add(edge.chance, self.table.value(edge.to));
                leak += edge.chance;
            }
        }
        exit.add(1.0, branch.rewards);
        self.component.end_branch(branch.action, exit.divided(1.0 / share), share * leak, meter)
    }
}
