//! Solving every state that a game can reach.
//!
//! This is Tarjan's search for strongly connected components, without recursion. A component is complete only after
//! all that it leads to, so it can be solved there and then, and its edges forgotten. Most are one state: a plain sum.

mod alike;
mod expand;
mod stacks;
mod values;

use alloc::vec::Vec;
use core::ops::Range;

use self::alike::Notes;
use self::stacks::{Branch, Edge, Frame, Lead, Open};
use super::components::Components;
use super::cycle::{Component, CycleSolver};
use super::table::{Id, Table, Verdict, fingerprint, is_kept};
use super::transitions::Transitions;
use super::value::Value;
use super::{ExhaustiveDice, Rules, SolveError};

/// The solved states, in an order where each component comes after all that it leads to.
pub(super) struct Order<S> {
    pub ids: Components,
    pub states: Vec<S>,
}

/// What a state is worth and takes, if that is known without solving it.
type Known<'a, S, V> = dyn Fn(&S) -> Option<(V, Verdict)> + 'a;

pub(super) struct ExactSolver<'a, R: Rules, V: Value> {
    pub game: Transitions<'a, R>,
    table: &'a mut Table<R::State, V>,
    pub dice: &'a mut ExhaustiveDice,
    known: Option<&'a Known<'a, R::State, V>>,
    /// That of the state being expanded.
    turn: u32,
    notes: Notes,
    /// Kept only if it is `Some`.
    order: Option<Order<R::State>>,
    actions: Vec<R::Action>,
    leads: Vec<Lead>,
    waiting: Vec<R::State>,
    edges: Vec<Edge>,
    branches: Vec<Branch<V>>,
    open: Vec<Open>,
    path: Vec<Frame>,
    /// The open states that have left the path, in that order.
    finished: Vec<u32>,
    /// Each open state's number in the component being built.
    numbers: Vec<u32>,
    component: Component<V>,
    cycles: CycleSolver<V>,
}

fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl<'a, R: Rules, V: Value> ExactSolver<'a, R, V> {
    pub(super) fn new(
        game: Transitions<'a, R>,
        table: &'a mut Table<R::State, V>,
        dice: &'a mut ExhaustiveDice,
    ) -> Self {
        Self {
            game,
            table,
            dice,
            known: None,
            turn: 0,
            notes: Notes::default(),
            order: None,
            actions: Vec::new(),
            leads: Vec::new(),
            waiting: Vec::new(),
            edges: Vec::new(),
            branches: Vec::new(),
            open: Vec::new(),
            path: Vec::new(),
            finished: Vec::new(),
            numbers: Vec::new(),
            component: Component::default(),
            cycles: CycleSolver::default(),
        }
    }

    pub(super) fn knowing(mut self, known: &'a Known<'a, R::State, V>) -> Self {
        self.known = Some(known);
        self
    }

    /// The root is kept, even if it is forgettable. After an error the search cannot go on, but its table can.
    pub(super) fn solve(&mut self, root: &R::State) -> Result<V, SolveError> {
        self.game
            .rules
            .ending(root)
            .map_or_else(|| self.solve_unended(root), |ending| Ok(V::of_ending(ending)))
    }

    /// Solves a fresh table from the root, taking at least one step, and returns its states in the order solved.
    pub(super) fn into_order(mut self, root: &R::State) -> Result<Order<R::State>, SolveError> {
        self.order = Some(Order { ids: Components::default(), states: Vec::new() });
        self.solve_unended(root)?;
        self.order.take().ok_or(SolveError::Inconsistent)
    }

    fn solve_unended(&mut self, root: &R::State) -> Result<V, SolveError> {
        let rules = self.game.rules;
        let id = match self.table.index(rules, root)? {
            Some(id) => id,
            None => self.table.intern(rules, root.clone(), &mut self.dice.meter)?,
        };
        self.waiting.clear();
        self.dice.meter.push(&mut self.waiting, root.clone())?;
        if !self.table.mark(id).is_solved() {
            self.expand(id, 0)?;
        }
        while !self.path.is_empty() {
            match self.next_unseen()? {
                Some(lead) if self.known.is_some() && self.copy_known(lead) => {}
                Some(lead) if self.table.guarantees.turns_are_alike && self.solve_from_notes(lead)? => {}
                Some(lead) => self.expand(lead.to, lead.waiting).map_err(|error| self.explain(error))?,
                None => self.leave()?,
            }
        }
        if self.table.state(id).is_none() {
            self.table.confirm(id, root)?;
        }
        Ok(self.table.value(id))
    }

    /// The value of taking an action once, and following the policy after it.
    pub(super) fn solve_action(&mut self, state: &R::State, action: &R::Action) -> Result<V, SolveError> {
        let (mut sum, mut outcomes) = (V::ZERO, Vec::new());
        self.dice.each_outcome(self.game.rules, state, action, |chance, next, meter| {
            self.game.add_reward(&mut sum, chance, (state, action, &next))?;
            meter.push(&mut outcomes, (chance, next))
        })?;
        for (chance, next) in outcomes {
            sum.add(chance, self.solve(&next)?);
        }
        Ok(sum.normal())
    }

    fn state(&self, id: Id, waiting: u32) -> &R::State {
        self.table.state(id).unwrap_or_else(|| &self.waiting[waiting as usize])
    }

    #[inline]
    fn solve_from_notes(&mut self, lead: Lead) -> Result<bool, SolveError> {
        let Some(parent) = self.path.last().filter(|_| !is_kept(lead.to)) else { return Ok(false) };
        let (state, slots) = (&self.waiting[lead.waiting as usize], &mut self.table.turns.slots(parent.turn));
        self.notes.solve::<R, V>(self.game, state, slots, self.dice)
    }

    #[cold]
    fn copy_known(&mut self, lead: Lead) -> bool {
        let state = self.state(lead.to, lead.waiting);
        let Some((value, verdict)) = self.known.and_then(|known| known(state)) else { return false };
        self.table.set_solved(lead.to, value, verdict, fingerprint(state));
        true
    }

    /// Follows the leads of the last state on the path, up to one to a state not yet expanded.
    fn next_unseen(&mut self) -> Result<Option<Lead>, SolveError> {
        let Some(frame) = self.path.last_mut() else { return Ok(None) };
        for at in &mut frame.leads {
            let lead = self.leads[at as usize];
            let (mark, indexed) = (self.table.mark(lead.to), self.waiting.get(lead.waiting as usize));
            if mark.is_solved() {
                if let Some(state) = indexed {
                    self.table.confirm(lead.to, state)?;
                }
            } else if let Some(place) = mark.place() {
                if indexed.is_some_and(|state| *state != self.waiting[self.open[place].waiting as usize]) {
                    return Err(self.table.shared_index(lead.to));
                }
                (frame.low, frame.loops) = (frame.low.min(place), true);
            } else {
                return Ok(Some(lead));
            }
        }
        Ok(None)
    }

    /// Takes the last state off the path, and solves its component if that is now complete.
    fn leave(&mut self) -> Result<(), SolveError> {
        let Some(Frame { open: first, low, loops, waiting, first_lead, turn, .. }) = self.path.pop() else {
            return Ok(());
        };
        self.leads.truncate(first_lead as usize);
        self.dice.meter.push(&mut self.finished, first as u32)?;
        if let Some(parent) = self.path.last_mut().filter(|_| low < first) {
            (parent.low, parent.loops) = (parent.low.min(low), true);
            return Ok(());
        }
        let members = self.finished.len() - (self.open.len() - first);
        if loops {
            self.solve_cycle(first, members)?
        } else {
            self.solve_state(first)
        }
        if self.order.is_some() {
            self.record(members, loops)?;
        }
        if turn < self.table.turns.len() && is_kept(self.open[first].id) {
            self.table.turns.forget(turn, &mut self.dice.meter);
        }
        let branch = self.open[first].branches.start as usize;
        self.edges.truncate(self.branches[branch].edges.start as usize);
        self.branches.truncate(branch);
        self.waiting.truncate(waiting);
        self.finished.truncate(members);
        self.open.truncate(first);
        Ok(())
    }

    fn record(&mut self, members: usize, in_cycle: bool) -> Result<(), SolveError> {
        let Some(mut order) = self.order.take() else { return Ok(()) };
        let members = self.finished[members..].iter().map(|&place| &self.open[place as usize]);
        order.ids.add(members.clone().map(|open| open.id), in_cycle, &mut self.dice.meter)?;
        for open in members {
            let state = self.state(open.id, open.waiting).clone();
            self.dice.meter.hold(self.game.rules.heap_size(&state))?;
            self.dice.meter.push(&mut order.states, state)?;
        }
        self.order = Some(order);
        Ok(())
    }
}

impl<R: Rules, V: Value> Drop for ExactSolver<'_, R, V> {
    fn drop(&mut self) {
        self.table.close(self.open.iter().map(|open| open.id));
    }
}
