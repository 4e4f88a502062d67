//! Solving every state that a game can reach.
//!
//! This is Tarjan's search for strongly connected components, without recursion. A component is complete only after
//! all that it leads to, so it can be solved there and then, and its edges forgotten. Most are one state: a plain sum.

use alloc::format;
use alloc::vec::Vec;
use core::hash::Hash;
use core::ops::Range;

use super::budget::Meter;
use super::cycle::{Component, CycleSolver};
use super::table::{Id, Mark, Table, ending_id, fingerprint, shared_index};
use super::transitions::{Choice, Transitions};
use super::value::{Margin, Value};
use super::{ExhaustiveDice, Rules, Side, SolveError};

/// An outcome that has not been added up yet.
#[derive(Clone, Copy)]
struct Edge {
    chance: f64,
    to: Id,
}

/// An outcome that was not solved when it was met.
#[derive(Clone, Copy)]
struct Lead {
    to: Id,
    /// Its place in [`Search::waiting`], for a state that the table does not keep.
    waiting: u32,
}

/// One action, or the mix that a random policy takes.
struct Branch<V> {
    action: u32,
    rewards: V,
    /// The outcomes before the first edge, weighted.
    known: V,
    /// The chance of those outcomes.
    leak: f64,
    edges: Range<u32>,
}

impl<V: Value> Branch<V> {
    /// Once one outcome has to wait, so do the rest. They are then added in the same order whatever was solved
    /// before, and an answer does not depend on earlier questions even in its last digit.
    #[inline(always)]
    fn add<S: Clone + Eq + Hash>(
        &mut self,
        edge: Edge,
        table: &Table<S, V>,
        edges: &mut Vec<Edge>,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        match table.solved_value(edge.to) {
            Some(value) if self.edges.is_empty() => {
                self.known.add(edge.chance, value);
                self.leak += edge.chance;
            }
            _ if edge.to == Id::MAX => {}
            _ => {
                meter.push(edges, edge)?;
                self.edges.end += 1;
            }
        }
        Ok(())
    }
}

/// A state that has been expanded and not yet solved.
struct Open {
    id: Id,
    waiting: u32,
    side: Side,
    fingerprint: u8,
    branches: Range<u32>,
}

/// A state on the path from the root.
struct Frame {
    open: usize,
    /// Those that it has yet to follow, which are the last.
    leads: Range<u32>,
    first_lead: u32,
    /// The earliest open state that it is known to lead back to.
    low: usize,
    loops: bool,
    /// The length of [`Search::waiting`] before it was expanded.
    waiting: usize,
}

/// A solved state, in an order where each component comes after all that it leads to.
pub(super) struct Solved<S> {
    pub state: S,
    pub id: Id,
    pub in_cycle: bool,
    pub ends_component: bool,
}

pub(super) struct Search<'a, R: Rules, V: Value> {
    pub game: Transitions<'a, R>,
    table: &'a mut Table<R::State, V>,
    pub dice: &'a mut ExhaustiveDice,
    /// Kept only if it is `Some`.
    order: Option<Vec<Solved<R::State>>>,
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

impl<'a, R: Rules, V: Value> Search<'a, R, V> {
    pub(super) fn new(
        game: Transitions<'a, R>,
        table: &'a mut Table<R::State, V>,
        dice: &'a mut ExhaustiveDice,
    ) -> Self {
        Self {
            game,
            table,
            dice,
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

    /// After an error the table is half solved, and must be thrown away.
    pub(super) fn solve(&mut self, root: &R::State) -> Result<V, SolveError> {
        self.game
            .rules
            .ending(root)
            .map_or_else(|| self.solve_unended(root), |ending| Ok(V::of_ending(ending)))
    }

    /// Solves a fresh table from the root, taking at least one step, and returns its states in the order solved.
    pub(super) fn into_order(mut self, root: &R::State) -> Result<Vec<Solved<R::State>>, SolveError> {
        self.order = Some(Vec::new());
        self.solve_unended(root)?;
        Ok(self.order.unwrap_or_default())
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
        self.game.each(state, action, self.dice, |chance, next, meter| {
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

    /// Runs every outcome of the state's actions, and puts it on the path.
    fn expand(&mut self, id: Id, waiting: u32) -> Result<(), SolveError> {
        let state = self.state(id, waiting).clone();
        let mut actions = core::mem::take(&mut self.actions);
        self.game.list(&state, &mut actions, &mut self.dice.meter)?;
        let choice = self.game.choice(&state, &actions)?;
        let (places, share) = choice.among(actions.len());

        let (first_lead, first_branch) = (self.leads.len() as u32, self.branches.len() as u32);
        let waiting_before = self.waiting.len();
        for place in places {
            if place == 0 || !matches!(choice, Choice::Random) {
                let edges = self.edges.len() as u32..self.edges.len() as u32;
                let branch =
                    Branch { action: place as u32, rewards: V::ZERO, known: V::ZERO, leak: 0.0, edges };
                self.dice.meter.push(&mut self.branches, branch)?;
            }
            self.add_outcomes(&state, &actions[place], share)?;
        }
        self.actions = actions;

        let (open, meter) = (self.open.len(), &mut self.dice.meter);
        let side = if let Choice::Best(side) = choice { side } else { Side::Player };
        let branches = first_branch..self.branches.len() as u32;
        meter.count_states(1);
        meter.push(&mut self.open, Open { id, waiting, side, fingerprint: fingerprint(&state), branches })?;
        self.table.set_mark(id, Mark::open(open));
        let leads = first_lead..self.leads.len() as u32;
        let frame = Frame { open, leads, first_lead, low: open, loops: false, waiting: waiting_before };
        meter.push(&mut self.path, frame)
    }

    /// Adds an action's outcomes to the last branch. Nearly all the time is spent here.
    #[inline(never)]
    fn add_outcomes(&mut self, state: &R::State, action: &R::Action, share: f64) -> Result<(), SolveError> {
        let Self { game, table, edges, waiting, branches, leads, .. } = self;
        let Some(branch) = branches.last_mut() else { return Ok(()) };
        let (rules, mut rewards, mut last) = (game.rules, V::ZERO, Edge { chance: 0.0, to: Id::MAX });
        game.each(
            state,
            action,
            self.dice,
            #[inline(always)]
            |chance, next, meter| {
                game.add_reward(&mut rewards, chance, (state, action, &next))?;
                let to = if let Some(ending) = rules.ending(&next) {
                    ending_id(ending)
                } else if let Some(to) = table.index(rules, &next)? {
                    if !table.mark(to).is_solved() {
                        meter.push(leads, Lead { to, waiting: waiting.len() as u32 })?;
                        meter.push(waiting, next)?;
                    } else if last.to == Id::MAX && meter.is_spot_check() {
                        table.confirm(to, &next)?;
                    }
                    to
                } else {
                    let to = table.intern(rules, next, meter)?;
                    if !table.mark(to).is_solved() && to != last.to {
                        meter.push(leads, Lead { to, waiting: u32::MAX })?;
                    }
                    to
                };
                if to == last.to {
                    last.chance += share * chance;
                    return Ok(());
                }
                branch.add(
                    core::mem::replace(&mut last, Edge { chance: share * chance, to }),
                    table,
                    edges,
                    meter,
                )
            },
        )?;
        branch.rewards.add(share, rewards);
        branch.add(last, table, edges, &mut self.dice.meter)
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
                    return Err(shared_index(lead.to));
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
        let Some(Frame { open: first, low, loops, waiting, first_lead, .. }) = self.path.pop() else {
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
        let branch = self.open[first].branches.start as usize;
        self.edges.truncate(self.branches[branch].edges.start as usize);
        self.branches.truncate(branch);
        self.waiting.truncate(waiting);
        self.finished.truncate(members);
        self.open.truncate(first);
        Ok(())
    }

    #[inline]
    fn solve_state(&mut self, place: usize) {
        let open = &self.open[place];
        let mut best = None::<(V, u32)>;
        for branch in &self.branches[span(&open.branches)] {
            let mut sum = branch.known;
            for edge in &self.edges[span(&branch.edges)] {
                sum.add(edge.chance, self.table.value(edge.to));
            }
            if V::IS_TOTAL {
                sum.add(1.0, branch.rewards);
            }
            if best.is_none_or(|(best, _)| sum.is_preferred(best, open.side, Margin::NONE)) {
                best = Some((sum, branch.action));
            }
        }
        if let Some((value, action)) = best {
            self.table.set_solved(open.id, value.normal(), action, open.fingerprint);
        }
    }

    /// The component is the open states from `first`, which are those in `finished` from `members`.
    #[inline(never)]
    fn solve_cycle(&mut self, first: usize, members: usize) -> Result<(), SolveError> {
        let (members, meter) = (&self.finished[members..], &mut self.dice.meter);
        meter.fill(&mut self.numbers, members.len(), 0)?;
        (0..).zip(members).for_each(|(number, &place)| self.numbers[place as usize - first] = number);

        self.component.clear();
        for open in members.iter().map(|&place| &self.open[place as usize]) {
            for branch in &self.branches[span(&open.branches)] {
                let (mut exit, mut leak) = (branch.known, branch.leak);
                for edge in &self.edges[span(&branch.edges)] {
                    let mark = self.table.mark(edge.to);
                    if let Some(place) = mark.place().filter(|_| !mark.is_solved()) {
                        self.component.add_link(edge.chance, self.numbers[place - first], meter)?;
                    } else {
                        exit.add(edge.chance, self.table.value(edge.to));
                        leak += edge.chance;
                    }
                }
                exit.add(1.0, branch.rewards);
                self.component.end_branch(branch.action, exit, leak, meter)?;
            }
            self.component.end_node(open.side, meter)?;
        }

        for (&place, (value, action)) in members.iter().zip(self.cycles.solve(&mut self.component, meter)?) {
            let open = &self.open[place as usize];
            self.table.set_solved(open.id, value, action, open.fingerprint);
        }
        Ok(())
    }

    fn record(&mut self, members: usize, in_cycle: bool) -> Result<(), SolveError> {
        for at in members..self.finished.len() {
            let Open { id, waiting, .. } = self.open[self.finished[at] as usize];
            let state = self.state(id, waiting).clone();
            self.dice.meter.hold(self.game.rules.heap_size(&state))?;
            let solved = Solved { state, id, in_cycle, ends_component: at + 1 == self.finished.len() };
            self.dice.meter.push(self.order.get_or_insert_default(), solved)?;
        }
        Ok(())
    }

    /// A state cannot be shown, so the action that led to one with no action of its own is.
    #[cold]
    fn explain(&self, error: SolveError) -> SolveError {
        let Some(frame) = self.path.last().filter(|_| matches!(error, SolveError::NoAction { after: None }))
        else {
            return error;
        };
        let open = &self.open[frame.open];
        let state = self.state(open.id, open.waiting);
        let stuck = self.leads[frame.leads.start as usize - 1].to;
        let leads_there = |action: &R::Action| {
            let mut dice = ExhaustiveDice::new(self.dice.meter.fresh());
            let mut found = false;
            let _ = self.game.each(state, action, &mut dice, |_, next, _| {
                found |= self.game.rules.ending(&next).is_none()
                    && self.table.find(self.game.rules, &next) == Some(stuck);
                Ok(())
            });
            found
        };
        let action = self.game.rules.actions(state).into_iter().find(leads_there);
        SolveError::NoAction { after: action.map(|action| format!("{action:?}")) }
    }
}
