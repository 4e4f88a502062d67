//! How a game ends: chance poured in at one state, and followed through all that it leads to.

use alloc::vec::Vec;

use super::budget::Meter;
use super::cycle::Circulation;
use super::search::{Search, Solved};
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
    let order = Search::new(game(), &mut table, dice).into_order(root)?;

    let (mut places, mut chances) = (Vec::new(), Vec::new());
    dice.meter.fill(&mut places, table.len(), 0)?;
    (0..).zip(&order).for_each(|(place, solved)| places[solved.id as usize] = place);
    dice.meter.fill(&mut chances, order.len() - 1, 0.0)?;
    dice.meter.push(&mut chances, 1.0)?;

    let mut edges = Edges { game: game(), table: &table, places, dice, actions: Vec::new() };
    let mut cycle = Circulation::default();
    let mut end = order.len();
    while end > 0 {
        let start =
            order[..end - 1].iter().rposition(|solved| solved.ends_component).map_or(0, |last| last + 1);
        let members = &order[start..end];
        if members[0].in_cycle {
            edges.build(members, start, &mut cycle)?;
            cycle.visits(&mut chances[start..end], &mut edges.dice.meter)?;
        }
        for (place, member) in (start..).zip(members) {
            let visits = chances[place];
            edges.each(&member.state, |chance, target, meter| match target {
                Target::Ending(state) if visits > 0.0 => endings.add(state, visits * chance, meter),
                Target::Place(to) if to < start => {
                    chances[to] += visits * chance;
                    Ok(())
                }
                _ => Ok(()),
            })?;
        }
        end = start;
    }
    Ok(endings)
}

enum Target<S> {
    Ending(S),
    /// In the order that the states were solved in.
    Place(usize),
}

/// Finds edges again, since keeping them would cost much memory.
struct Edges<'a, R: Rules> {
    game: Transitions<'a, R>,
    table: &'a Table<R::State, Odds>,
    places: Vec<u32>,
    dice: &'a mut ExhaustiveDice,
    actions: Vec<R::Action>,
}

impl<R: Rules> Edges<'_, R> {
    fn each(
        &mut self,
        state: &R::State,
        mut visit: impl FnMut(f64, Target<R::State>, &mut Meter) -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        let rules = self.game.rules;
        self.game.list(state, &mut self.actions, &mut self.dice.meter)?;
        let choice = self.game.choice(state, &self.actions, self.dice)?;
        choice.among(self.actions.len()).try_for_each(|(place, share)| {
            let action = &self.actions[place];
            self.game.each(state, action, self.dice, |chance, next, meter| {
                if rules.ending(&next).is_some() {
                    return visit(share * chance, Target::Ending(next), meter);
                }
                let id = self.table.find(rules, &next).ok_or(SolveError::Inconsistent)?;
                visit(share * chance, Target::Place(self.places[id as usize] as usize), meter)
            })
        })
    }

    /// The component whose members begin at `start` in the order.
    fn build(
        &mut self,
        members: &[Solved<R::State>],
        start: usize,
        cycle: &mut Circulation,
    ) -> Result<(), SolveError> {
        for member in members {
            self.each(&member.state, |chance, target, meter| match target {
                Target::Place(to) if to >= start + members.len() => Err(SolveError::Inconsistent),
                Target::Place(to) if to >= start => cycle.add(chance, Some((to - start) as u32), meter),
                _ => cycle.add(chance, None, meter),
            })?;
            cycle.end_node(&mut self.dice.meter)?;
        }
        Ok(())
    }
}
