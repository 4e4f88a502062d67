//! Running a state's actions, to find where they lead.

use alloc::format;

use super::ExactSolver;
use super::stacks::{Branch, Edge, Frame, Lead, Open};
use crate::solve::table::{Id, Mark, ending_id, fingerprint, is_kept};
use crate::solve::transitions::Choice;
use crate::solve::value::Value;
use crate::solve::{ExhaustiveDice, Rules, Side, SolveError};

impl<R: Rules, V: Value> ExactSolver<'_, R, V> {
    /// Runs every outcome of the state's actions, and puts it on the path.
    pub(super) fn expand(&mut self, id: Id, waiting: u32) -> Result<(), SolveError> {
        let state = self.state(id, waiting).clone();
        let within = self.path.last().filter(|_| self.game.rules.is_forgettable(&state) && !is_kept(id));
        self.turn = within.map_or(self.table.turns.len(), |parent| parent.turn);
        let mut actions = core::mem::take(&mut self.actions);
        self.game.list(&state, &mut actions, &mut self.dice.meter)?;
        let choice = self.game.choice(&state, &actions, self.dice)?;
        self.table.has_opponent |= self.game.rules.mover(&state) == Side::Opponent;

        let (first_lead, first_branch) = (self.leads.len() as u32, self.branches.len() as u32);
        let waiting_before = self.waiting.len();
        for (place, share) in choice.among(actions.len()) {
            if self.branches.len() as u32 == first_branch || !matches!(choice, Choice::Mixed(_)) {
                self.dice.meter.push(&mut self.branches, Branch::new(place, self.edges.len()))?;
            }
            self.add_outcomes(&state, &actions[place], share)?;
        }
        let branches = first_branch..self.branches.len() as u32;
        let (side, slips) = match choice {
            Choice::Best(side) | Choice::BestOf(side, _) => (side, false),
            Choice::Slipping(side, _) => (side, true),
            _ => (Side::Player, false),
        };
        if slips {
            self.add_mistake(&state, &actions)?;
        }
        self.actions = actions;

        let (open, meter) = (self.open.len(), &mut self.dice.meter);
        let fingerprint = if self.table.is_checked(id) { fingerprint(&state) } else { 0 };
        meter.count_states(1);
        meter.push(&mut self.open, Open { id, waiting, side, fingerprint, branches, slips })?;
        self.table.set_mark(id, Mark::open(open));
        let leads = first_lead..self.leads.len() as u32;
        let frame = Frame {
            open,
            leads,
            first_lead,
            low: open,
            loops: false,
            waiting: waiting_before,
            turn: self.turn,
        };
        meter.push(&mut self.path, frame)
    }

    #[cold]
    fn add_mistake(&mut self, state: &R::State, actions: &[R::Action]) -> Result<(), SolveError> {
        self.dice.meter.push(&mut self.branches, Branch::new(0, self.edges.len()))?;
        actions.iter().try_for_each(|action| self.add_outcomes(state, action, 1.0 / actions.len() as f64))
    }

    /// Adds an action's outcomes to the last branch. Nearly all the time is spent here.
    #[inline(never)]
    fn add_outcomes(&mut self, state: &R::State, action: &R::Action, share: f64) -> Result<(), SolveError> {
        let Self { game, table, edges, waiting, branches, leads, turn, .. } = self;
        let Some(branch) = branches.last_mut() else { return Ok(()) };
        let (rules, mut rewards, mut last) = (game.rules, V::ZERO, Edge { chance: 0.0, to: Id::MAX });
        // Apart from the id, so that it costs nothing for rules that forget nothing.
        let mut is_last_in_turn = false;
        self.dice.each_outcome(
            rules,
            state,
            action,
            #[inline(always)]
            |chance, next, meter| {
                game.add_reward(&mut rewards, chance, (state, action, &next))?;
                let ending = rules.ending(&next);
                let is_in_turn = ending.is_none() && rules.is_forgettable(&next) && table.forgets;
                let to = if let Some(ending) = ending {
                    ending_id(ending)
                } else if let Some(to) = table.place(rules, is_in_turn.then_some(*turn), &next, meter)? {
                    if !table.mark(to).is_solved() {
                        meter.push(leads, Lead { to, waiting: waiting.len() as u32 })?;
                        meter.push(waiting, next)?;
                    } else {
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
                    core::mem::replace(&mut is_last_in_turn, is_in_turn),
                    table,
                    edges,
                    meter,
                )
            },
        )?;
        branch.rewards.add(share, rewards);
        branch.add(last, is_last_in_turn, table, edges, &mut self.dice.meter)
    }

    /// A state cannot be shown, so the action that led to one with no action of its own is.
    #[cold]
    pub(super) fn explain(&self, error: SolveError) -> SolveError {
        let Some(frame) = self.path.last().filter(|_| matches!(error, SolveError::NoAction { after: None }))
        else {
            return error;
        };
        let open = &self.open[frame.open];
        let state = self.state(open.id, open.waiting);
        let stuck = self.leads[frame.leads.start as usize - 1];
        let stuck = self.state(stuck.to, stuck.waiting);
        let leads_there = |action: &R::Action| {
            let mut dice = ExhaustiveDice::new(self.dice.meter.fresh());
            let mut found = false;
            let step = |dice: &mut ExhaustiveDice| {
                let mut next = state.clone();
                self.game.rules.try_step(&mut next, action, dice).is_ok() && next == *stuck
            };
            let _ = dice.each(step, |_, is_there, _| {
                found |= is_there;
                Ok(())
            });
            found
        };
        let action = self.game.rules.actions(state).into_iter().find(leads_there);
        SolveError::NoAction { after: action.map(|action| format!("{action:?}")) }
    }
}
