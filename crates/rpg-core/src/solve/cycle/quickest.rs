//! A cycle solved for its [`WinValue`]s: first for the chance of a win, and then for the fewest turns by the branches
//! that keep that chance.

use alloc::vec::Vec;

use super::component::Component;
use super::solver::CycleSolver;
use crate::solve::budget::Meter;
use crate::solve::total::Total;
use crate::solve::value::Value;
use crate::solve::win_value::{AS_GOOD, Win, WinValue};
use crate::solve::{Side, SolveError};

/// Built as a [`Component`] is. Every node needs a branch.
#[derive(Default)]
pub(crate) struct Quickest {
    wins: Component<Win>,
    /// For each branch of `wins`, the turns of its exit.
    exit_turns: Vec<f64>,
    turns: Component<Total>,
    win_solver: CycleSolver<Win>,
    turn_solver: CycleSolver<Total>,
    best_wins: Vec<Win>,
    best_actions: Vec<u32>,
}

impl Quickest {
    pub(crate) fn clear(&mut self) {
        self.wins.clear();
        self.exit_turns.clear();
    }

    #[inline]
    pub(crate) fn add_link(&mut self, chance: f64, to: u32, meter: &mut Meter) -> Result<(), SolveError> {
        self.wins.add_link(chance, to, meter)
    }

    #[inline]
    pub(crate) fn end_branch(
        &mut self,
        action: u32,
        exit: WinValue,
        leak: f64,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        meter.push(&mut self.exit_turns, exit.turns)?;
        self.wins.end_branch(action, Win(exit.win), leak, meter)
    }

    #[inline]
    pub(crate) fn end_node(&mut self, meter: &mut Meter) -> Result<(), SolveError> {
        self.wins.end_node(Side::Player, meter)
    }

    /// Each node's win_value, and the action that it takes unless no win is left.
    pub(crate) fn solve<'a>(
        &'a mut self,
        meter: &mut Meter,
    ) -> Result<impl Iterator<Item = (WinValue, Option<u32>)> + 'a, SolveError> {
        let nodes = self.wins.len();
        meter.fill(&mut self.best_wins, nodes, Win(0.0))?;
        meter.fill(&mut self.best_actions, nodes, 0)?;
        for (node, (win, action)) in self.win_solver.solve(&mut self.wins, meter)?.enumerate() {
            (self.best_wins[node], self.best_actions[node]) = (win, action);
        }

        self.turns.clear();
        for (node, &Win(best)) in self.best_wins.iter().enumerate() {
            for number in self.wins.choices(node).filter(|_| best > 0.0) {
                let branch = self.wins.branch(number);
                let is_best = branch.action == self.best_actions[node];
                if is_best || self.wins.value(number, &self.best_wins).0 > best * (1.0 - AS_GOOD) {
                    self.wins
                        .links(number)
                        .iter()
                        .try_for_each(|link| self.turns.add_link(link.chance, link.to, meter))?;
                    let exit = Total::of_reward(-self.exit_turns[number as usize]);
                    self.turns.end_branch(branch.action, exit, branch.leak, meter)?;
                }
            }
            if best == 0.0 {
                self.turns.end_branch(0, Total::ZERO, 1.0, meter)?;
            }
            self.turns.end_node(Side::Player, meter)?;
        }
        let turns = self.turn_solver.solve(&mut self.turns, meter)?.zip(&self.best_wins);
        Ok(turns.map(|((turns, action), &Win(win))| {
            (WinValue { win, turns: turns.size() }, (win > 0.0).then_some(action))
        }))
    }
}
