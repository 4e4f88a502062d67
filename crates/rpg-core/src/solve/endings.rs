//! How a game ends: chance poured in at one state, and followed through all that it leads to.

use alloc::vec::Vec;
use core::ops::Range;

use super::budget::Meter;
use super::cycle::{Chain, Flow, Link};
use super::exact::{ExactSolver, Solved};
use super::table::Table;
use super::transitions::Transitions;
use super::until::Until;
use super::{Distribution, ExhaustiveDice, Odds, Rules, SolveError};

/// The distribution of the state that the game ends in, or that `stops` it sooner. `game` must leave no choice open.
pub(super) fn endings<R: Rules>(
    game: Transitions<'_, R>,
    root: &R::State,
    stops: impl Fn(&R::State) -> bool,
    dice: &mut ExhaustiveDice,
) -> Result<Distribution<R::State>, SolveError> {
    let mut endings = Distribution::new();
    if game.rules.ending(root).is_some() {
        endings.add(root.clone(), 1.0, &mut dice.meter)?;
        return Ok(endings);
    }
    let Transitions { rules, policies, solution, tie, .. } = game;
    let rules = &Until { rules, stops };
    let mut table = Table::new(rules, &mut dice.meter)?;
    let game = || Transitions { rules, policies, solution, reward: None, tie };
    let order = ExactSolver::new(game(), &mut table, dice).into_order(root)?;

    let (mut places, mut chances) = (Vec::new(), Vec::new());
    dice.meter.fill(&mut places, table.len(), 0)?;
    (0..).zip(&order).for_each(|(place, solved)| places[solved.id as usize] = place);
    dice.meter.fill(&mut chances, order.len() - 1, 0.0)?;
    dice.meter.push(&mut chances, 1.0)?;

    let mut chain =
        Solution { game: game(), table: &table, order, places, members: 0..0, dice, actions: Vec::new() };
    let mut flow = Flow::default();
    while let Some(last) = chances.len().checked_sub(1) {
        let first =
            chain.order[..last].iter().rposition(|solved| solved.ends_component).map_or(0, |at| at + 1);
        let ((later, inflow), is_cycle) = (chances.split_at_mut(first), chain.order[first].in_cycle);
        chain.members = first..last + 1;
        flow.drain(&mut chain, inflow, is_cycle, |link, meter| match link.to {
            Target::Ending(state) => endings.add(state, link.chance, meter),
            Target::Place(to) => {
                later.get_mut(to).into_iter().for_each(|chance| *chance += link.chance);
                Ok(())
            }
        })?;
        chances.truncate(first);
    }
    Ok(endings)
}

enum Target<S> {
    Ending(S),
    /// In the order that the states were solved in.
    Place(usize),
}

/// It finds edges again, since keeping them would cost much memory.
struct Solution<'a, R: Rules> {
    game: Transitions<'a, R>,
    table: &'a Table<R::State, Odds>,
    order: Vec<Solved<R::State>>,
    places: Vec<u32>,
    /// The places of the component in hand.
    members: Range<usize>,
    dice: &'a mut ExhaustiveDice,
    actions: Vec<R::Action>,
}

impl<R: Rules> Chain for Solution<'_, R> {
    type To = Target<R::State>;

    fn links(
        &mut self,
        member: usize,
        mut visit: impl FnMut(Link<Self::To>, &mut Meter) -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        let (rules, state) = (self.game.rules, &self.order[self.members.start + member].state);
        self.game.list(state, &mut self.actions, &mut self.dice.meter)?;
        let choice = self.game.choice(state, &self.actions, self.dice)?;
        choice.among(self.actions.len()).try_for_each(|(place, share)| {
            self.game.each(state, &self.actions[place], self.dice, |chance, next, meter| {
                let chance = share * chance;
                if rules.ending(&next).is_some() {
                    return visit(Link { chance, within: None, to: Target::Ending(next) }, meter);
                }
                let to = self.table.find(rules, &next).map(|id| self.places[id as usize] as usize);
                let to = to.filter(|&to| to < self.members.end).ok_or(SolveError::Inconsistent)?;
                let within = to.checked_sub(self.members.start).map(|member| member as u32);
                visit(Link { chance, within, to: Target::Place(to) }, meter)
            })
        })
    }

    fn meter(&mut self) -> &mut Meter {
        &mut self.dice.meter
    }
}
